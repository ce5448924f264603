// Package ucd holds the part of the Unicode Character Database, version 17, that regular expressions need.
// The data is under the licence in LICENSE. A table is decoded when it is first used.
package ucd

import (
	"compress/flate"
	_ "embed"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/cjs/cjs/internal/regexp/runeset"
)

//go:generate go run ./generate

//go:embed tables.bin
var deflated string

// tables returns a run of records. The generator describes their format.
func tables() string {
	var text strings.Builder
	if _, err := io.Copy(&text, flate.NewReader(strings.NewReader(deflated))); err != nil {
		panic(err) // the file is part of the program
	}
	return text.String()
}

// The kinds of record.
const (
	kindBinary     = 'b'
	kindCategory   = 'g'
	kindScript     = 's'
	kindExtensions = 'x'
	kindStrings    = 'q'
	kindCase       = 'c'
)

// Property is the characters, and perhaps strings, that \p{…} stands for. Its results must not be changed.
type Property struct {
	kind    byte
	encoded reader
	once    sync.Once
	set     runeset.Set
	strings [][]rune
}

type key struct {
	kind byte
	name string
}

var directory = sync.OnceValue(func() map[key]*Property {
	properties := make(map[key]*Property, 1024)
	for r := reader(tables()); r != ""; {
		header := r.text()
		property := &Property{kind: header[0], encoded: reader(r.text())}
		for name := range strings.SplitSeq(header[1:], " ") {
			properties[key{property.kind, name}] = property
		}
	}
	return properties
})

// Lookup finds \p{name=value}, or \p{value} if name is empty, without decoding it.
// It returns nil if JavaScript has no such property.
func Lookup(name, value string) *Property {
	var kinds []byte
	switch name {
	case "":
		kinds = []byte{kindCategory, kindBinary, kindStrings}
	case "General_Category", "gc":
		kinds = []byte{kindCategory}
	case "Script", "sc":
		kinds = []byte{kindScript}
	case "Script_Extensions", "scx":
		kinds = []byte{kindExtensions}
	}
	for _, kind := range kinds {
		if property := directory()[key{kind, value}]; property != nil {
			return property
		}
	}
	return nil
}

// OfStrings reports whether this is a property of strings, which only the v flag allows.
func (p *Property) OfStrings() bool { return p.kind == kindStrings }

// Set returns the members of one character.
func (p *Property) Set() runeset.Set {
	p.once.Do(p.decode)
	return p.set
}

// Strings returns the longer members, sorted.
func (p *Property) Strings() [][]rune {
	p.once.Do(p.decode)
	return p.strings
}

func (p *Property) decode() {
	r := p.encoded
	p.set = make(runeset.Set, r.number())
	var last rune
	for i := range p.set {
		lo := last + r.number()
		last = lo + r.number()
		p.set[i] = runeset.Range{Lo: lo, Hi: last}
	}
	if !p.OfStrings() {
		return
	}
	alphabet := make([]rune, r.number())
	last = 0
	for i := range alphabet {
		last += r.number()
		alphabet[i] = last
	}
	var text []rune
	for r != "" {
		text = text[:r.number()]
		for range r.number() {
			text = append(text, alphabet[r.number()])
		}
		p.strings = append(p.strings, slices.Clone(text))
	}
}

// reader is the part of a table that is still to be read.
type reader string

func (r *reader) number() (value rune) {
	for shift := 0; ; shift += 7 {
		b := (*r)[0]
		*r = (*r)[1:]
		if value |= rune(b&0x7F) << shift; b < 0x80 {
			return value
		}
	}
}

func (r *reader) text() string {
	length := r.number()
	text := (*r)[:length]
	*r = (*r)[length:]
	return string(text)
}
