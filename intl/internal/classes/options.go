package classes

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// options reads an options argument. object is nil if there was none.
type options struct {
	realm  *ecma.Realm
	owner  string // as messages name it, such as "Intl.NumberFormat"
	object *goja.Object
}

// strictOptions is GetOptionsObject.
func strictOptions(r *ecma.Realm, owner string, value goja.Value) options {
	object, ok := value.(*goja.Object)
	if !ok && !goja.IsUndefined(value) {
		panic(r.TypeError("Incorrect options information provided"))
	}
	return options{r, owner, object}
}

// coercedOptions is CoerceOptionsToObject.
func coercedOptions(r *ecma.Realm, owner string, value goja.Value) options {
	if goja.IsUndefined(value) {
		return options{r, owner, nil}
	}
	if goja.IsNull(value) {
		panic(r.TypeError("%s called on null or undefined", owner))
	}
	return options{r, owner, value.ToObject(r.VM)}
}

func (o options) get(name string) goja.Value {
	if o.object == nil {
		return goja.Undefined()
	}
	return ecma.Get(o.object, name)
}

// text reads an option that may be any string.
func (o options) text(name string) (text string, given bool) {
	value := o.get(name)
	if goja.IsUndefined(value) {
		return "", false
	}
	return o.realm.ToString(value).String(), true
}

// choice reads an option that must be one of choices.
func (o options) choice(name, fallback string, choices ...string) string {
	text, given := o.text(name)
	if !given {
		return fallback
	}
	if !slices.Contains(choices, text) {
		panic(o.realm.RangeError("Value %s out of range for %s options property %s", text, o.owner, name))
	}
	return text
}

func (o options) flag(name string) (on, given bool) {
	value := o.get(name)
	return value.ToBoolean(), !goja.IsUndefined(value)
}

// number is GetNumberOption.
func (o options) number(name string, least, most, fallback int) int {
	return o.numberFrom(o.get(name), name, least, most, fallback)
}

// numberFrom is DefaultNumberOption.
func (o options) numberFrom(value goja.Value, name string, least, most, fallback int) int {
	if goja.IsUndefined(value) {
		return fallback
	}
	n := value.ToNumber().ToFloat()
	if math.IsNaN(n) || n < float64(least) || n > float64(most) {
		panic(o.realm.RangeError("%s value is out of range.", name))
	}
	return int(n)
}

// matcher reads localeMatcher. Both values match alike, as in Node.
func (o options) matcher() { o.choice("localeMatcher", "", "lookup", "best fit") }

// keyValue reads an option that stands for an extension key, such as numberingSystem. It returns "" if there is none.
func (o options) keyValue(name string) string {
	text, given := o.text(name)
	if !given {
		return ""
	}
	for subtag := range strings.SplitSeq(text, "-") {
		if len(subtag) < 3 || len(subtag) > 8 || strings.ContainsFunc(subtag, notAlphanumeric) {
			panic(o.realm.RangeError("Invalid %s : %s", name, text))
		}
	}
	return strings.ToLower(text)
}

func notAlphanumeric(c rune) bool {
	return (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
}
