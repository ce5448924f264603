// Package cldr holds the locale data, which comes from Unicode's CLDR under the licence beside it.
//
// data.bin is a zip archive with one entry for each [Table]. An entry is the length of an index as a varint, that index
// as JSON, and the records. A record is JSON, compressed by Zstandard with another record, usually its parent locale's,
// as the dictionary. So a locale costs only what sets it apart.
package cldr

import (
	"archive/zip"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

//go:generate go run ./generate

//go:embed data.bin
var data string

// Global names the record of a table that does not vary by locale.
const Global = "global"

// A Place says where a record lies. One of no size is the same as its base.
type Place struct {
	Offset int    `json:"o,omitempty"`
	Size   int    `json:"s,omitempty"`
	Base   string `json:"b,omitempty"`
}

// A Table has records of one type, by locale. Each is decoded on first use, once for all runtimes, and must not be changed.
type Table[T any] struct {
	// Name is that of the table's entry in data.bin.
	Name string

	open    sync.Once
	index   map[string]Place
	records string
	decoded sync.Map // of func() *T
}

// Get returns a record, or nil if there is none of that name.
func (t *Table[T]) Get(name string) *T {
	decode, ok := t.decoded.Load(name)
	if !ok {
		if !t.Has(name) {
			return nil
		}
		decode, _ = t.decoded.LoadOrStore(name, sync.OnceValue(func() *T { return t.decode(name) }))
	}
	return decode.(func() *T)()
}

// Has reports whether there is a record of that name.
func (t *Table[T]) Has(name string) bool {
	t.open.Do(t.readIndex)
	_, ok := t.index[name]
	return ok
}

// Names lists the records in order.
func (t *Table[T]) Names() []string {
	t.open.Do(t.readIndex)
	return slices.Sorted(maps.Keys(t.index))
}

func (t *Table[T]) decode(name string) *T {
	place := t.index[name]
	if place.Size == 0 {
		return t.Get(place.Base)
	}
	record := new(T)
	t.check(json.Unmarshal(t.text(name), record))
	return record
}

func (t *Table[T]) text(name string) []byte {
	place, options := t.index[name], []zstd.DOption{zstd.WithDecoderConcurrency(1)}
	if place.Base != "" {
		base := t.text(place.Base)
		if place.Size == 0 {
			return base
		}
		options = append(options, zstd.WithDecoderDictRaw(1, base))
	}
	decoder, err := zstd.NewReader(nil, options...)
	t.check(err)
	defer decoder.Close()
	text, err := decoder.DecodeAll([]byte(t.records[place.Offset:][:place.Size]), nil)
	t.check(err)
	return text
}

func (t *Table[T]) readIndex() {
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	t.check(err)
	at := slices.IndexFunc(archive.File, func(file *zip.File) bool { return file.Name == t.Name })
	if at < 0 {
		t.check(zip.ErrFormat)
	}
	start, err := archive.File[at].DataOffset()
	t.check(err)
	size, width := binary.Uvarint([]byte(data[start:][:binary.MaxVarintLen32]))
	entry := data[int(start)+width:]
	t.check(json.Unmarshal([]byte(entry[:size]), &t.index))
	t.records = entry[size:]
}

// check panics, since only a data.bin that does not match the source can fail.
func (t *Table[T]) check(err error) {
	if err != nil {
		panic(fmt.Errorf("cldr: reading the table %s, which go generate writes: %w", t.Name, err))
	}
}
