package regexps

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/regexp/parse"
)

func (r *regExps) installConstructor() {
	stock := r.realm.Global("RegExp")
	if stock == nil { // the host has removed the global, but literals remain
		stock = r.realm.Evaluate(emptyRegExp()).(*goja.Object).Prototype().Get("constructor").(*goja.Object)
	}
	r.constructor, r.prototype = stock, stock.Get("prototype").(*goja.Object)
	for i, property := range flagProperties {
		r.objects.stockFlags[i] = r.stockGetter(property.name)
	}
	if gojafields.RegExpsKnown() && gojafields.SwapCall(stock, r.call) != nil {
		r.objects.stockConstruct = gojafields.SwapConstruct(stock, r.construct)
		return
	}
	r.objects.stockConstruct = func(args []goja.Value, _ *goja.Object) *goja.Object { return r.realm.Construct(stock, args...) }
	r.objects.stockSource, r.objects.slot = r.stockGetter("source"), ecma.NewSlot[*pattern](r.realm)
	r.constructor = r.realm.NewConstructor("RegExp", 2, r.prototype, r.call, r.construct)
	ecma.Define(r.constructor, "escape", ecma.Get(stock, "escape"))
	species := r.realm.NewFunction("get [Symbol.species]", 0, func(call goja.FunctionCall) goja.Value { return call.This })
	ecma.Must(r.constructor.DefineAccessorPropertySymbol(goja.SymSpecies, species, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	if r.realm.Global("RegExp") != nil {
		ecma.Define(r.realm.VM.GlobalObject(), "RegExp", r.constructor)
	}
}

// stockGetter returns nil for a property that goja lacks.
func (r *regExps) stockGetter(name string) ecma.Call {
	if getter := gojafields.Getter(r.prototype, name); getter != nil {
		return ecma.Callable(getter)
	}
	if gojafields.RegExpsKnown() {
		return nil
	}
	describe := ecma.Callable(r.realm.Global("Object").Get("getOwnPropertyDescriptor"))
	if descriptor, ok := ecma.Invoke(describe, nil, r.prototype, r.realm.ASCII(name)).(*goja.Object); ok {
		return ecma.Callable(descriptor.Get("get"))
	}
	return nil
}

// isRegExp is IsRegExp, which an object can claim or deny.
func isRegExp(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	if !ok {
		return false
	}
	if claim := ecma.GetSymbol(object, goja.SymMatch); !goja.IsUndefined(claim) {
		return claim.ToBoolean()
	}
	return object.ClassName() == "RegExp"
}

func (r *regExps) call(call goja.FunctionCall) goja.Value {
	source, flags := call.Argument(0), call.Argument(1)
	claims := isRegExp(source)
	if claims && goja.IsUndefined(flags) && source.(*goja.Object).Get("constructor") == goja.Value(r.constructor) {
		return source
	}
	return r.create(source, flags, claims, nil)
}

func (r *regExps) construct(args []goja.Value, newTarget *goja.Object) *goja.Object {
	call := goja.FunctionCall{Arguments: args}
	return r.create(call.Argument(0), call.Argument(1), isRegExp(call.Argument(0)), newTarget)
}

func (r *regExps) create(source, flags goja.Value, claims bool, newTarget *goja.Object) *goja.Object {
	if copied := r.patternOf(source); copied != nil {
		if goja.IsUndefined(flags) {
			return r.newObject(copied, ecma.PrototypeFor(newTarget, r.prototype))
		}
		source = copied.Value.text
	} else if claims {
		like := source.(*goja.Object)
		if source = ecma.Get(like, "source"); goja.IsUndefined(flags) {
			flags = ecma.Get(like, "flags")
		}
	}
	prototype := ecma.PrototypeFor(newTarget, r.prototype)
	return r.newObject(r.newPattern(source, flags), prototype)
}

// newPattern is the converting and checking of RegExpInitialize.
func (r *regExps) newPattern(source, flags goja.Value) *pattern {
	text, letters := r.textOrEmpty(source), r.textOrEmpty(flags)
	parsed, ok := parse.ParseFlags(letters.String())
	if !ok {
		panic(r.realm.SyntaxError(r.realm.ASCII("Invalid flags supplied to RegExp constructor '").Concat(letters).Concat(r.realm.ASCII("'"))))
	}
	return r.checkedPattern(text, parsed)
}

func (r *regExps) textOrEmpty(v goja.Value) goja.String {
	if goja.IsUndefined(v) {
		return r.realm.ASCII("")
	}
	return r.realm.ToString(v)
}

// recompile is RegExp.prototype.compile.
func (r *regExps) recompile(call goja.FunctionCall) goja.Value {
	object := r.receiver(call, "compile")
	if object.ClassName() != "RegExp" {
		panic(r.incompatible(object, "compile"))
	}
	replacement := r.patternOf(call.Argument(0))
	if replacement == nil {
		replacement = r.newPattern(call.Argument(0), call.Argument(1))
	} else if !goja.IsUndefined(call.Argument(1)) {
		panic(r.realm.TypeError("'flags' must be undefined when the pattern is a RegExp"))
	}
	r.setPattern(object, replacement)
	r.setLastIndex(object, r.realm.Int(0))
	return object
}
