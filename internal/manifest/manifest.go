// Package manifest reads package.json files and matches their "exports" and "imports".
// It touches no filesystem.
package manifest

import (
	"path"
	"strings"
	"sync"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsoncheck"
)

// Manifest is what resolution needs of a package.json. It is immutable.
type Manifest struct {
	Filename string

	Name    string
	Version string
	Main    string
	HasMain bool   // even an empty one
	Type    string // "commonjs", "module" or ""

	exports, imports func() (object, error) // nil if absent
}

// Parse reads the text of a package.json.
func Parse(filename, text string, maxDepth int) (*Manifest, error) {
	m := &Manifest{Filename: filename}
	if failure := jsoncheck.Check(filename, text, maxDepth); failure != nil {
		if failure.Code != "" {
			return nil, failure
		}
		invalid := m.invalid(failure.Message).At(failure.Place)
		invalid.Hint = failure.Hint
		return nil, invalid
	}
	root := value(strings.TrimSpace(text))
	if !root.isObject() {
		return nil, m.invalid("it must hold an object")
	}
	fields := root.object().values
	for _, name := range [...]string{"name", "type"} {
		if field, ok := fields[name]; ok && !field.isString() {
			return nil, m.invalid(`"` + name + `" must be a string`)
		}
	}
	m.Name, m.Version, m.Main = fields["name"].text(), fields["version"].text(), fields["main"].text()
	m.HasMain = fields["main"].isString()
	if kind := fields["type"].text(); kind == "commonjs" || kind == "module" {
		m.Type = kind
	}
	if exports := fields["exports"]; exports.isString() || exports.isObject() || exports.isArray() {
		m.exports = sync.OnceValues(func() (object, error) { return subpaths(exports) })
	}
	if imports := fields["imports"]; imports.isString() || imports.isObject() || imports.isArray() {
		m.imports = sync.OnceValues(func() (object, error) { return imports.object(), nil })
	}
	return m, nil
}

// Dir is the package's folder.
func (m *Manifest) Dir() string { return path.Dir(m.Filename) }

// HasExports reports whether there is a manifest, and it has "exports".
func (m *Manifest) HasExports() bool { return m != nil && m.exports != nil }

// HasImports reports whether there is a manifest, and it has "imports".
func (m *Manifest) HasImports() bool { return m != nil && m.imports != nil }

func (m *Manifest) invalid(reason string) *fault.Fault {
	return fault.New(fault.Error, fault.CodeInvalidConfig, "Invalid package config %s: %s", m.Filename, reason)
}
