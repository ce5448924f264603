package manifest

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/cjs/cjs/internal/jsoncheck"
)

// value is valid JSON text, taken apart only as far as a lookup needs: some
// packages export thousands of subpaths. encoding/json would lose the order of
// conditions, which decides between them.
type value string

func (v value) isString() bool { return strings.HasPrefix(string(v), `"`) }
func (v value) isObject() bool { return strings.HasPrefix(string(v), "{") }
func (v value) isArray() bool  { return strings.HasPrefix(string(v), "[") }

// text returns the content of a string, and "" for other values.
func (v value) text() string {
	if !v.isString() {
		return ""
	}
	if !strings.Contains(string(v), `\`) {
		return string(v[1 : len(v)-1])
	}
	var text string
	_ = json.Unmarshal([]byte(v), &text) // it is a valid string
	return text
}

// items yields an array's elements, or an object's keys and values in turn.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		start, depth := 1, 0
		for i := 1; i < len(v); i++ {
			switch c := v[i]; {
			case c == '"':
				i = jsoncheck.StringEnd(string(v), i) - 1
			case c == '{' || c == '[':
				depth++
			case depth > 0 && (c == '}' || c == ']'):
				depth--
			case depth == 0 && (c == ',' || c == ':' || c == '}' || c == ']'):
				if item := strings.TrimSpace(string(v[start:i])); item != "" && !yield(value(item)) {
					return
				}
				start = i + 1
			}
		}
	}
}

// object is a JSON object as JavaScript sees it: a repeated key keeps its first place and its last value.
type object struct {
	keys   []string
	values map[string]value
}

func (v value) object() object {
	o := object{values: map[string]value{}}
	if !v.isObject() {
		return o
	}
	var key value
	for item := range v.items() {
		if key == "" {
			key = item
			continue
		}
		name := key.text()
		if _, seen := o.values[name]; !seen {
			o.keys = append(o.keys, name)
		}
		o.values[name], key = item, ""
	}
	return o
}
