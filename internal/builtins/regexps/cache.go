package regexps

import (
	"context"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/regexp"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// Cache is what a Registry's runtimes share. Entries depend on their key alone, so none is ever stale. Errors are not kept.
type Cache struct {
	valid    *memo.Table[key, struct{}]
	compiled *memo.Table[key, *regexp.Regexp]
	stock    *memo.Table[key, *goja.Program]
}

// NewCache returns a Cache that draws on budget.
func NewCache(budget *memo.Budget) *Cache {
	return &Cache{memo.NewTable[key, struct{}](budget), memo.NewTable[key, *regexp.Regexp](budget), memo.NewTable[key, *goja.Program](budget)}
}

type key struct {
	source unistring.String
	flags  parse.Flags
}

func keyOf(source goja.String, flags parse.Flags) key {
	ascii, units := gojafields.Text(source)
	if units == nil {
		return key{unistring.String(ascii), flags}
	}
	return key{unistring.FromUtf16(append([]uint16{unistring.BOM}, units...)), flags}
}

func (k key) units() []uint16 {
	if units := k.source.AsUtf16(); units != nil {
		return units[1:]
	}
	return utf16.Encode([]rune(string(k.source)))
}

// matching drops the flags that do not change what matches where.
func (k key) matching() key {
	return key{k.source, k.flags &^ (parse.Global | parse.Sticky | parse.HasIndices)}
}

// owned lets go of a longer string that the source may be a part of.
func (k key) owned() key {
	if k.source.AsUtf16() == nil {
		k.source = unistring.String(strings.Clone(string(k.source)))
	}
	return k
}

func lookUp[V any](table *memo.Table[key, V], k key, compute func() (V, int64, error)) (V, error) {
	if value, ok := table.Get(k); ok {
		return value, nil
	}
	return table.Do(context.Background(), k.owned(), compute)
}

func (c *Cache) check(k key) error {
	_, err := lookUp(c.valid, k.matching(), func() (struct{}, int64, error) {
		return struct{}{}, int64(len(k.source)), parse.Check(k.units(), k.flags)
	})
	return err
}

func (c *Cache) compile(k key) (*regexp.Regexp, error) {
	return lookUp(c.compiled, k.matching(), func() (*regexp.Regexp, int64, error) {
		compiled, err := regexp.Compile(k.units(), k.flags)
		if err != nil {
			return nil, 0, err
		}
		return compiled, int64(len(k.source)) + compiled.Size(), nil
	})
}

// stockLiteral returns a program that evaluates to a regexp as goja compiles it.
func (c *Cache) stockLiteral(k key) (*goja.Program, error) {
	return lookUp(c.stock, k, func() (*goja.Program, int64, error) {
		const bytesPerSourceByte, overhead = 64, 2 << 10
		literal := &ast.RegExpLiteral{Idx: 1, Pattern: k.source.String(), Flags: k.flags.String()}
		program, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{&ast.ExpressionStatement{Expression: literal}}}, false)
		return program, int64(overhead + bytesPerSourceByte*len(k.source)), err
	})
}
