package bind_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestPlainSignaturesAreAsStrictAsOthers(t *testing.T) {
	h := newHosted(t, false, map[string]any{
		"times": func(a, b int) int { return a * b }, "sign": math.Signbit, "parse": strconv.Atoi, "repeat": strings.Repeat,
	})
	h.want(`return [host.times(2, 3, 'spare'), host.times(2n, -0), host.sign(-0), host.sign(NaN), host.parse('7')]`, "6,0,true,false,7")
	h.want(`return host.times(2 ** 31 - 1, 1.5)`, "TypeError: Argument 2 of times: want integer, got 1.5")
	h.want(`return host.times(1)`, "TypeError: Argument 2 of times: want number, got undefined")
	h.want(`return host.parse(Object('7'))`, "TypeError: Argument 1 of parse: want string, got String")
	h.want(`return host.parse('x')`, `Error: strconv.Atoi: parsing "x": invalid syntax`)
	h.want(`return host.repeat('é\ud800', 2)`, "é\ufffdé\ufffd")
	if strconv.IntSize == 64 {
		h.want(`return host.times(2 ** 53 - 1, 3) === (2n ** 53n - 1n) * 3n`, "true")
	}
}
