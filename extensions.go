package cjs

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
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

// extensionOf returns the key of a file's handler, before any script has changed require.extensions.
func (r *Registry) extensionOf(filename string) string {
	return longestExtension(filename, func(extension string) bool { return r.handlers[extension] != nil })
}

// formatOf returns what a file's extension and its package declare, and the package if that was asked.
func (r *Registry) formatOf(ctx context.Context, known *facts, filename string) (seam.Format, *scope, error) {
	extension := path.Ext(filename)
	typed := r.engine != nil && (extension == ".ts" || extension == ".cts" || extension == ".mts") || r.bundler() && (extension == ".tsx" || extension == ".jsx")
	var declared seam.Format
	var within *scope
	switch {
	case extension == ".cjs", typed && extension == ".cts":
		declared = seam.CommonJS
	case extension == ".mjs", typed && extension == ".mts":
		declared = seam.ESModule
	case (extension == ".js" || typed) && path.IsAbs(filename):
		var err error
		if within, err = r.scopeOf(ctx, known, dirOf(filename)); err != nil {
			return "", within, err
		}
		if within.manifest != nil {
			declared = seam.Format(within.manifest.Type)
		}
	}
	if typed {
		declared = declared.Typed()
	}
	return declared, within, nil
}

func (l *Loader) formatOf(filename string) (seam.Format, error) {
	declared, within, err := l.registry.formatOf(l.Context(), l.facts, filename)
	l.recordOf(filename).scope = within
	return declared, err
}

// isImporting reports whether filename's source and format are already settled, as by import.
func (l *Loader) isImporting(filename string) bool {
	return l.imported != nil && l.imported.Filename == filename
}

// loadJavaScript also takes every extension that has no handler.
func loadJavaScript(m *Module, filename string) error {
	if l := m.loader; l.linker != nil && l.linker.Has(l.urlOf(filename)) {
		if err := l.admit(m, filename); err != nil {
			return err
		}
		return m.runESModule(filename, nil)
	}
	declared, err := m.loader.formatOf(filename)
	if err != nil {
		return err
	}
	imported := m.loader.isImporting(filename)
	text, declared, err := m.loader.callLoadHooks(m, filename, declared)
	if err != nil {
		return err
	}
	if imported && declared == seam.JSON {
		return m.parseJSON(text, filename)
	}
	return m.callCompile(text, filename, declared)
}

func loadJSON(m *Module, filename string) error {
	imported := m.loader.isImporting(filename)
	text, declared, err := m.loader.callLoadHooks(m, filename, seam.JSON)
	if err != nil {
		return err
	}
	if imported && declared != seam.JSON {
		return m.callCompile(text, filename, declared)
	}
	return m.parseJSON(text, filename)
}

func (m *Module) parseJSON(text, filename string) error {
	l := m.loader
	compiled, err := l.compile(seam.Source{Filename: filename, Text: text, Format: seam.JSON}, l.isFileContent(text, filename))
	if err != nil {
		return err
	}
	var value goja.Value
	if compiled.Literal != nil {
		value, err = l.vm.RunProgram(compiled.Literal)
	} else {
		value, err = l.intrinsics.parseJSON(goja.Undefined(), l.vm.ToValue(text))
	}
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

// isHostType reports whether one of the host's handlers loads a file.
func (r *Registry) isHostType(filename string) bool {
	return slices.Contains(r.hostExtensions, r.extensionOf(filename))
}
