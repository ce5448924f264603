// Package leftout stands in for the modules and members that are not implemented.
// Packages import far more than they call, so these can be loaded, named and extended,
// and throw only when they are used.
package leftout

import (
	_ "embed"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// Surface is what Node exports, as tools/surface.js prints it: "owner kind name name …" on each line.
//
//go:embed surface.txt
var Surface string

// Globals returns the names of Node's globals.
func Globals() (names []string) {
	for line := range strings.Lines(Surface) {
		if rest, ok := strings.CutPrefix(line, "globalThis "); ok {
			names = append(names, strings.Fields(rest)[1:]...)
		}
	}
	return names
}

// Complete adds to a core module's exports what Node has and they lack.
func Complete(r *realm.Realm, module string, exports *goja.Object) {
	var present map[string]bool
	for line := range strings.Lines(Surface) {
		owner, rest, _ := strings.Cut(line, " ")
		if owner != module {
			continue
		}
		if present == nil {
			present = namesOf(exports)
		}
		kind, names, _ := strings.Cut(rest, " ")
		for name := range strings.FieldsSeq(names) {
			if !present[name] {
				define(r, exports, module, name, kind)
			}
		}
	}
}

// namesOf reads no property, since that would load the lazy ones.
func namesOf(object *goja.Object) map[string]bool {
	names := map[string]bool{}
	for ; object != nil; object = object.Prototype() {
		for _, name := range object.GetOwnPropertyNames() {
			names[name] = true
		}
	}
	return names
}

func define(r *realm.Realm, exports *goja.Object, owner, name, kind string) {
	member := r.VM.ToValue(owner + "." + name)
	standIn := func() goja.Value {
		value, err := r.Function(r.Require("leftout/index.js").ToObject(r.VM).Get(kind))(goja.Undefined(), member, r.VM.ToValue(name))
		if r.Check(err); kind == "object" {
			Complete(r, member.String(), value.ToObject(r.VM))
		}
		return value
	}
	// Reading a plain value is using it. Code that copies a whole module must not trip over it.
	r.DefineLazily(exports, name, kind != "value", standIn)
}
