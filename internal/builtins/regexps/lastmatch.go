package regexps

import (
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// lastMatch is what RegExp.$1 and its kin read.
type lastMatch struct {
	subject, input goja.String
	offsets        []int
}

func (l *lastMatch) record(subject goja.String, offsets []int) {
	l.subject, l.input, l.offsets = subject, subject, append(l.offsets[:0], offsets...)
}

// group is empty if it took no part, or if there is no such group.
func (l *lastMatch) group(number int) goja.Value {
	if 2*number >= len(l.offsets) || l.offsets[2*number] < 0 {
		return l.subject.Substring(0, 0)
	}
	return l.subject.Substring(l.offsets[2*number], l.offsets[2*number+1])
}

func (r *regExps) installLastMatch() {
	last := &r.last
	last.record(r.ASCII(""), []int{0, 0})
	define := func(get ecma.Call, setter goja.Value, names ...string) {
		getter := r.NewFunction("get "+names[0], 0, get)
		for _, name := range names {
			ecma.Must(r.constructor.DefineAccessorProperty(name, getter, setter, goja.FLAG_TRUE, goja.FLAG_FALSE))
		}
	}
	setInput := r.NewFunction("set input", 1, func(call goja.FunctionCall) goja.Value {
		last.input = r.ToString(call.Argument(0))
		return goja.Undefined()
	})
	ignore := r.NewFunction("", 1, func(goja.FunctionCall) goja.Value { return goja.Undefined() })

	define(func(goja.FunctionCall) goja.Value { return last.input }, setInput, "input", "$_")
	define(func(goja.FunctionCall) goja.Value { return last.group(0) }, ignore, "lastMatch", "$&")
	define(func(goja.FunctionCall) goja.Value { return last.group(max(len(last.offsets)/2-1, 1)) }, ignore, "lastParen", "$+")
	define(func(goja.FunctionCall) goja.Value { return last.subject.Substring(0, last.offsets[0]) }, ignore, "leftContext", "$`")
	define(func(goja.FunctionCall) goja.Value {
		return last.subject.Substring(last.offsets[1], last.subject.Length())
	}, ignore, "rightContext", "$'")
	for number := 1; number <= 9; number++ {
		define(func(goja.FunctionCall) goja.Value { return last.group(number) }, ignore, "$"+strconv.Itoa(number))
	}
}
