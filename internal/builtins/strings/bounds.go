package strings

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

func integerOr(v goja.Value, fallback int) int64 {
	if goja.IsUndefined(v) {
		return int64(fallback)
	}
	return ecma.ToInteger(v)
}

func clamp(n int64, most int) int { return int(min(max(n, 0), int64(most))) }

// relative counts a negative position from the end.
func relative(n int64, length int) int {
	if n < 0 {
		n += int64(length)
	}
	return clamp(n, length)
}

func slice(s goja.String, call goja.FunctionCall) (from, to int) {
	length := s.Length()
	from = relative(integerOr(call.Argument(0), 0), length)
	return from, max(from, relative(integerOr(call.Argument(1), length), length))
}

func substring(s goja.String, call goja.FunctionCall) (from, to int) {
	length := s.Length()
	from = clamp(integerOr(call.Argument(0), 0), length)
	to = clamp(integerOr(call.Argument(1), length), length)
	return min(from, to), max(from, to)
}

func substr(s goja.String, call goja.FunctionCall) (from, to int) {
	length := s.Length()
	from = relative(integerOr(call.Argument(0), 0), length)
	return from, from + clamp(integerOr(call.Argument(1), length), length-from)
}

func charAt(s goja.String, call goja.FunctionCall) (from, to int) {
	if at := integerOr(call.Argument(0), 0); at >= 0 && at < int64(s.Length()) {
		return int(at), int(at) + 1
	}
	return 0, 0
}

func trim(s goja.String, call goja.FunctionCall) (from, to int) {
	if from, to = trimStart(s, call); from < to {
		_, to = trimEnd(s, call)
	}
	return from, to
}

func trimStart(s goja.String, _ goja.FunctionCall) (from, to int) {
	for to = s.Length(); from < to && isSpace(s.CharAt(from)); from++ {
	}
	return from, to
}

func trimEnd(s goja.String, _ goja.FunctionCall) (from, to int) {
	for to = s.Length(); to > 0 && isSpace(s.CharAt(to-1)); to-- {
	}
	return 0, to
}

// isSpace is WhiteSpace or LineTerminator.
func isSpace(c uint16) bool {
	switch c {
	case '\t', '\n', '\v', '\f', '\r', ' ', 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF:
		return true
	}
	return c >= 0x2000 && c <= 0x200A
}
