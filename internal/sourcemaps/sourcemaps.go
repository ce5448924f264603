package sourcemaps

import (
	"encoding/base64"
	"net/url"
	"path"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
)

// Map is a parsed source map. It is immutable.
type Map struct {
	consumer *sourcemap.Consumer
	dir      string // that its sources are relative to
}

// Reference returns the URL in a file's last sourceMappingURL comment, or "".
func Reference(text string) string {
	const marker = "# sourceMappingURL="
	i := strings.LastIndex(text, marker)
	if i < 2 || text[i-2:i] != "//" && text[i-2:i] != "/*" {
		return ""
	}
	line, _, _ := strings.Cut(text[i+len(marker):], "\n")
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line), "*/"))
}

// Inline returns the content of a data: URL.
func Inline(reference string) (text string, ok bool) {
	header, body, ok := strings.Cut(reference, ",")
	if !ok || fileurl.Scheme(header) != "data" {
		return "", false
	}
	if strings.HasSuffix(header, ";base64") {
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(body, "="))
		return string(decoded), err == nil
	}
	text, err := url.PathUnescape(body)
	return text, err == nil
}

// Locate returns the path that a reference names from dir, or "" if it names no file.
func Locate(dir, reference string) string {
	switch fileurl.Scheme(reference) {
	case "file":
		reference = reference[len("file:"):]
	case "":
	default:
		return ""
	}
	name, _, _ := fileurl.Resolve(dir, reference)
	return name
}

// Parse returns nil for a broken map.
func Parse(text, dir string) (parsed *Map) {
	// The library trusts its input, and panics on some.
	defer func() { _ = recover() }()
	consumer, err := sourcemap.Parse("", []byte(text))
	if err != nil {
		return nil
	}
	return &Map{consumer: consumer, dir: dir}
}

// Origin returns the place that an offset in the generated text came from.
// read returns the text of a source that the map does not hold, or "".
func (m *Map) Origin(generated string, offset int, read func(filename string) string) (place fault.Place, ok bool) {
	defer func() { _ = recover() }()
	name, _, line, column, found := m.consumer.Source(NewLines(generated).Position(offset))
	if !found || name == "" || line < 1 || column < 0 {
		return place, false
	}
	text := m.consumer.SourceContent(name)
	if filename := Locate(m.dir, name); path.IsAbs(filename) {
		if name = filename; text == "" {
			text = read(filename)
		}
	}
	if text == "" {
		return fault.Place{File: name, Line: line, Column: column + 1}, true
	}
	return fault.PlaceOf(name, text, NewLines(text).Offset(line, column)), true
}

// SourceURL returns the URL of one of the sources of a map in dir.
func SourceURL(dir, source string) string {
	if path.IsAbs(source) {
		return fileurl.FromPath(source)
	}
	if fileurl.Scheme(source) == "" {
		if name, suffix, err := fileurl.Resolve(dir, source); err == nil {
			return fileurl.FromPath(name) + suffix
		}
	}
	if parsed, err := url.Parse(source); err == nil && parsed.Scheme != "" && parsed.Opaque == "" {
		return parsed.ResolveReference(parsed).String() // without its dot segments
	}
	return source
}
