package remotecall

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/fxamacker/cbor/v2"

	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

var errGarbled = fmt.Errorf("%w: not a value", rpc.ErrProtocol)

// A decoder builds script values from bytes that may be anything. It is for use within Loader.Do.
type decoder struct {
	*side
	rest         values
	items, depth int
}

func (s *side) decodeAll(data values) ([]goja.Value, error) {
	d := decoder{side: s, rest: data}
	var all []goja.Value
	for len(d.rest) > 0 {
		next, err := d.next()
		if err != nil {
			return nil, err
		}
		value, err := d.value(next)
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, nil
}

func (s *side) decode(data values) (goja.Value, error) {
	all, err := s.decodeAll(data)
	if err != nil {
		return nil, err
	}
	if len(all) != 1 {
		return nil, errGarbled
	}
	return all[0], nil
}

func (d *decoder) next() (item, error) {
	if d.items++; d.items > maxItems {
		return item{}, tooLarge()
	}
	if d.items%4096 == 0 {
		d.realm.Poll()
	}
	next, ok := d.rest.take()
	if !ok {
		return item{}, errGarbled
	}
	return next, nil
}

func (d *decoder) value(it item) (goja.Value, error) {
	vm := d.realm.VM
	switch it.Kind {
	case kindUndefined:
		return goja.Undefined(), nil
	case kindNull:
		return goja.Null(), nil
	case kindFalse, kindTrue:
		return vm.ToValue(it.Kind == kindTrue), nil
	case kindNumber:
		number, err := it.number()
		return vm.ToValue(number), err
	case kindBigInt, kindNegativeBigInt:
		if d.isHost && len(it.Data) > maxBigInt {
			return nil, errGarbled
		}
		n := new(big.Int).SetBytes(it.Data)
		if it.Kind == kindNegativeBigInt {
			n.Neg(n)
		}
		return vm.ToValue(n), nil
	case kindString:
		return vm.ToValue(string(it.Data)), nil
	case kindUTF16:
		units := make([]uint16, len(it.Data)/2)
		for i := range units {
			units[i] = binary.BigEndian.Uint16(it.Data[2*i:])
		}
		return goja.StringFromUTF16(units), nil
	case kindDate:
		time, err := it.number()
		if err != nil {
			return nil, err
		}
		return d.construct("Date", vm.ToValue(time))
	case kindBytes:
		return bind.Value(d.loader, it.Data)
	case kindArrayBuffer:
		return vm.ToValue(vm.NewArrayBuffer(append([]byte{}, it.Data...))), nil
	case kindArray, kindSet, kindMap:
		return d.list(it.Kind)
	case kindObject:
		o := vm.NewObject()
		if len(it.Data) > 0 { // by which bind refuses it where it would be empty
			if err := o.SetSymbol(goja.SymToStringTag, string(it.Data)); err != nil {
				return nil, err
			}
		}
		return d.properties(o)
	case kindError:
		thrown, err := d.thrown(it.Data)
		if err != nil {
			return nil, err
		}
		return d.properties(thrown)
	default:
		return nil, errGarbled
	}
}

func (d *decoder) construct(global string, argument goja.Value) (goja.Value, error) {
	class := d.realm.Global(global)
	if class == nil {
		return nil, fmt.Errorf("the global %s is missing", global)
	}
	return d.realm.Construct(class, argument), nil
}

// members visits the items up to a container's end.
func (d *decoder) members(visit func(item) error) error {
	if d.depth++; d.depth > ecma.MaxNesting {
		return tooDeep()
	}
	defer func() { d.depth-- }()
	for {
		next, err := d.next()
		if err != nil || next.Kind == kindEnd {
			return err
		}
		if err := visit(next); err != nil {
			return err
		}
	}
}

func (d *decoder) list(k kind) (goja.Value, error) {
	var elements []goja.Value
	err := d.members(func(it item) error {
		element, err := d.value(it)
		elements = append(elements, element)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case k == kindArray:
		return d.realm.Array(elements), nil
	case k == kindSet:
		return d.construct("Set", d.realm.Array(elements))
	case len(elements)%2 != 0:
		return nil, errGarbled
	}
	pairs := make([]goja.Value, len(elements)/2)
	for i := range pairs {
		pairs[i] = d.realm.Array([]goja.Value{elements[2*i], elements[2*i+1]})
	}
	return d.construct("Map", d.realm.Array(pairs))
}

// A property has a value or a getter.
type property struct {
	name          string
	index         uint64
	value, getter goja.Value
	listed        goja.Flag
}

// properties defines each one, so that no setter runs and "__proto__" is a key like any other.
func (d *decoder) properties(o *goja.Object) (goja.Value, error) {
	var all []property
	err := d.members(func(key item) error {
		p, err := d.property(key)
		all = append(all, p)
		return err
	})
	if err != nil {
		return nil, err
	}
	// This is the order that they get anyway, but goja would take quadratic time for it, and heed no context.
	slices.SortStableFunc(all, func(a, b property) int { return cmp.Compare(a.index, b.index) })
	for _, p := range all {
		if p.getter != nil {
			err = o.DefineAccessorProperty(p.name, p.getter, nil, goja.FLAG_TRUE, p.listed)
		} else {
			err = o.DefineDataProperty(p.name, p.value, goja.FLAG_TRUE, goja.FLAG_TRUE, p.listed)
		}
		if err != nil {
			return nil, err
		}
	}
	return o, nil
}

// arrayIndex returns a number above every index for a name that is none.
func arrayIndex(name string) uint64 {
	if name == "0" || name != "" && '1' <= name[0] && name[0] <= '9' {
		if index, err := strconv.ParseUint(name, 10, 32); err == nil {
			return index
		}
	}
	return math.MaxUint32
}

func (d *decoder) property(key item) (p property, err error) {
	switch key.Kind {
	case kindKey, kindHiddenKey:
		p.name, p.listed = string(key.Data), goja.ToFlag(key.Kind == kindKey)
	case kindToJSON:
		p.name, p.listed = "toJSON", goja.FLAG_NOT_SET // an own method stays among the keys
	default:
		return p, errGarbled
	}
	p.index = arrayIndex(p.name)
	next, err := d.next()
	if err != nil {
		return p, err
	}
	if next.Kind == kindFailure {
		cause, err := d.unmarshalFailure(next.Data)
		p.getter = d.realm.NewFunction("", 0, func(goja.FunctionCall) goja.Value { return d.valueOrThrow(nil, cause) })
		return p, err
	}
	p.value, err = d.value(next)
	if result := p.value; key.Kind == kindToJSON {
		p.value = d.realm.NewFunction("", 0, func(goja.FunctionCall) goja.Value { return result })
	}
	return p, err
}

func (d *decoder) unmarshalFailure(data []byte) (cause, err error) {
	var f failure
	if err := cbor.Unmarshal(data, &f); err != nil {
		return nil, fmt.Errorf("%w: %w", errGarbled, err)
	}
	return d.revive(&f), nil
}

func (d *decoder) thrown(data []byte) (*goja.Object, error) {
	cause, err := d.unmarshalFailure(data)
	if err != nil {
		return nil, err
	}
	if object, ok := d.errors.Thrown(cause).(*goja.Object); ok {
		return object, nil
	}
	return nil, cause
}
