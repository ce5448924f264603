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

var lastMatchPatches = func() *ecma.Patches {
	var patches []ecma.Patch
	add := func(get func(*lastMatch) goja.Value, names ...string) {
		for _, name := range names {
			patches = append(patches, lastMatchAccessor(name, get, names[0] == "input"))
		}
	}
	add(func(l *lastMatch) goja.Value { return l.input }, "input", "$_")
	add(func(l *lastMatch) goja.Value { return l.group(0) }, "lastMatch", "$&")
	add(func(l *lastMatch) goja.Value { return l.group(max(len(l.offsets)/2-1, 1)) }, "lastParen", "$+")
	add(func(l *lastMatch) goja.Value { return l.subject.Substring(0, l.offsets[0]) }, "leftContext", "$`")
	add(func(l *lastMatch) goja.Value { return l.subject.Substring(l.offsets[1], l.subject.Length()) }, "rightContext", "$'")
	for number := 1; number <= 9; number++ {
		add(func(l *lastMatch) goja.Value { return l.group(number) }, "$"+strconv.Itoa(number))
	}
	return ecma.NewPatches(patches...)
}()

// Inlining would copy the closures for each property.
//
//go:noinline
func lastMatchAccessor(name string, get func(*lastMatch) goja.Value, isInput bool) ecma.Patch {
	return ecma.Patch{Name: name, Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		last := &ecma.State[regExps](r).last
		return ecma.Descriptor{
			Getter: r.NewFunction("get "+name, 0, func(goja.FunctionCall) goja.Value { return get(last) }),
			Setter: r.NewFunction("set "+name, 1, func(call goja.FunctionCall) goja.Value {
				if isInput {
					last.input = r.ToString(call.Argument(0))
				}
				return goja.Undefined()
			}),
		}
	}}
}
