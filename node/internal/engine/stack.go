package engine

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/node/internal/realm"
)

const (
	nativeSource = "<native>"
	anonymous    = "<anonymous>"
)

// isMachinery reports whether frames of a source have no counterpart in V8.
func isMachinery(source string) bool {
	return source == nativeSource || strings.HasPrefix(source, "cjs:") || strings.HasPrefix(source, "node:internal/engine/")
}

// frames returns up to limit frames, below the innermost call of the function named above.
// goja's frames hold no function to compare with, so a name that matches none hides none.
func frames(r *realm.Realm, limit float64, above goja.Value) goja.Value {
	stack := slices.DeleteFunc(r.VM.CaptureCallStack(0, nil), func(frame goja.StackFrame) bool { return isMachinery(frame.SrcName()) })
	if goja.IsString(above) {
		name := above.String()
		stack = stack[1+slices.IndexFunc(stack, func(frame goja.StackFrame) bool { return nameOf(frame) == name }):]
	}
	var found []any
	for i := 0; i < len(stack) && float64(i+1) <= limit; i++ {
		position := stack[i].Position()
		found = append(found, r.VM.NewArray(nameOf(stack[i]), position.Filename, position.Line, position.Column))
	}
	return r.VM.NewArray(found...)
}

func nameOf(frame goja.StackFrame) string {
	if name := frame.FuncName(); name != anonymous {
		return name
	}
	return ""
}

// normalize rewrites the frames that end goja's stack text, and leaves any other text alone.
func normalize(stack string) string {
	text, ok := strings.CutSuffix(stack, "\n")
	if !ok {
		return stack
	}
	lines := strings.Split(text, "\n")
	start := len(lines)
	for start > 1 && strings.HasPrefix(lines[start-1], "\tat ") {
		start--
	}
	kept := lines[:start:start]
	for _, line := range lines[start:] {
		if frame, visible := normalizeFrame(strings.TrimPrefix(line, "\tat ")); visible {
			kept = append(kept, "    at "+frame)
		}
	}
	return strings.Join(kept, "\n")
}

// normalizeFrame takes "name (file:1:2(34))" or "file:1:2(34)", where 34 is the program counter.
func normalizeFrame(frame string) (text string, visible bool) {
	if frame == "native" || strings.HasSuffix(frame, " (native)") {
		return "", false
	}
	counter := strings.LastIndexByte(frame, '(')
	if counter < 0 {
		return frame, true
	}
	text, place := frame[:counter], frame[:counter]
	if strings.HasSuffix(frame, "))") {
		_, place, _ = strings.Cut(text, " (")
		text += ")"
	}
	return text, !isMachinery(place)
}
