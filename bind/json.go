package bind

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/big"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
)

// JSON.parse would round a long integer, and JSON.stringify refuses a BigInt and turns a Map into {}.

// parseJSON converts the JSON that a t gave.
func (c *conversion) parseJSON(text []byte, t reflect.Type) (goja.Value, error) {
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, c.errorf("invalid JSON from %s: %w", t, err)
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return c.readJSON(tokens)
}

func (c *conversion) readJSON(tokens *json.Decoder) (goja.Value, error) {
	token, err := tokens.Token()
	if err = cmp.Or(err, c.spendElements(1, 0)); err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		return c.readJSONContainer(tokens, token == '{')
	case json.Number:
		return c.readJSONNumber(token)
	default:
		return c.vm.ToValue(token), nil
	}
}

func (c *conversion) readJSONContainer(tokens *json.Decoder, isObject bool) (goja.Value, error) {
	if err := c.enter(identity{}); err != nil {
		return nil, err
	}
	defer c.leave()
	var names []unistring.String
	var values []goja.Value
	for tokens.More() {
		if c.moveToIndex(len(values)); isObject {
			key, err := tokens.Token()
			if err != nil {
				return nil, err
			}
			c.moveToKey(key.(string))
			names = append(names, unistring.NewFromString(key.(string)))
		}
		value, err := c.readJSON(tokens)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	_, err := tokens.Token()
	if isObject {
		return c.plainObject(names, values), err
	}
	return c.realm.Array(values), err
}

func (c *conversion) readJSONNumber(number json.Number) (goja.Value, error) {
	f, err := number.Float64()
	// A decimal type may write 9007199254740993.00.
	if whole, fraction, _ := strings.Cut(number.String(), "."); !isSafeInteger(f) && !strings.ContainsAny(whole, "eE") && strings.Trim(fraction, "0") == "" {
		n, _ := new(big.Int).SetString(whole, 10)
		return c.vm.ToValue(n), nil
	}
	if err != nil {
		return nil, c.errorf("%s does not fit in a number", briefly(number.String()))
	}
	return c.vm.ToValue(f), nil
}

func encodeJSONNumber(c *conversion, from reflect.Value) (goja.Value, error) {
	text, err := json.Marshal(from.Interface())
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	return c.readJSONNumber(json.Number(text))
}

func decodeJSONNumber(c *conversion, from goja.Value, into reflect.Value) error {
	if !goja.IsNumber(from) && !goja.IsBigInt(from) {
		return c.mismatch("number", from)
	}
	var w jsonWriter
	err := w.write(c, from)
	into.SetString(w.String())
	return err
}

// A jsonWriter writes a script's value as encoding/json would read it back.
type jsonWriter struct{ bytes.Buffer }

func (w *jsonWriter) write(c *conversion, from goja.Value) error {
	switch from, kind := c.data(from); kind {
	case kindArray, kindTypedArray, kindSet:
		return w.writeList(c, from.(*goja.Object))
	case kindObject, kindMap:
		return w.writeObject(c, from.(*goja.Object))
	default:
		var leaf any
		if err := decodeNatural(c, from, reflect.ValueOf(&leaf).Elem()); err != nil {
			return err
		}
		return w.writeLeaf(c, leaf)
	}
}

func (w *jsonWriter) writeLeaf(c *conversion, leaf any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(leaf); err != nil {
		return c.errorf("%w", err)
	}
	w.Truncate(w.Len() - len("\n"))
	return nil
}

func (w *jsonWriter) writeList(c *conversion, from *goja.Object) error {
	list, length, err := c.list(from, 0)
	if err != nil {
		return err
	}
	if err := c.enterObject(from, nil); err != nil {
		return err
	}
	defer c.leave()
	w.WriteByte('[')
	for i := range length {
		if c.moveToIndex(i); i > 0 {
			w.WriteByte(',')
		}
		if err := w.write(c, ecma.GetIndex(list, int64(i))); err != nil {
			return err
		}
	}
	return w.WriteByte(']')
}

func (w *jsonWriter) writeObject(c *conversion, from *goja.Object) error {
	if err := c.enterObject(from, nil); err != nil {
		return err
	}
	defer c.leave()
	w.WriteByte('{')
	start := w.Len()
	err := c.eachEntry(from, func(key, value goja.Value) error {
		name, err := c.text(key)
		if err != nil {
			return err
		}
		if w.Len() > start {
			w.WriteByte(',')
		}
		if err := w.writeLeaf(c, name); err != nil {
			return err
		}
		w.WriteByte(':')
		return w.write(c, value)
	})
	w.WriteByte('}')
	return err
}
