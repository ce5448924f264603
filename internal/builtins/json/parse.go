package json

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// A parser keeps open arrays and objects on stacks of its own, so that any depth parses.
type parser struct {
	*scanner
	open    []container
	names   []unistring.String
	values  []goja.Value
	records []*record // one for each of values, if there is a reviver
}

// A container is an open array or object, and where its members start on the stacks.
type container struct{ closer, names, values int }

func parse(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	p := parser{scanner: newScanner(r, r.ToString(call.Argument(0)))}
	reviver := ecma.Callable(call.Argument(1))
	if reviver != nil {
		p.records = []*record{}
	}
	for count := 1; ; count++ {
		if count%pollEvery == 0 {
			r.Poll()
		}
		if p.value() && !p.nextMember() {
			break
		}
	}
	if p.token() != end {
		p.fail("Unexpected non-whitespace character after JSON")
	}
	if reviver == nil {
		return p.values[0]
	}
	return revive(r, p.source, reviver, p.records[0])
}

// value reads a value, or reports false if it has only opened one that has members.
func (p *parser) value() bool {
	c := p.token()
	if c != '[' && c != '{' {
		from := p.at
		value := p.primitive()
		if p.values = append(p.values, value); p.records != nil {
			p.records = append(p.records, &record{value: value, from: from, to: p.at})
		}
		return true
	}
	p.at++
	closer := c + ']' - '['
	p.open = append(p.open, container{closer, len(p.names), len(p.values)})
	if p.token() == closer {
		p.close()
		return true
	}
	if c == '{' {
		p.key("Expected property name or '}' in JSON")
	}
	return false
}

func (p *parser) key(problem string) {
	if p.token() != '"' {
		p.fail(problem)
	}
	p.names = append(p.names, p.name())
	p.expect(':', "Expected ':' after property name in JSON")
}

// nextMember closes what ends here, and reports whether a member follows.
func (p *parser) nextMember() bool {
	for len(p.open) > 0 {
		switch c, closer := p.token(), p.open[len(p.open)-1].closer; {
		case c == closer:
			p.close()
		case c == ',':
			if p.at++; closer == '}' {
				p.key("Expected double-quoted property name in JSON")
			}
			return true
		case closer == '}':
			p.fail("Expected ',' or '}' after property value in JSON")
		default:
			p.fail("Expected ',' or ']' after array element in JSON")
		}
	}
	return false
}

func (p *parser) close() {
	p.at++
	top := p.open[len(p.open)-1]
	names, values := p.names[top.names:], p.values[top.values:]
	var object *goja.Object
	if top.closer == ']' {
		object = p.Array(slices.Clone(values))
	} else {
		object = newObject(p.Realm, names, values)
	}
	if p.records != nil {
		p.records = append(p.records[:top.values], newRecord(object, names, p.records[top.values:]))
	}
	p.open, p.names, p.values = p.open[:len(p.open)-1], p.names[:top.names], append(p.values[:top.values], object)
}

func newObject(r *ecma.Realm, names []unistring.String, values []goja.Value) *goja.Object {
	object := gojafields.NewPlain(r.VM, names, values)
	if object == nil {
		object = r.VM.NewObject()
		for i, name := range names {
			ecma.Invoke(operationsOf(r).define, goja.Undefined(), object, stringOf(r, name), values[i])
		}
	}
	return object
}
