package moduleapi

import (
	"cmp"
	"errors"
	"io/fs"
	"syscall"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/manifest"
)

// defineProbe adds a function by which Node's resolver looks at the disk. Ours is shared between
// runtimes and calls no script, so a replacement is refused instead of being ignored.
func (a *API) defineProbe(name string, body Method) {
	var function goja.Value
	get := func(goja.FunctionCall) goja.Value {
		if function == nil {
			function = a.newFunction(name, body)
		}
		return function
	}
	set := func(call goja.FunctionCall) goja.Value {
		if call.Argument(0) != function {
			a.check(fault.New(fault.Error, "ERR_NOT_SUPPORTED", "Replacing Module.%s is not supported", name).
				Hinting("Use module.registerHooks, or replace Module._resolveFilename or Module._findPath."))
		}
		return goja.Undefined()
	}
	jsvalue.Must(a.constructor.DefineAccessorProperty(name, a.vm.ToValue(get), a.vm.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// stat gives 0 for a file, 1 for a folder, and otherwise Linux's error number, negated.
func (a *API) stat(call goja.FunctionCall) (goja.Value, error) {
	const file, folder, noEntry, denied, notFolder, tooLong, loop = 0, 1, -2, -13, -20, -36, -40
	result := noEntry
	switch kind, _, err := a.config.Files.StatStrictly(a.pathArgument(call.Argument(0), "filename")); {
	case errors.Is(err, fs.ErrPermission):
		result = denied
	case errors.Is(err, syscall.ENOTDIR):
		result = notFolder
	case errors.Is(err, syscall.ENAMETOOLONG):
		result = tooLong
	case errors.Is(err, syscall.ELOOP):
		result = loop
	case err != nil && !files.IsUnreachable(err):
		return nil, fscache.StorageFault(err)
	case kind == files.File:
		result = file
	case kind == files.Dir:
		result = folder
	}
	return a.vm.ToValue(result), nil
}

// readPackage gives the fields of a folder's package.json that resolution uses.
func (a *API) readPackage(call goja.FunctionCall) (goja.Value, error) {
	filename := files.Join(a.pathArgument(call.Argument(0), "path"), "package.json")
	text, exists, err := a.readIfPresent(filename)
	if err != nil {
		return nil, err
	}
	result := a.vm.CreateObject(nil)
	if !exists {
		jsvalue.Must(result.Set("type", "none"))
	} else if err := a.setPackageFields(result, filename, text); err != nil {
		return nil, err
	}
	jsvalue.Must(result.Set("exists", exists))
	return result, result.Set("pjsonPath", filename)
}

func (a *API) setPackageFields(result *goja.Object, filename, text string) error {
	pkg, err := manifest.Parse(filename, text, a.config.JSONDepth)
	if err != nil {
		return err
	}
	fields, err := jsvalue.Call(a.vm, jsvalue.Property(a.vm.Get("JSON"), "parse"), "JSON.parse", goja.Undefined(), text)
	if err != nil {
		return err
	}
	copyField := func(name string, valid bool) {
		if valid {
			jsvalue.Must(result.Set(name, jsvalue.Property(fields, name)))
		}
	}
	copyField("name", goja.IsString(jsvalue.Property(fields, "name")))
	copyField("main", pkg.HasMain)
	jsvalue.Must(result.Set("type", cmp.Or(pkg.Type, "none")))
	jsvalue.Must(result.Set("exports", goja.Undefined()))
	jsvalue.Must(result.Set("imports", goja.Undefined()))
	copyField("exports", pkg.HasExports())
	copyField("imports", pkg.HasImports())
	return nil
}

// readIfPresent reads a file that is no module for a script to see, so the policy is asked first.
func (a *API) readIfPresent(filename string) (text string, present bool, err error) {
	kind, _, err := a.config.Files.Stat(filename)
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return "", false, fscache.StorageFault(err)
	}
	if kind != files.File {
		return "", false, nil
	}
	if err := a.loader.Admit(a.StandIn(filename), filename); err != nil {
		return "", false, err
	}
	text, err = a.loader.Read(filename)
	return text, true, err
}
