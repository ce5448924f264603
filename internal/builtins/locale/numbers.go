package locale

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

const unsupportedForNumbers = "numberingSystem minimumSignificantDigits maximumSignificantDigits notation signDisplay " +
	"roundingMode roundingIncrement roundingPriority trailingZeroDisplay"

func formatNumber(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	const method = "Number.prototype.toLocaleString"
	this := call.This
	if object, ok := this.(*goja.Object); ok && object.ClassName() == "Number" {
		this = r.VM.ToValue(object.Export()).ToNumber()
	}
	if !goja.IsNumber(this) {
		panic(r.TypeError("%s requires that 'this' be a Number", method))
	}
	number := this.ToFloat()
	// The shortest digits are what is rounded, so that 1.005 counts as a half.
	digits := strconv.FormatFloat(math.Abs(number), 'f', -1, 64)
	if math.IsInf(number, 0) {
		digits = "∞"
	}
	return formatDecimal(r, method, call, math.Signbit(number) && !math.IsNaN(number), digits)
}

func formatBigInt(r *ecma.Realm, call goja.FunctionCall, toString ecma.Call) goja.Value {
	digits, negative := strings.CutPrefix(ecma.Invoke(toString, call.This).String(), "-")
	return formatDecimal(r, "BigInt.prototype.toLocaleString", call, negative, digits)
}

func (q request) digitCount(name string, least, most, fallback int) int {
	value := q.option(name)
	if value == nil {
		return fallback
	}
	count := value.ToFloat()
	if math.IsNaN(count) || count < float64(least) || count > float64(most) {
		panic(q.RangeError("%s value is out of range.", name))
	}
	return int(count)
}

func formatDecimal(r *ecma.Realm, method string, call goja.FunctionCall, negative bool, text string) goja.Value {
	q := newRequest(r, method, call.Argument(0), call.Argument(1), unsupportedForNumbers)
	prefix, suffix, shift, least, most := "", "", 0, 0, 3
	switch q.choice("style", "decimal", "percent", "currency") {
	case "percent":
		suffix, shift, most = "%", 2, 0
	case "currency":
		if q.choice("currency", "USD") == "" {
			panic(r.TypeError("Currency code is required with currency style."))
		}
		q.choice("currencyDisplay", "symbol")
		q.choice("currencySign", "standard")
		prefix, least, most = "$", 2, 2
	}
	width := q.digitCount("minimumIntegerDigits", 1, 21, 1)
	given := q.digitCount("minimumFractionDigits", 0, 100, -1)
	most = q.digitCount("maximumFractionDigits", max(given, 0), 100, max(given, most))
	if least = min(least, most); given >= 0 {
		least = given
	}
	grouping := q.option("useGrouping")
	if goja.IsString(grouping) {
		q.choice("useGrouping", "auto", "always")
	}
	if text[0] <= '9' {
		digits := scaled(text, most+shift)
		digits = strings.Repeat("0", max(most+width-len(digits), 0)) + digits
		point := len(digits) - most
		text = digits[:point]
		for i := point - 3; i > 0 && (grouping == nil || grouping.ToBoolean()); i -= 3 {
			text = text[:i] + "," + text[i:]
		}
		if fraction := digits[point:point+least] + strings.TrimRight(digits[point+least:], "0"); fraction != "" {
			text += "." + fraction
		}
	}
	if negative {
		prefix = "-" + prefix
	}
	return r.String(prefix + text + suffix)
}

// scaled multiplies a decimal by 10 ** places, and rounds half up.
func scaled(decimal string, places int) string {
	whole, fraction, _ := strings.Cut(decimal, ".")
	fraction += strings.Repeat("0", places+1)
	rounded, _ := new(big.Int).SetString(whole+fraction[:places], 10)
	if fraction[places] >= '5' {
		rounded.Add(rounded, big.NewInt(1))
	}
	return rounded.String()
}
