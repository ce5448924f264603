package link

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
)

// insteadOf has the variables that only CommonJS has, with what an ES module does without each.
var insteadOf = map[string]string{
	"require":    "replace require() with import",
	"module":     "use export instead of module.exports/exports",
	"exports":    "use export instead of module.exports/exports",
	"__filename": "use import.meta.filename instead",
	"__dirname":  "use import.meta.dirname instead",
}

// explainScope gives Node's words to a ReferenceError for one of those variables. As in Node, it goes by the name and
// the message, and speaks of root, the module that was asked for, even if one that root imports has thrown.
func (k *Linker) explainScope(root *module, thrown goja.Value) {
	failure, ok := thrown.(*goja.Object)
	if !ok || failure.ClassName() != "Error" {
		return
	}
	// An error that is frozen, or whose getters throw, stays as it is.
	_ = k.vm.Try(func() {
		message := stringProperty(failure, "message")
		variable, undefined := strings.CutSuffix(message, " is not defined")
		advice := insteadOf[variable]
		if !undefined || advice == "" || stringProperty(failure, "name") != "ReferenceError" {
			return
		}
		if root.info != nil && root.info.Async {
			_ = errors.Join(failure.Set("code", "ERR_AMBIGUOUS_MODULE_SYNTAX"), failure.Set("message", fmt.Sprintf(
				"Cannot determine intended module format because both '%s' and top-level await are present. "+
					"If the code is intended to be CommonJS, wrap await in an async function. If the code is intended to be an ES module, %s.",
				variable, advice)))
			return
		}
		if message += " in ES module scope"; variable == "require" {
			message += ", you can use import instead"
		}
		if manifest := k.declaringManifest(root); manifest != "" {
			message += "\nThis file is being treated as an ES module because it has a '.js' file extension and '" + manifest +
				`' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`
		}
		_ = failure.Set("message", message)
	})
}

func stringProperty(object *goja.Object, name string) string {
	if value := object.Get(name); goja.IsString(value) {
		return value.String()
	}
	return ""
}

// declaringManifest returns the package.json whose "type" made a .js file an ES module, or "".
func (k *Linker) declaringManifest(m *module) string {
	if path.Ext(m.Filename) != ".js" || m.Source.Format != seam.ESModule {
		return ""
	}
	for dir := m.Filename; dir != "/"; {
		dir = path.Dir(dir)
		manifest := path.Join(dir, "package.json")
		if kind, _, _ := k.host.Files().Stat(manifest); kind == files.File {
			return manifest
		}
	}
	return ""
}
