package moduleapi

import (
	"errors"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
)

// replacement is a script's function, bound to its owner. The arguments go through ToValue.
type replacement func(arguments ...any) (goja.Value, error)

// replacement returns owner[name], or nil if that is still the loader's own.
func (a *API) replacement(owner *goja.Object, name string) replacement {
	current := jsvalue.Property(owner, name)
	if current == a.originals[name] {
		return nil
	}
	return func(arguments ...any) (goja.Value, error) {
		return jsvalue.Call(a.vm, current, name, owner, arguments...)
	}
}

// replacedMethod is replacement for a method of m. It makes m whole only if there is one.
func (a *API) replacedMethod(m *Module, name string) replacement {
	if a.constructor == nil || !m.whole && jsvalue.Property(a.prototype, name) == a.originals[name] {
		return nil
	}
	return a.replacement(m.Object(), name)
}

// Require heeds Module._load.
func (a *API) Require(parent *Module, request string, isMain bool) (goja.Value, bool, error) {
	if a.constructor != nil {
		if replaced := a.replacement(a.constructor, "_load"); replaced != nil {
			exports, err := replaced(request, parent.value(), isMain)
			return exports, true, err
		}
	}
	return nil, false, nil
}

// ResolveFilename heeds the resolve hooks, Module._resolveFilename, and whatever changes where that looks.
func (a *API) ResolveFilename(parent *Module, request string, options ResolveOptions) (found *fscache.Resolution, replaced bool, err error) {
	switch {
	case a.HasHooks():
		found, err = a.resolveWithHooks(parent, request, options)
	case a.constructor == nil, a.replacement(a.constructor, "_resolveFilename") == nil && a.looksOrdinarily(parent, options):
		return nil, false, nil
	default:
		found, err = a.callResolveFilename(parent, request, options)
	}
	return found, true, err
}

// Load heeds module.load.
func (a *API) Load(m *Module, filename string) (bool, error) {
	if replaced := a.replacedMethod(m, "load"); replaced != nil {
		_, err := replaced(filename)
		return true, err
	}
	return false, nil
}

// Handle heeds require.extensions.
func (a *API) Handle(m *Module, filename string) (bool, error) {
	if a.ownExtensions == nil {
		return false, nil
	}
	table := a.extensions()
	extension := files.LongestExtension(filename, func(extension string) bool { return jsvalue.Property(table, extension).ToBoolean() })
	handler := jsvalue.Property(table, extension)
	if handler == a.originals[extension] && extension == files.LongestExtension(filename, a.hasOwnHandler) {
		return false, nil
	}
	_, err := jsvalue.Call(a.vm, handler, "require.extensions['"+extension+"']", table, m.Object(), filename)
	return true, err
}

// Read heeds the load hooks and fs.readFileSync.
func (a *API) Read(m *Module, filename string, declared seam.Format) (source seam.Source, replaced bool, err error) {
	source = seam.Source{Filename: filename, Format: declared}
	switch {
	case a.HasHooks():
		source.Text, source.Format, err = a.readWithHooks(m, filename, declared)
	case a.patchedReadFile() != nil:
		source.Text, err = a.read(m, filename)
	default:
		return source, false, nil
	}
	return source, true, err
}

func (a *API) patchedReadFile() goja.Callable {
	if platform := a.loader.Platform(); platform != nil {
		return platform.PatchedReadFile()
	}
	return nil
}

func (a *API) read(m *Module, filename string) (string, error) {
	if err := a.loader.Admit(m, filename); err != nil {
		return "", err
	}
	// The file is read even for a patch, so that text which that leaves alone shares its program.
	text, err := a.loader.Read(filename)
	patched := a.patchedReadFile()
	if failure, ok := errors.AsType[*fault.Fault](err); patched == nil || err != nil && (!ok || failure.Fatal) {
		return text, err
	}
	content, err := patched(goja.Undefined(), a.vm.ToValue(filename), a.vm.ToValue("utf8"))
	if err != nil {
		return "", err
	}
	return strings.TrimPrefix(content.String(), "\ufeff"), nil
}

// Compile heeds module._compile, Module.wrap and Module.wrapper.
func (a *API) Compile(m *Module, source seam.Source) (goja.Value, bool, error) {
	if replaced := a.replacedMethod(m, "_compile"); replaced != nil {
		result, err := replaced(source.Text, source.Filename, a.formatValue(source.Format))
		return result, true, err
	}
	return a.compileWrapped(m, source)
}

func (a *API) formatValue(format seam.Format) goja.Value {
	if format == "" {
		return goja.Undefined()
	}
	return a.vm.ToValue(string(format))
}

// These are the Patches of a step that a script has called as the original.
type (
	exceptRequire struct{ *API }
	exceptLoad    struct{ *API }
	exceptCompile struct{ *API }
)

func (exceptRequire) Require(*Module, string, bool) (goja.Value, bool, error) { return nil, false, nil }
func (exceptLoad) Load(*Module, string) (bool, error)                         { return false, nil }

func (e exceptCompile) Compile(m *Module, source seam.Source) (goja.Value, bool, error) {
	return e.compileWrapped(m, source)
}
