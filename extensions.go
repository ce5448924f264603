package cjs

import (
	"context"
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/seam"
)

// fileType is what an extension says about a file.
type fileType struct {
	extension string
	// format is "" where the package's "type" decides, or failing that the syntax.
	format     seam.Format
	typeScript bool
	// handle is its entry in require.extensions, which also lets a request leave the extension out.
	// A file whose type has none goes to that of ".js".
	handle func(m *Module, filename string) error
	byHost bool // handle is from WithExtension
}

// fileTypes are in the order that extensions are tried.
type fileTypes []fileType

// builtinFileTypes are for any Registry. engine is nil without esm.Support.
func builtinFileTypes(engine seam.Engine) fileTypes {
	types := fileTypes{
		{extension: ".js", handle: loadJavaScript},
		{extension: ".json", format: seam.JSON, handle: loadJSON},
		{extension: ".node", format: seam.Custom, handle: refuseAddon},
		{extension: ".cjs", format: seam.CommonJS},
		{extension: ".mjs", format: seam.ESModule},
		{extension: ""}, // as a command in bin/ may have
	}
	if engine != nil {
		types = append(types,
			fileType{extension: ".cts", format: seam.CommonJS, typeScript: true},
			fileType{extension: ".mts", format: seam.ESModule, typeScript: true},
			fileType{extension: ".ts", typeScript: true})
	}
	if engine != nil && engine.Bundler() {
		types.find(".ts").handle = loadJavaScript
		types = append(types,
			fileType{extension: ".tsx", typeScript: true, handle: loadJavaScript},
			fileType{extension: ".jsx", typeScript: true, handle: loadJavaScript})
	}
	return types
}

// loadJavaScript also takes every extension that has no handler.
func loadJavaScript(m *Module, filename string) error {
	l := m.loader
	if l.esm.has(filename) {
		if err := m.admit(filename); err != nil {
			return err
		}
		return m.runESModule(filename, nil)
	}
	declared, err := l.formatOf(filename)
	if err != nil {
		return err
	}
	source, supplied, err := m.read(filename, declared)
	if err != nil {
		return err
	}
	m.load.format = source.Format
	if source.Format == seam.JSON {
		if supplied {
			return m.exportJSON(source)
		}
		m.load.format = "" // a hook's word: for require, only the extension makes a file JSON
	}
	_, err = m.Compile(source.Text, filename)
	return err
}

func loadJSON(m *Module, filename string) error {
	source, supplied, err := m.read(filename, seam.JSON)
	if err != nil {
		return err
	}
	if supplied && source.Format != seam.JSON {
		m.load.format = source.Format
		_, err = m.Compile(source.Text, filename)
		return err
	}
	return m.exportJSON(source)
}

func (m *Module) exportJSON(source seam.Source) error {
	value, err := m.loader.parseJSON(source)
	if err == nil {
		m.SetExports(value)
	}
	return err
}

func (l *Loader) parseJSON(source seam.Source) (goja.Value, error) {
	source.Format = seam.JSON
	compiled, err := l.compile(source, false)
	switch {
	case err != nil:
		return nil, err
	case compiled.Literal != nil:
		return l.vm.RunProgram(compiled.Literal)
	}
	return l.intrinsics.parseJSON(goja.Undefined(), l.vm.ToValue(source.Text))
}

func refuseAddon(m *Module, filename string) error {
	if err := m.admit(filename); err != nil {
		return err
	}
	return fault.New(fault.Error, "ERR_DLOPEN_FAILED", "Cannot load %s: it is a native addon, machine code that runs only inside Node", filename).
		Hinting(`Use the package's pure JavaScript build, or supply the addon in Go with cjs.WithExtension(".node", ...).`)
}

// withHost returns the table with one of the host's handlers in it.
func (t fileTypes) withHost(extension string, load func(*Module) error) fileTypes {
	added := fileType{extension: extension, format: seam.Custom}
	if known := t.find(extension); known != nil {
		added = *known
	}
	added.byHost, added.handle = true, func(m *Module, filename string) error {
		if err := m.admit(filename); err != nil {
			return err
		}
		return m.callHost(load)
	}
	// It keeps the place of a handler that it replaces. A new one comes after the host's others, and before a bundler's.
	var table fileTypes
	placed := false
	for _, other := range t {
		replaces := other.extension == extension && other.handle != nil && (other.byHost || !other.typeScript)
		if !placed && (replaces || other.handle == nil) {
			table, placed = append(table, added), true
		}
		if other.extension != extension {
			table = append(table, other)
		}
	}
	return table
}

// find returns nil for an unknown extension.
func (t fileTypes) find(extension string) *fileType {
	for i := range t {
		if t[i].extension == extension {
			return &t[i]
		}
	}
	return nil
}

// typeOf goes by a file's last extension. A leading dot starts none.
func (t fileTypes) typeOf(filename string) *fileType {
	return t.find(path.Ext(path.Base(filename)[1:]))
}

// handlerOf goes by the longest extension that has a handler.
func (t fileTypes) handlerOf(filename string) *fileType {
	return t.find(files.LongestExtension(filename, func(extension string) bool {
		known := t.find(extension)
		return known != nil && known.handle != nil
	}))
}

func (t fileTypes) handledExtensions() (extensions []string) {
	for _, known := range t {
		if known.handle != nil {
			extensions = append(extensions, known.extension)
		}
	}
	return extensions
}

// isCode reports whether files of a type hold JavaScript or TypeScript. t may be nil.
func (t *fileType) isCode() bool { return t != nil && t.format != seam.JSON && t.format != seam.Custom }

// formatOf returns what a file of code is declared to be, and its package if that was asked.
func (t fileTypes) formatOf(ctx context.Context, cache *fscache.Cache, filename string) (declared seam.Format, within *fscache.Scope, err error) {
	known := t.typeOf(filename)
	if !known.isCode() {
		return "", nil, nil
	}
	if declared = known.format; declared == "" && path.IsAbs(filename) {
		if within, err = cache.ScopeOf(ctx, files.DirOf(filename)); err != nil {
			return "", within, err
		}
		if within.Manifest != nil {
			declared = seam.Format(within.Manifest.Type)
		}
	}
	if known.typeScript {
		declared = declared.Typed()
	}
	return declared, within, nil
}

func (l *Loader) formatOf(filename string) (seam.Format, error) {
	declared, within, err := l.registry.fileTypes.formatOf(l.Context(), l.resolver.cache, filename)
	l.files.record(filename).scope = within
	return declared, err
}
