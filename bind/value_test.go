package bind_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/node"
)

// A converter is a runtime to convert values in.
type converter struct {
	*cjs.Loader
	tb testing.TB
}

func newConverter(tb testing.TB) converter {
	tb.Helper()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New())
	if err != nil {
		tb.Fatal(err)
	}
	return converter{loader, tb}
}

func (c converter) eval(expression string) goja.Value {
	c.tb.Helper()
	value, err := c.Runtime().RunString("(" + expression + ")")
	if err != nil {
		c.tb.Fatal(err)
	}
	return value
}

// see returns what expression gives, as text, where v is value's copy.
func (c converter) see(value any, expression string) string {
	c.tb.Helper()
	converted, err := bind.Value(c.Loader, value)
	if err != nil {
		return err.Error()
	}
	if err := c.Runtime().Set("v", converted); err != nil {
		c.tb.Fatal(err)
	}
	return c.eval(expression).String()
}

type (
	lineItem struct {
		Total int    `json:"total"`
		Note  string `json:"note,omitempty"`
	}
	basket struct {
		Items []lineItem `json:"items"`
	}
	chain struct{ Next *chain }

	tagBase  struct{ ID, Shadowed, Tied, Won int }
	TagRival struct {
		Tied   int
		Winner int `json:"Won"`
	}
	tagged struct {
		Z int `json:"z"`
		tagBase
		*TagRival
		Shadowed string
		Skipped  int       `json:"-"`
		Dash     int       `json:"-,"` //nolint:staticcheck // the name is a dash
		Empty    []int     `json:",omitempty"`
		Zero     time.Time `json:",omitzero"`
		Quoted   int64     `json:",string"`
		Twice    string    `json:",string"`
		Optional *bool     `json:",string"`
		Address  netip.Addr
		Raw      json.RawMessage
		Keys     map[netip.Addr]float32
		private  int
	}

	refusing struct{}
	handle   struct{ id int }
)

func (refusing) MarshalJSON() ([]byte, error) { return nil, fs.ErrPermission }
func (*refusing) UnmarshalText([]byte) error  { return fs.ErrPermission }

