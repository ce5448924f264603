package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/datetime"
	"github.com/cjs/cjs/intl/internal/parts"
)

func addDateRangeMethods(c *class[*dateTimeFormat]) {
	r := c.realm
	c.method("formatRange", 2, func(f *dateTimeFormat, call goja.FunctionCall) goja.Value {
		return r.String(parts.Join(f.rangeParts(r, call)))
	})
	c.method("formatRangeToParts", 2, func(f *dateTimeFormat, call goja.FunctionCall) goja.Value {
		return partsArray(r, f.rangeParts(r, call))
	})
}

func (f *dateTimeFormat) rangeParts(r *ecma.Realm, call goja.FunctionCall) []parts.Part {
	if goja.IsUndefined(call.Argument(0)) || goja.IsUndefined(call.Argument(1)) {
		panic(r.TypeError("Invalid time value"))
	}
	start, end := call.Argument(0).ToNumber().ToFloat(), call.Argument(1).ToNumber().ToFloat()
	if f.ranges == nil {
		f.ranges = datetime.NewRange(f.Format)
	}
	return f.ranges.Parts(clippedInstant(r, start), clippedInstant(r, end))
}
