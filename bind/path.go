package bind

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

const (
	// maxCopy bounds a copy, which sparse arrays and shared parts can make far larger than its original.
	maxCopy     = 1 << 30
	elementCost = 64 // the least that an element or a property counts for
	pollEvery   = 1 << 18
	shownLevels = 32
	shownLength = 80
)

// A level is a container that is being converted, and the place within it.
type level struct {
	identity
	key   string
	index int // or one of the constants below
}

const (
	atKey = -1 - iota
	atContainer
)

// An identity tells containers apart. The zero identity is for a value that cannot hold itself.
type identity struct {
	address unsafe.Pointer
	typ     reflect.Type // a struct shares its address with its first field
	length  int          // and a slice with its shorter selves
}

func identityOf(v reflect.Value) identity {
	switch v.Kind() {
	case reflect.Slice:
		return identity{v.UnsafePointer(), v.Type(), v.Len()}
	case reflect.Pointer, reflect.Map:
		return identity{address: v.UnsafePointer(), typ: v.Type()}
	default:
		return identity{}
	}
}

// enter goes into a container. If it succeeds, defer leave.
func (c *conversion) enter(id identity) error {
	if c.nesting == nil {
		c.nesting, c.path = ecma.State[ecma.Nesting](c.realm), make([]level, 0, 4)
	}
	if id.address != nil {
		for i := range c.path {
			if c.path[i].address == id.address && c.path[i].identity == id {
				return c.errorf("the value holds itself")
			}
		}
	}
	if c.nesting.Depth >= ecma.MaxNesting {
		return c.failure(fault.RangeError, fault.CodeLimit, fmt.Errorf("the value is over %d levels deep", ecma.MaxNesting))
	}
	c.nesting.Depth++
	c.path = append(c.path, level{identity: id, index: atContainer})
	return nil
}

// enterObject is enter for a script's object that is to become a t.
func (c *conversion) enterObject(o *goja.Object, t reflect.Type) error {
	return c.enter(identity{address: reflect.ValueOf(o).UnsafePointer(), typ: t})
}

func (c *conversion) leave() {
	c.nesting.Depth--
	c.path = c.path[:len(c.path)-1]
}

func (c *conversion) moveToKey(key string) {
	top := &c.path[len(c.path)-1]
	top.key, top.index = key, atKey
}

func (c *conversion) moveToIndex(index int) { c.path[len(c.path)-1].index = index }

// spend counts bytes of the copy, and now and then heeds the context.
func (c *conversion) spend(bytes int64) error {
	before := c.spent
	if c.spent += bytes; c.spent > maxCopy {
		return c.failure(fault.RangeError, fault.CodeLimit, errors.New("the value is too large to copy"))
	}
	if before/pollEvery != c.spent/pollEvery && !c.unguarded {
		c.realm.Poll()
	}
	return nil
}

// spendElements is spend for so many elements of a size.
func (c *conversion) spendElements(count int64, size uintptr) error {
	return c.spend(min(count, maxCopy) * int64(min(max(size, elementCost), maxCopy)))
}

// where writes the path as a script would.
func (c *conversion) where() string {
	var steps []string
	for _, l := range c.path {
		switch {
		case l.index >= 0:
			steps = append(steps, "["+strconv.Itoa(l.index)+"]")
		case l.index == atContainer:
		case isPlainKey(l.key):
			steps = append(steps, "."+l.key)
		default:
			steps = append(steps, "["+quoteBriefly(l.key)+"]")
		}
	}
	if len(steps) > shownLevels {
		steps = append(steps[:shownLevels], "...")
	}
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

func isPlainKey(key string) bool {
	for i, r := range key {
		if !unicode.IsLetter(r) && r != '_' && r != '$' && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return key != "" && len(key) <= shownLength
}

func quoteBriefly(text string) string { return strconv.Quote(briefly(text)) }

func briefly(text string) string {
	if len(text) > shownLength {
		return strings.ToValidUTF8(text[:shownLength], "") + "..."
	}
	return text
}
