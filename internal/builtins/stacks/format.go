package stacks

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

const framePrefix = "\n    at "

// format returns the value of a stack property.
func (t *Tracer) format(owner *goja.Object, stack *trace) goja.Value {
	sites := t.sitesOf(stack.frames)
	// A stack that the formatter itself reads gets the usual text.
	nested := t.formatting
	t.formatting = true
	defer func() { t.formatting = nested }()
	if class, formatter := t.customFormatter(); formatter != nil && !nested {
		return ecma.Invoke(formatter, class, owner, t.callSites(sites))
	}
	var text strings.Builder
	for _, s := range sites {
		text.WriteString(framePrefix + s.describe(true))
	}
	return t.heading(owner, stack.code).Concat(t.realm.String(text.String()))
}

func (t *Tracer) customFormatter() (*goja.Object, ecma.Call) {
	for _, class := range [...]*goja.Object{t.realm.Global("Error"), t.errorClass} {
		if class == nil {
			continue
		}
		if formatter, ok := class.Get("prepareStackTrace").(*goja.Object); ok && formatter != t.stockFormatter {
			if call := ecma.Callable(formatter); call != nil {
				return class, call
			}
		}
	}
	return nil, nil
}

// formatSites is the first value of Error.prepareStackTrace.
func (t *Tracer) formatSites(call goja.FunctionCall) goja.Value {
	text := ecma.Builder{Realm: t.realm}
	text.Add(t.heading(call.Argument(0).ToObject(t.realm.VM), ""))
	list := call.Argument(1).ToObject(t.realm.VM)
	for i := range ecma.ToLength(ecma.Get(list, "length")) {
		text.Add(t.realm.ASCII(framePrefix))
		element := ecma.GetIndex(list, i)
		if s, ok := t.siteOf(element); ok {
			text.Add(t.realm.String(s.describe(true)))
		} else {
			text.Add(t.realm.ToString(element))
		}
	}
	return text.String()
}

// The heading is written by a script, so that a getter which reads the stack again meets the limit on the depth of calls.
var headingFunction = ecma.Program(`(error, code) => {
	try {
		let { name = 'Error', message = '' } = error;
		name = ` + "`${name}`" + ` + (code && ' [' + code + ']');
		message = ` + "`${message}`" + `;
		return name && message ? name + ': ' + message : name || message;
	} catch {
		return '<error>';
	}
}`)

func (t *Tracer) heading(owner *goja.Object, code string) goja.String {
	if t.writeHeading == nil {
		t.writeHeading = ecma.Callable(t.realm.Evaluate(headingFunction()))
	}
	return t.realm.ToString(ecma.Invoke(t.writeHeading, goja.Undefined(), owner, t.realm.String(code)))
}

// Normalize rewrites a stack that goja wrote in V8's form, and leaves any other text alone.
func Normalize(stack string) string {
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
