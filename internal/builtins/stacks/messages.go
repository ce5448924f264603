package stacks

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// reword returns V8's words for a message of goja's, or "" unless the failing instruction and its source leave no doubt.
func (t *Tracer) reword(message string) string {
	if strings.HasPrefix(message, "Could not convert &{") && strings.HasSuffix(message, " to primitive") { // around a dump of Go's struct
		return "Cannot convert object to primitive value"
	}
	step, ok := gojafields.CurrentStep(t.realm.VM)
	if !ok {
		return ""
	}
	has := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	notObject, nullish := has("Value is not an object: "), message == "Cannot convert undefined or null to object"
	instruction, property, count := step.Instruction(0)
	text, offset := step.Source()
	switch instruction = strings.TrimPrefix(instruction, "_"); {
	case has("Cannot read property '"):
		return badAccess(step, instruction, property)
	case nullish && strings.HasPrefix(instruction, "set"):
		return badAccess(step, instruction, property)
	case (notObject || has("Object has no member '") || has("Not a function: ")) && strings.HasPrefix(instruction, "call"):
		if callee, _ := chainBefore(strings.TrimSuffix(text[:offset], "?.")); callee != "" && strings.HasPrefix(text[offset:], "(") {
			return callee + " is not a function"
		}
	case (notObject || message == "Value is not a constructor") && instruction == "new":
		if _, ok := goja.AssertConstructor(step.Operand(count)); !ok {
			return notConstructor(text[offset:])
		}
	case (nullish || message == "object is not iterable") && (strings.HasPrefix(instruction, "iterate") || instruction == "pushArraySpread"):
		return notIterable(text, offset)
	case message == "Value is not object coercible" && instruction == "checkObjectCoercible":
		return notDestructurable(step)
	case message == "Cannot access a variable before initialization" && strings.HasPrefix(instruction, "load"):
		if name := text[offset:wordEnd(text, offset)]; name != "" && name != "this" && name != "super" && !isKeyword(name) {
			return "Cannot access '" + name + "' before initialization"
		}
	}
	return ""
}

func badAccess(step gojafields.Step, instruction, property string) string {
	depth, verb, action := 0, "read", "reading"
	if strings.HasPrefix(instruction, "set") {
		depth, verb, action = 1, "set", "setting"
	}
	detail := " (" + action + " '" + property + "')"
	switch instruction {
	case "getProp", "getPropCallee", "setProp", "setPropP", "setPropStrict", "setPropStrictP":
	case "getElem", "getElemCallee", "getKey", "setElem", "setElemP", "setElemStrict", "setElemStrictP":
		key := step.Operand(depth)
		if _, isObject := key.(*goja.Object); isObject || key == nil {
			return ""
		}
		if base := step.Operand(1); key == goja.Value(goja.SymIterator) && verb == "read" && ecma.IsNullish(base) {
			return strings.Replace(base.String(), "null", "object null", 1) + " is not iterable (cannot read property Symbol(Symbol.iterator))"
		}
		depth, detail = depth+1, " ("+action+" '"+ecma.Describe(key)+"')"
	default:
		return ""
	}
	if base := step.Operand(depth); ecma.IsNullish(base) {
		return "Cannot " + verb + " properties of " + base.String() + detail
	}
	return ""
}

func notConstructor(text string) string {
	text, ok := strings.CutPrefix(text, "new ")
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r == '.' || isWordPart(r) })
	if name := text[:len(text)-len(rest)]; ok && name != "" && (rest == "" || strings.ContainsAny(rest[:1], "(;,)")) {
		return name + " is not a constructor"
	}
	return ""
}

func notIterable(text string, offset int) string {
	chain, before, _ := chainAround(text, offset)
	if chain != "" && !strings.HasSuffix(chain, ")") && (strings.HasSuffix(before, " of") || strings.HasSuffix(before, "[...")) {
		return chain + " is not iterable"
	}
	return ""
}

func notDestructurable(step gojafields.Step) string {
	chain, before, _ := chainAround(step.Source())
	pattern, assigned := strings.CutSuffix(before, "=")
	if pattern = trimBack(pattern); !assigned || !strings.HasSuffix(pattern, "}") || opener(pattern) < 0 {
		return ""
	}
	inside := strings.TrimLeft(pattern[opener(pattern)+1:], spaces)
	first := inside[:wordEnd(inside, 0)]
	// The position is that of the last expression to have one, so the pattern must be the one that is about to be read.
	for ahead := range 5 {
		if instruction, property, _ := step.Instruction(ahead); instruction == "getProp" && property != first {
			break
		} else if instruction == "getProp" || instruction == "_toPropertyKey" && strings.HasPrefix(inside[len(first):], ":") {
			if strings.HasPrefix(strings.TrimLeft(inside[len(first):], spaces), "=") {
				return "Cannot read properties of " + step.Operand(0).String() + " (reading '" + first + "')"
			}
			return "Cannot destructure property '" + first + "' of '" + chain + "' as it is " + step.Operand(0).String() + "."
		}
	}
	return ""
}
