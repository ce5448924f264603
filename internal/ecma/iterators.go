package ecma

import "github.com/dop251/goja"

var emptyGenerator = Program("(function* () {})")

// IteratorPrototype returns %IteratorPrototype%.
func (r *Realm) IteratorPrototype() *goja.Object {
	return r.Evaluate(emptyGenerator()).(*goja.Object).Get("prototype").(*goja.Object).Prototype().Prototype()
}

// IteratorResult is CreateIteratorResultObject.
func (r *Realm) IteratorResult(value goja.Value, done bool) *goja.Object {
	result := r.VM.NewObject()
	DefineData(result, "value", value)
	DefineData(result, "done", r.Bool(done))
	return result
}

// DefineData is CreateDataPropertyOrThrow.
func DefineData(owner *goja.Object, name string, value goja.Value) {
	Must(owner.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
}