func TestValueFollowsEncodingJSON(t *testing.T) {
	c, address := newConverter(t), netip.MustParseAddr("192.0.2.1")
	for _, value := range []tagged{
		{Keys: map[netip.Addr]float32{}},
		{
			1, tagBase{2, 3, 4, 5}, &TagRival{6, 7}, "é", 8, 9, []int{1}, time.UnixMilli(1001).UTC(), math.MaxInt64, "a", new(true),
			address, json.RawMessage(`{"b":[1.5,null],"a":true}`), map[netip.Addr]float32{address: 0.1}, 10,
		},
	} {
		text, err := json.Marshal(value)
		if got := c.see(value, "JSON.stringify(v)"); err != nil || got != string(text) {
			t.Errorf("got  %s\nwant %s, %v", got, text, err)
		}
		var want tagged
		if err := json.Unmarshal(text, &want); err != nil {
			t.Fatal(err)
		}
		if got, err := bind.Decode[tagged](c.Loader, c.eval("v")); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestValue(t *testing.T) {
	c := newConverter(t)
	loop, list, table, shared := &chain{}, []any{nil}, map[string]any{}, &chain{}
	loop.Next, list[0], table["a b"] = loop, list, table
	var deep *chain
	for range 5000 {
		deep = &chain{deep}
	}
	const typed = "typeof v + ' ' + v"
	for _, test := range []struct {
		value            any
		expression, want string
	}{
		{nil, "v", "null"},
		{(*big.Int)(nil), "v", "null"},
		{struct{ V goja.Value }{}, "v.V", "null"},
		{1<<53 - 1, typed, "number 9007199254740991"},
		{-1 << 53, typed, "bigint -9007199254740992"},
		{uint64(math.MaxUint64), typed, "bigint 18446744073709551615"},
		{big.NewInt(1), typed, "bigint 1"},
		{json.RawMessage("9007199254740993"), typed, "bigint 9007199254740993"},
		{json.Number("1.5"), typed, "number 1.5"},
		{math.Copysign(0, -1), "1 / v", "-Infinity"},
		{time.UnixMilli(-1), "v.toISOString()", "1969-12-31T23:59:59.999Z"},
		{[]byte("hi"), "v.constructor.name + v", "Uint8Array104,105"},
		{[]any{[]int(nil), map[int]int(nil), [2]byte{}}, "JSON.stringify(v)", "[[],{},[0,0]]"},
		{map[string]int{"b": 1, "é": 2, "a": 3}, "Object.keys(v)", "a,b,é"},
		{map[int]int{10: 1, 9: 2, -1: 3}, "Object.keys(v)", "9,10,-1"},
		{map[string]any{"__proto__": basket{}}, "[Object.keys(v), v.items]", "__proto__,"},
		{json.RawMessage(`{"__proto__":{"a":1}}`), "[Object.keys(v), v.a]", "__proto__,"},
		{[]goja.Value{c.eval("Math"), goja.Undefined()}, "v[0] === Math && v[1] === undefined", "true"},
		{[]any{fmt.Errorf("a: %w", errors.New("b"))}, "v[0] instanceof Error && v[0].message", "a: b"},
		{context.DeadlineExceeded, "v instanceof Error && v.message", "context deadline exceeded"},
		{json.RawMessage("[9007199254740993.00, 1e22]"), "v.map(n => typeof n + ' ' + n)", "bigint 9007199254740993,number 1e+22"},
		{[]any{struct{}{}, struct {
			Secret int `json:"-"`
		}{}}, "JSON.stringify(v)", "[{},{}]"},
		{map[string]struct{}{"a": {}}, "JSON.stringify(v)", `{"a":{}}`},
		{&struct {
			sync.Mutex
			Guard sync.RWMutex
			Only  struct{ _ sync.Once }
		}{}, "JSON.stringify(v)", `{"Guard":{},"Only":{}}`},
		{[]*chain{shared, shared}, "v.length", "2"},

		{loop, "", "TypeError: Next: the value holds itself"},
		{list, "", "TypeError: [0]: the value holds itself"},
		{table, "", `TypeError: ["a b"]: the value holds itself`},
		{deep, "", "RangeError [ERR_LIMIT_EXCEEDED]: " + strings.Repeat("Next.", 32) + "..: the value is over 5000 levels deep"},
		{make([]struct{}, 1<<25), "", "RangeError [ERR_LIMIT_EXCEEDED]: the value is too large to copy"},
		{[]any{1i}, "", "TypeError: [0]: cannot convert Go type complex128"},
		{[]any{&handle{1}}, "", "TypeError: [0]: cannot convert Go type bind_test.handle, which has no exported fields"},
		{map[bool]int{}, "", "TypeError: cannot convert Go type map[bool]int"},
		{map[string]int{"\xfe": 1, "\xff": 2}, "", "TypeError: [\"\uFFFD\"]: two keys become this one"},
		{time.Date(300000, 1, 1, 0, 0, 0, 0, time.UTC), "", "TypeError: 300000-01-01 00:00:00 +0000 UTC does not fit in a Date"},
		{json.RawMessage("{"), "", "TypeError: invalid JSON from json.RawMessage: unexpected end of JSON input"},
	} {
		if got := c.see(test.value, test.expression); got != test.want {
			t.Errorf("%T: got %s, want %s", test.value, got, test.want)
		}
	}
}

func TestBytesAreCopiedIntoABuffer(t *testing.T) {
	c := newConverter(t)
	if _, err := node.Enable(c.Loader, node.Config{}); err != nil {
		t.Fatal(err)
	}
	data := []byte("hi")
	if got := c.see(data, "Buffer.isBuffer(v) && v.toString() + v.fill(65)"); got != "hiAA" || string(data) != "hi" {
		t.Errorf("got %s, and Go has %s", got, data)
	}
	back, err := bind.Decode[[]byte](c.Loader, c.eval("v.subarray(1)"))
	if c.eval("v.fill(0)"); err != nil || string(back) != "A" {
		t.Errorf("got %q, %v", back, err)
	}
}

func decodesTo[T any](c converter, expression string, want T) {
	c.tb.Helper()
	if got, err := bind.Decode[T](c.Loader, c.eval(expression)); err != nil || !reflect.DeepEqual(got, want) {
		c.tb.Errorf("%s: got %#v, %v; want %#v", expression, got, err, want)
	}
}

func failsToDecode[T any](c converter, expression, want string) {
	c.tb.Helper()
	got, err := bind.Decode[T](c.Loader, c.eval(expression))
	if failure, ok := errors.AsType[*cjs.Error](err); !ok || failure.Message != want || !reflect.ValueOf(&got).Elem().IsZero() {
		c.tb.Errorf("%s: got %v, %v; want %s", expression, got, err, want)
	}
}

func TestDecode(t *testing.T) {
	c := newConverter(t)
	decodesTo(c, "{items: [{total: 1, other: 2}]}", basket{[]lineItem{{Total: 1}}})
	decodesTo(c, "new class { get total() { return 3 } }", lineItem{Total: 3})
	decodesTo(c, "new Proxy({items: new Proxy([{total: 2n}], {})}, {})", basket{[]lineItem{{Total: 2}}})
	decodesTo(c, "{}", chain{})
	decodesTo(c, "[{}, new class {}, {__proto__: null, [Symbol.toStringTag]: 'Module'}]", []map[string]int{{}, {}, {}})
	decodesTo(c, "{items: null}", basket{})
	decodesTo(c, "2n ** 64n - 1n", uint64(math.MaxUint64))
	decodesTo(c, "7", big.NewInt(7))
	decodesTo(c, "2n ** 64n", json.Number("18446744073709551616"))
	decodesTo(c, "'1970-01-01T00:00:01Z'", time.Unix(1, 0).UTC())
	decodesTo(c, "new Set(['a'])", []string{"a"})
	decodesTo(c, "Float64Array.of(1.5)", []float64{1.5})
	decodesTo(c, "Uint8Array.of(1, 2)", [2]byte{1, 2})
	decodesTo(c, "Uint8Array.of(1).buffer", []byte{1})
	decodesTo(c, "new Map([[1, 'a'], ['2', 'b']])", map[int]string{1: "a", 2: "b"})
	decodesTo(c, "{['__proto__']: 1, gone: undefined}", map[string]int{"__proto__": 1})
	decodesTo(c, "{z: [2n ** 64n, undefined, '<'], a: new Map([['k', new Date(0)]])}",
		json.RawMessage(`{"z":[18446744073709551616,null,"<"],"a":{"k":"1970-01-01T00:00:00Z"}}`))
	decodesTo[any](c, "[null, true, 1, 2n, 's', new Date(0), Uint8Array.of(1), {a: {toJSON: () => 'b'}}]",
		[]any{nil, true, 1.0, big.NewInt(2), "s", time.Unix(0, 0).UTC(), []byte{1}, map[string]any{"a": "b"}})

	type inherited struct {
		Constructor *int `json:"constructor"`
		Proto       any  `json:"__proto__"`
	}
	decodesTo(c, "{}", inherited{})
	decodesTo(c, "{get constructor() { return 1 }, ['__proto__']: 'a'}", inherited{new(1), "a"})

	if got, err := bind.Decode[[]goja.Value](c.Loader, c.eval("[Math]")); err != nil || got[0] != c.eval("Math") {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := bind.Decode[*int](c.Loader, nil); err != nil || got != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDecodeIsStrict(t *testing.T) {
	c := newConverter(t)
	failsToDecode[basket](c, "{items: [{total: 1}, {total: {}}]}", "items[1].total: want number, got object")
	failsToDecode[basket](c, "{items: [{Total: 1}]}", "items[0].total: want number, got undefined")
	failsToDecode[basket](c, "{get items() { throw new Error('no') }}", "no")
	failsToDecode[lineItem](c, "{get total() { throw new Error('no') }}", "no")
	failsToDecode[lineItem](c, "{total: (({proxy, revoke}) => (revoke(), proxy))(Proxy.revocable({}, {}))}",
		"Cannot perform 'IsArray' on a proxy that has been revoked")
	failsToDecode[chain](c, "Promise.resolve({})", "want object, got Promise")
	failsToDecode[chain](c, "new Map", "want object, got Map")
	failsToDecode[chain](c, "/a/", "want object, got RegExp")
	failsToDecode[chain](c, "[]", "want object, got array")
	failsToDecode[map[string]int](c, "new Proxy(new Map, {})", "want object, got Proxy of Map")
	failsToDecode[[]int](c, "undefined", "want array, got undefined")
	failsToDecode[[]int](c, "[1, , 3]", "[1]: want number, got undefined")
	failsToDecode[[2]int](c, "[1]", "want 2 elements, got 1")
	failsToDecode[[]byte](c, "'aGk='", "want Uint8Array, got string")
	failsToDecode[[]byte](c, "(v => (v.buffer.transfer(), v))(new Uint8Array(4))", "the ArrayBuffer is detached")
	failsToDecode[string](c, "null", "want string, got null")
	failsToDecode[string](c, "Symbol()", "want string, got symbol")
	failsToDecode[bool](c, "1", "want boolean, got number")
	failsToDecode[int](c, "'1'", "want number, got string")
	failsToDecode[int](c, "1.5", "want integer, got 1.5")
	failsToDecode[int](c, "NaN", "want integer, got NaN")
	failsToDecode[int8](c, "128", "128 does not fit in int8")
	failsToDecode[uint](c, "-1", "-1 does not fit in uint")
	failsToDecode[int64](c, "2 ** 53", "9007199254740992 is not a safe integer and may have been rounded; use a BigInt")
	failsToDecode[int64](c, "2n ** 63n", "9223372036854775808 does not fit in int64")
	failsToDecode[float64](c, "2n ** 53n + 1n", "9007199254740993 does not fit in float64")
	failsToDecode[float32](c, "2 ** 24 + 1", "16777217 does not fit in float32")
	failsToDecode[float32](c, "1e39", "1e+39 does not fit in float32")
	failsToDecode[time.Time](c, "new Date(NaN)", "want Date, got Invalid Date")
	failsToDecode[map[int]int](c, "{a: 1}", "a: want a key that fits in int")
	failsToDecode[map[int]int](c, "{1: 1, '01': 2}", `["01"]: two keys become this one`)
	failsToDecode[map[string]int](c, `{'\ud800': 1}`, "[\"\uFFFD\"]: the key is not valid Unicode")
	failsToDecode[any](c, "{f() {}}", "f: want data, got function")
	failsToDecode[*handle](c, "{}", "cannot convert to Go type bind_test.handle, which has no exported fields")
	failsToDecode[any](c, "{a: [1].values()}", "a: want data, got Array Iterator, which has no properties of its own")
	failsToDecode[map[string]int](c, "new class { #a = 1; *[Symbol.iterator]() { yield ['a', this.#a] } }", "want data, got an iterable, which has no properties of its own")
	failsToDecode[json.RawMessage](c, "new class { get [Symbol.toStringTag]() { return 'Blob' } }", "want data, got Blob, which has no properties of its own")
	failsToDecode[struct {
		N int `json:",string"`
	}](c, "{N: ' null'}", `N: want int in a string, got " null"`)
	failsToDecode[fmt.Stringer](c, "{}", "cannot convert object to Go interface fmt.Stringer")
	failsToDecode[json.RawMessage](c, "[NaN]", "[0]: json: unsupported value: NaN")
	failsToDecode[struct{ *tagBase }](c, "{ID: 1}", "ID: cannot set an embedded pointer to unexported Go type bind_test.tagBase")
}

func TestDecodeEnds(t *testing.T) {
	c := newConverter(t)
	const loop = "(o => o.Next = o)({})"
	failsToDecode[chain](c, loop, "Next: the value holds itself")
	failsToDecode[any](c, loop, "Next: the value holds itself")
	failsToDecode[json.RawMessage](c, loop, "Next: the value holds itself")
	failsToDecode[[]any](c, "new Array(2 ** 32 - 1)", "the value is too large to copy")
	failsToDecode[chain](c, "(function more() { return {get Next() { return more() }} })()",
		strings.Repeat("Next.", 32)+"..: the value is over 5000 levels deep")

	// A throw from deep within leaves the next conversion its full depth.
	const nested = "Array(3000).fill().reduce(Next => ({Next}), %s)"
	failsToDecode[chain](c, fmt.Sprintf(nested, "{get Next() { throw new Error('no') }}"), "no")
	if _, err := bind.Decode[chain](c.Loader, c.eval(fmt.Sprintf(nested, "{}"))); err != nil {
		t.Error(err)
	}

	doubling := c.eval("Array(60).fill().reduce(half => [half, half], [])")
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	err := c.Do(ctx, func() error {
		_, err := bind.Decode[any](c.Loader, doubling)
		return err
	})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestMarshalersErrorsAreCauses(t *testing.T) {
	c := newConverter(t)
	_, encoding := bind.Value(c.Loader, []refusing{{}})
	_, decoding := bind.Decode[[]refusing](c.Loader, c.eval("['']"))
	for _, err := range []error{encoding, decoding} {
		if !errors.Is(err, fs.ErrPermission) || err.Error() != "TypeError: [0]: permission denied" {
			t.Errorf("got %v", err)
		}
	}
}
