package ecma

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

// ConvertArguments has convert see the arguments first when class, which is the global called name, is used with new.
// Where goja's layout is unknown, another constructor takes the global's place.
func (r *Realm) ConvertArguments(name string, class *goja.Object, convert func([]goja.Value) []goja.Value) {
	var stock Construct
	stock = gojafields.SwapConstruct(class, func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		return stock(convert(args), newTarget)
	})
	construct, ok := goja.AssertConstructor(class)
	if stock != nil || !ok {
		return
	}
	prototype := Get(class, "prototype").ToObject(r.VM)
	substitute := r.NewConstructor(name, 0, prototype, Callable(class), func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		made, err := construct(newTarget, convert(args)...)
		Must(err)
		return made
	})
	Invoke(Callable(r.Evaluate(copyStatics())), nil, substitute, class)
	Must(substitute.SetPrototype(class.Prototype()))
	Define(r.VM.GlobalObject(), name, substitute)
}

var copyStatics = Program("(to, from) => Object.defineProperties(to, Object.getOwnPropertyDescriptors(from))")
