package syntax

import "github.com/dop251/goja/ast"

// RestHelper is called as a pattern with a rest starts on its first key. goja reads the source through a stand-in that
// notes the keys, and gives getters that as this. So a Map's size throws, and the rest lacks whatever a getter has read.
const RestHelper = "%rest"

func announceRest(pattern *ast.ObjectPattern) {
	if pattern.Rest == nil || len(pattern.Properties) == 0 {
		return
	}
	if short, ok := pattern.Properties[0].(*ast.PropertyShort); ok {
		keyed := &ast.PropertyKeyed{Key: Text(short.Name.Name, short.Name.Idx), Kind: ast.PropertyKindValue, Value: &short.Name}
		if short.Initializer != nil {
			keyed.Value = Assign(&short.Name, short.Initializer)
		}
		pattern.Properties[0] = keyed
	}
	if first, ok := pattern.Properties[0].(*ast.PropertyKeyed); ok {
		at := first.Key.Idx0()
		first.Key, first.Computed = sequence(Call(Name(RestHelper, at), at), first.Key), true
	}
}
