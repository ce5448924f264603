package regexps

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// owner returns the pattern of a getter's this, or nil for RegExp.prototype itself.
func (r *regExps) owner(this goja.Value, getter string) *pattern {
	found := r.patternOf(this)
	if found == nil && this != goja.Value(r.prototype) {
		r.ownerObject(this, getter)
		panic(r.realm.TypeError("RegExp.prototype.%s getter called on non-RegExp object", getter))
	}
	return found
}

func (r *regExps) ownerObject(this goja.Value, getter string) *goja.Object {
	object, ok := this.(*goja.Object)
	if !ok {
		panic(r.realm.TypeError("RegExp.prototype.%s getter called on non-object %s", getter, ecma.Describe(this)))
	}
	return object
}

func (r *regExps) flagGetter(name string, flag parse.Flags) ecma.Call {
	return func(call goja.FunctionCall) goja.Value {
		if found := r.owner(call.This, name); found != nil {
			return r.realm.Bool(found.Value.flags.Has(flag))
		}
		return goja.Undefined()
	}
}

func (r *regExps) flags(call goja.FunctionCall) goja.Value {
	object := r.ownerObject(call.This, "flags")
	var flags parse.Flags
	for _, property := range flagProperties {
		if ecma.Get(object, property.name).ToBoolean() {
			flags |= property.flag
		}
	}
	return r.realm.ASCII(flags.String())
}

func (r *regExps) source(call goja.FunctionCall) goja.Value {
	if found := r.owner(call.This, "source"); found != nil && found.Value.text.Length() > 0 {
		return escapeSource(found.Value.text)
	}
	return r.realm.ASCII("(?:)")
}

// escapeSource spells a source so that it could stand between slashes.
func escapeSource(source goja.String) goja.String {
	var escaped goja.StringBuilder
	copied, inClass, afterBackslash := 0, false, false
	for i := range source.Length() {
		c := source.CharAt(i)
		spelling := lineBreakSpelling(c)
		if c == '/' && !inClass && !afterBackslash {
			spelling = "/"
		}
		if spelling != "" {
			escaped.WriteSubstring(source, copied, i)
			if !afterBackslash {
				escaped.WriteRune('\\')
			}
			escaped.WriteUTF8String(spelling)
			copied = i + 1
		}
		if !afterBackslash {
			inClass = c == '[' || inClass && c != ']'
		}
		afterBackslash = c == '\\' && !afterBackslash
	}
	if copied == 0 {
		return source
	}
	escaped.WriteSubstring(source, copied, source.Length())
	return escaped.String()
}

func lineBreakSpelling(c uint16) string {
	switch c {
	case '\n':
		return "n"
	case '\r':
		return "r"
	case '\u2028':
		return "u2028"
	case '\u2029':
		return "u2029"
	}
	return ""
}

func (r *regExps) toString(call goja.FunctionCall) goja.Value {
	object, slash := r.receiver(call, "toString"), r.realm.ASCII("/")
	return slash.Concat(r.realm.ToString(ecma.Get(object, "source"))).Concat(slash).Concat(r.realm.ToString(ecma.Get(object, "flags")))
}
