package bind

import (
	"math"
	"math/big"
	"reflect"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// encodePredeclared spares boxing a value that is in an interface already.
func encodePredeclared(c *conversion, from reflect.Value) (goja.Value, error) {
	return c.vm.ToValue(from.Interface()), nil
}

func encodeBool(c *conversion, from reflect.Value) (goja.Value, error) {
	return c.realm.Bool(from.Bool()), nil
}

func decodeBool(c *conversion, from goja.Value, into reflect.Value) error {
	if c.kindOf(from) != kindBoolean {
		return c.mismatch("boolean", from)
	}
	into.SetBool(from.ToBoolean())
	return nil
}

func encodeString(c *conversion, from reflect.Value) (goja.Value, error) {
	return c.vm.ToValue(from.String()), nil
}

func decodeString(c *conversion, from goja.Value, into reflect.Value) error {
	text, err := c.text(from)
	into.SetString(text)
	return err
}

func (c *conversion) text(from goja.Value) (string, error) {
	if !goja.IsString(from) {
		return "", c.mismatch("string", from)
	}
	text := from.String()
	return text, c.spend(int64(len(text)))
}

func encodeInt(c *conversion, from reflect.Value) (goja.Value, error) {
	n := from.Int()
	if n < -ecma.MaxSafeInteger || n > ecma.MaxSafeInteger {
		return c.vm.ToValue(big.NewInt(n)), nil
	}
	return c.vm.ToValue(n), nil
}

func encodeUint(c *conversion, from reflect.Value) (goja.Value, error) {
	n := from.Uint()
	if n > ecma.MaxSafeInteger {
		return c.vm.ToValue(new(big.Int).SetUint64(n)), nil
	}
	return c.vm.ToValue(int64(n)), nil
}

func decodeInteger(c *conversion, from goja.Value, into reflect.Value) error {
	var fits bool
	if goja.IsBigInt(from) {
		n := from.Export().(*big.Int)
		fits = n.IsInt64() && setInteger(into, n.Int64())
		if !fits && n.IsUint64() && into.CanUint() && !into.OverflowUint(n.Uint64()) {
			into.SetUint(n.Uint64())
			return nil
		}
	} else {
		n, err := c.safeInteger(from)
		if err != nil {
			return err
		}
		fits = setInteger(into, n)
	}
	if !fits {
		return c.errorf("%s does not fit in %s", briefly(from.String()), into.Kind())
	}
	return nil
}

func setInteger(into reflect.Value, n int64) (fits bool) {
	switch {
	case into.CanInt() && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return false
	}
	return true
}

func (c *conversion) safeInteger(from goja.Value) (int64, error) {
	if !goja.IsNumber(from) {
		return 0, c.mismatch("number", from)
	}
	f := from.ToFloat()
	if f != math.Trunc(f) || math.IsInf(f, 0) {
		return 0, c.errorf("want integer, got %s", from)
	}
	if !isSafeInteger(f) {
		return 0, c.errorf("%s is not a safe integer and may have been rounded; use a BigInt", from)
	}
	return int64(f), nil
}

func isSafeInteger(f float64) bool { return f == math.Trunc(f) && math.Abs(f) <= ecma.MaxSafeInteger }

func encodeFloat(c *conversion, from reflect.Value) (goja.Value, error) {
	f := from.Float()
	if from.Kind() == reflect.Float32 && f != math.Trunc(f) {
		// As in JSON, float32(0.1) is 0.1 and not 0.10000000149011612.
		if short, err := strconv.ParseFloat(strconv.FormatFloat(f, 'g', -1, 32), 64); err == nil && float32(short) == float32(f) {
			f = short
		}
	}
	return c.vm.ToValue(f), nil
}

func decodeFloat(c *conversion, from goja.Value, into reflect.Value) error {
	var f float64
	var integer, rounded bool
	switch {
	case goja.IsNumber(from):
		f = from.ToFloat()
		integer = isSafeInteger(f)
	case goja.IsBigInt(from):
		var accuracy big.Accuracy
		f, accuracy = from.Export().(*big.Int).Float64()
		integer, rounded = true, accuracy != big.Exact
	default:
		return c.mismatch("number", from)
	}
	if into.SetFloat(f); rounded || into.OverflowFloat(f) || integer && into.Float() != f {
		return c.errorf("%s does not fit in %s", briefly(from.String()), into.Kind())
	}
	return nil
}
