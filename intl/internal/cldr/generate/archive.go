package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/gofrs/flock"
	"github.com/klauspost/compress/zstd"

	"github.com/cjs/cjs/intl/internal/cldr"
)

type table struct {
	name    string
	records func(*source) map[string]record
}

type record struct {
	text []byte
	base string
}

// perLocale fills a table with a record for each locale.
func perLocale[T any](into *cldr.Table[T], build func(s *source, locale string) T) table {
	return table{into.Name, func(s *source) map[string]record {
		records := map[string]record{}
		for _, locale := range s.locales {
			records[locale] = record{must(json.Marshal(build(s, locale))), s.nearest(locale)}
		}
		return records
	}}
}

// global fills a table with the one record [cldr.Global].
func global[T any](into *cldr.Table[T], build func(s *source) T) table {
	return table{into.Name, func(s *source) map[string]record {
		return map[string]record{cldr.Global: {text: must(json.Marshal(build(s)))}}
	}}
}

func encode(records map[string]record) []byte {
	index, packed := map[string]cldr.Place{}, []byte(nil)
	for _, name := range slices.Sorted(maps.Keys(records)) {
		r := records[name]
		place, base := cldr.Place{Base: r.base}, records[r.base].text
		if !bytes.Equal(r.text, base) {
			place.Offset, packed = len(packed), append(packed, compress(r.text, base)...)
			place.Size = len(packed) - place.Offset
		}
		index[name] = place
	}
	header := must(json.Marshal(index))
	return slices.Concat(binary.AppendUvarint(nil, uint64(len(header))), header, packed)
}

func compress(text, base []byte) []byte {
	options := []zstd.EOption{zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1 << 20)}
	if base != nil {
		options = append(options, zstd.WithEncoderDictRaw(1, base))
	}
	return must(zstd.NewWriter(nil, options...)).EncodeAll(text, nil)
}

func writeArchive(filename string, entries map[string][]byte, keepOthers bool) error {
	// Tables can be written side by side, each by its own run.
	lock := flock.New(".", flock.SetFlag(os.O_RDONLY))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if keepOthers {
		old := must(os.ReadFile(filename))
		archive := must(zip.NewReader(bytes.NewReader(old), int64(len(old))))
		for _, file := range archive.File {
			if entries[file.Name] == nil {
				entries[file.Name] = must(fs.ReadFile(archive, file.Name))
			}
		}
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})).Write(entries[name]))
	}
	if err := errors.Join(archive.Close(), os.WriteFile(filename+".new", content.Bytes(), 0o644)); err != nil {
		return err
	}
	return os.Rename(filename+".new", filename)
}
