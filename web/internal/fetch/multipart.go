package fetch

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// A field is one entry of a form.
type field struct {
	name, filename, mediaType string
	isFile                    bool
	content                   []byte
}

// parseMultipart(bytes, boundary) returns [name, ArrayBuffer] for each text, and [name, ArrayBuffer, filename, type] for each file.
func (b binder) parseMultipart(call goja.FunctionCall) goja.Value {
	form, boundary := b.Bytes(call.Argument(0)), call.Argument(1).String()
	// mime/multipart takes a form that stops among a part's headers for a whole one.
	if !bytes.Contains(form, []byte("--"+boundary+"--")) {
		b.Throw(fault.TypeError, "", "the form has no closing boundary")
	}
	reader := multipart.NewReader(bytes.NewReader(form), boundary)
	var entries []any
	for {
		b.StopIfCancelled()
		f, err := readField(reader)
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a form that was cut short.
			return b.VM.NewArray(entries...)
		}
		if err != nil {
			b.Throw(fault.TypeError, "", "%v", err)
		}
		entry := []any{f.name, b.ArrayBuffer(f.content)}
		if f.isFile {
			entry = append(entry, f.filename, f.mediaType)
		}
		entries = append(entries, b.VM.NewArray(entry...))
	}
}

func readField(reader *multipart.Reader) (field, error) {
	part, err := reader.NextRawPart()
	if err != nil {
		return field{}, err
	}
	// Browsers leave a backslash as it is, and other clients escape quotes with one.
	disposition := part.Header.Get("Content-Disposition")
	kind, params, err := mime.ParseMediaType(strings.ReplaceAll(disposition, `\`, `\\`))
	if err != nil {
		kind, params, err = mime.ParseMediaType(disposition)
	}
	name, isNamed := params["name"]
	if err != nil || kind != "form-data" || !isNamed {
		return field{}, errors.New("a part has no Content-Disposition of form-data with a name")
	}
	var content io.Reader = part
	if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
		content = base64.NewDecoder(base64.StdEncoding, part)
	}
	filename, isFile := params["filename"]
	f := field{name: unescapeName(name), filename: unescapeName(filename), isFile: isFile}
	f.mediaType = cmp.Or(part.Header.Get("Content-Type"), "text/plain")
	f.content, err = io.ReadAll(content)
	return f, err
}

func unescapeName(name string) string {
	if !strings.Contains(name, "%") {
		return name
	}
	return strings.NewReplacer("%0A", "\n", "%0a", "\n", "%0D", "\r", "%0d", "\r", "%22", `"`).Replace(name)
}
