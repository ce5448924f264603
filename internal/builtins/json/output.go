package json

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// wideMark comes before the two bytes of a unit that is not ASCII.
const wideMark = 0x80

// output is text that is mostly ASCII.
type output struct {
	bytes []byte
	wide  int
}

func (o *output) length() int { return len(o.bytes) - 2*o.wide }

func (o *output) write(ascii string) { o.bytes = append(o.bytes, ascii...) }

func (o *output) unit(unit uint16) {
	if unit < wideMark {
		o.bytes = append(o.bytes, byte(unit))
	} else {
		o.bytes, o.wide = append(o.bytes, wideMark, byte(unit>>8), byte(unit)), o.wide+1
	}
}

func (o *output) text(ascii string, units []uint16) {
	o.write(ascii)
	for _, unit := range units {
		o.unit(unit)
	}
}

func (o *output) quote(ascii string, units []uint16) {
	o.write(`"`)
	from := 0
	for i := range len(ascii) {
		if c := ascii[i]; c < ' ' || c == '"' || c == '\\' {
			o.write(ascii[from:i])
			o.escape(uint16(c))
			from = i + 1
		}
	}
	o.write(ascii[from:])
	for i := 0; i < len(units); i++ {
		switch c := units[i]; {
		case c&0xfc00 == 0xd800 && i+1 < len(units) && units[i+1]&0xfc00 == 0xdc00:
			o.text("", units[i:i+2])
			i++
		case c < ' ' || c == '"' || c == '\\' || c&0xf800 == 0xd800:
			o.escape(c)
		default:
			o.unit(c)
		}
	}
	o.write(`"`)
}

func (o *output) escape(unit uint16) {
	if i := strings.IndexRune("\"\\\b\f\n\r\t", rune(unit)); i >= 0 {
		o.bytes = append(o.bytes, '\\', `"\bfnrt`[i])
	} else {
		o.bytes = fmt.Appendf(o.bytes, `\u%04x`, unit)
	}
}

func (o *output) number(value goja.Value) {
	number := value.ToFloat()
	switch size := math.Abs(number); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		o.write("null")
	case size <= ecma.MaxSafeInteger && number == math.Trunc(number):
		o.bytes = strconv.AppendInt(o.bytes, int64(number), 10)
	case size >= 1e-6 && size < 1e21:
		o.bytes = strconv.AppendFloat(o.bytes, number, 'f', -1, 64)
	default:
		o.write(value.String())
	}
}

func (o *output) result(r *ecma.Realm) goja.String {
	if o.wide == 0 {
		return r.ASCII(string(o.bytes))
	}
	units := make([]uint16, 0, o.length())
	for i := 0; i < len(o.bytes); i++ {
		unit := uint16(o.bytes[i])
		if unit == wideMark {
			unit = uint16(o.bytes[i+1])<<8 | uint16(o.bytes[i+2])
			i += 2
		}
		units = append(units, unit)
	}
	return goja.StringFromUTF16(units)
}
