package gojafields

import "github.com/dop251/goja"

// Advance advances an iterator without making a result object.
type Advance = func(sent goja.Value) (value goja.Value, more bool)

type iteratorNextFunction struct {
	nativeFuncObject
	getNextResult func(this *goja.Object) Advance
}

var nextMethodKnown = probeNextMethod()

func probeNextMethod() bool {
	if known.native == nil {
		return false
	}
	next, err := goja.New().RunString("(function* () {})().next")
	return err == nil && sameLayout[iteratorNextFunction](typeAt(next, "self"))
}

// NextMethodsKnown reports whether WrapNext works.
func NextMethodsKnown() bool { return nextMethodKnown }

// WrapNext wraps both ways into the next method of one of goja's iterators: the call, and the shortcut that loops take.
// It does nothing if it cannot.
func WrapNext(next *goja.Object, call func(Call) Call, step func(Advance) Advance) {
	if !nextMethodKnown {
		return
	}
	if self := typeAt(next, "self"); self == nil || self.Name() != "iteratorNextFunction" {
		return
	}
	inside := (*iteratorNextFunction)(selfOf(next).data)
	stock := inside.getNextResult
	inside.f = call(inside.f)
	inside.getNextResult = func(this *goja.Object) Advance {
		if shortcut := stock(this); shortcut != nil {
			return step(shortcut)
		}
		return nil
	}
}
