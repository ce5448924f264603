package cjs

import (
	"path"
	"strings"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/manifest"
)

// importPackage finds a package by the rules of ES modules, which "imports" follows even for require:
// the nearest folder of that name decides, and no extension is guessed for a subpath.
// It returns a path that need not exist, or a core module's URL.
func (q *query) importPackage(specifier, dir string) string {
	if name, ok := corenames.Canonical(specifier); ok {
		return corenames.Prefix + name
	}
	name, rest, _ := strings.Cut(specifier, "/")
	scoped := strings.HasPrefix(name, "@")
	if scoped && name != specifier {
		second, _, _ := strings.Cut(rest, "/")
		name += "/" + second
	}
	if scoped && !strings.Contains(name, "/") || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `\%`) {
		q.fail(fault.New(fault.TypeError, fault.CodeInvalidSpecifier, `Invalid module "%s" is not a valid package name`, specifier))
		return ""
	}
	subpath := "." + specifier[len(name):]
	if own := q.enclosingPackage(q.dir); own.HasExports() && own.Name == name {
		return q.exported(own, subpath)
	}
	for ; ; dir = path.Dir(dir) {
		folder := path.Join(dir, "node_modules", name)
		kind, _ := q.stat(folder)
		if q.mayHoldFiles(kind) {
			switch pkg := q.manifest(folder); {
			case pkg == nil && kind != files.Dir:
			case pkg.HasExports():
				return q.exported(pkg, subpath)
			case subpath == ".":
				return q.legacyMain(folder, pkg)
			default:
				return q.urlPath(folder, subpath)
			}
		}
		if dir == "/" {
			q.fail(q.missing(fault.CodeNotFound, "Cannot find package '%s'", name))
			return ""
		}
	}
}

// legacyMain is the only place where import guesses.
func (q *query) legacyMain(dir string, pkg *manifest.Manifest) string {
	bases := []string{"./index"}
	if pkg != nil && pkg.Main != "" {
		q.note(pkg.Filename, `"main" is %q`, pkg.Main)
		main := "./" + pkg.Main
		if name := q.urlPath(dir, main); !strings.HasSuffix(name, "/") && q.file(name) != "" {
			return name
		}
		bases = []string{main, main + "/index", "./index"}
	}
	for _, base := range bases {
		for _, extension := range [...]string{".js", ".json", ".node"} {
			if name := q.urlPath(dir, base+extension); q.file(name) != "" {
				return name
			}
		}
	}
	q.fail(q.missing(fault.CodeNotFound, "Cannot find package '%s'", path.Join(dir, "index.js")))
	return ""
}
