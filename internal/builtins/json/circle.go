package json

import (
	"strconv"

	"github.com/dop251/goja"
)

// describeCircle is V8's message, which shows the first three objects and the last.
func describeCircle(circle []link, closing key) string {
	message := "Converting circular structure to JSON\n    --> starting at " + describeObject(circle[0].object)
	for i, link := range circle {
		switch {
		case i == 0:
		case i <= 2 || i == len(circle)-1:
			message += "\n    |     " + describeKey(link.key) + " -> " + describeObject(link.object)
		case i == 3:
			message += "\n    |     ..."
		}
	}
	return message + "\n    --- " + describeKey(closing) + " closes the circle"
}

func describeKey(k key) string {
	switch {
	case k.index >= 0:
		return "index " + strconv.FormatInt(k.index, 10)
	case k.name == "":
		return "<anonymous>"
	}
	return "property '" + k.name.String() + "'"
}

func describeObject(object *goja.Object) string {
	name := "Object"
	if constructor, ok := object.Get("constructor").(*goja.Object); ok {
		if own, ok := constructor.Get("name").(goja.String); ok && own.Length() > 0 {
			name = own.String()
		}
	}
	return "object with constructor '" + name + "'"
}
