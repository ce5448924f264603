package cjs

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// extensionHandler is an entry of require.extensions.
type extensionHandler func(m *Module, filename string) error

// longestExtension returns the longest ending of filename that has a handler. A leading dot starts none.
func longestExtension(filename string, handled func(extension string) bool) string {
	base := path.Base(filename)
	for i := 1; i < len(base); i++ {
		if base[i] == '.' && handled(base[i:]) {
			return base[i:]
		}
	}
	return ".js"
}

// format is how a source is to be read, under Node's names. The zero value leaves it to the syntax.
type format string

const (
	formatCommonJS format = "commonjs"
	formatModule   format = "module"
	formatJSON     format = "json"
)

// formatOf returns what a file's extension and its package declare.
func (l *Loader) formatOf(filename string) (format, error) {
	switch path.Ext(filename) {
	case ".cjs":
		return formatCommonJS, nil
	case ".mjs":
		return formatModule, nil
	case ".js":
		if !path.IsAbs(filename) {
			return "", nil
		}
		found, err := l.registry.scopeOf(l.Context(), l.facts, dirOf(filename))
		if l.recordOf(filename).scope = found; err != nil || found.manifest == nil {
			return "", err
		}
		return format(found.manifest.Type), nil
	}
	return "", nil
}

// loadJavaScript also takes every extension that has no handler.
func loadJavaScript(m *Module, filename string) error {
	declared, err := m.loader.formatOf(filename)
	if err != nil {
		return err
	}
	text, declared, err := m.loader.callLoadHooks(m, filename, declared)
	if err != nil {
		return err
	}
	if declared == formatJSON {
		return m.parseJSON(text, filename)
	}
	return m.callCompile(text, filename, declared)
}

func loadJSON(m *Module, filename string) error {
	text, declared, err := m.loader.callLoadHooks(m, filename, formatJSON)
	if err != nil {
		return err
	}
	if declared != formatJSON {
		return m.callCompile(text, filename, declared)
	}
	return m.parseJSON(text, filename)
}

func (m *Module) parseJSON(text, filename string) error {
	l := m.loader
	if _, err := l.compile(programKey{filename, text, formatJSON}, l.isFileContent(text, filename)); err != nil {
		return err
	}
	value, err := l.intrinsics.parseJSON(goja.Undefined(), l.vm.ToValue(text))
	if err == nil {
		m.SetExports(value)
	}
	return err
}

func refuseAddon(m *Module, filename string) error {
	if err := m.loader.admit(m, filename); err != nil {
		return err
	}
	return fault.New(fault.Error, "ERR_DLOPEN_FAILED", "Cannot load %s: it is a native addon, machine code that runs only inside Node", filename).
		Hinting(`Use the package's pure JavaScript build, or supply the addon in Go with cjs.WithExtension(".node", ...).`)
}

func refuseESModule(filename string) error {
	reason := `its package.json says "type": "module"`
	if strings.HasSuffix(filename, ".mjs") {
		reason = "it ends in .mjs"
	}
	return fault.New(fault.Error, "ERR_REQUIRE_ESM", "require() of ES Module %s not supported: %s", filename, reason).Hinting(esmHint)
}
