package cjs

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/manifest"
)

// ResolveFilename returns the file that request leads to from m, as require.resolve does.
// For a built-in module it returns request. It is Node's Module._resolveFilename.
func (m *Module) ResolveFilename(request string) (filename string, err error) {
	err = m.loader.Do(m.loader.Context(), func() error {
		filename, err = m.resolveFilename(request, resolveOptions{})
		return err
	})
	return filename, err
}

func (m *Module) resolveFilename(request string, options resolveOptions) (string, error) {
	found, err := m.loader.callResolve(request, m, options)
	if err == nil {
		err = m.loader.allow(found, m)
	}
	if err != nil {
		return "", err
	}
	m.dependOn(found)
	return found.scriptName(), nil
}

// scriptName is the result as Node spells it: a built-in module keeps the prefix it was asked with.
func (found *resolution) scriptName() string {
	if found.builtin && strings.HasPrefix(found.request, corenames.Prefix) {
		return found.request
	}
	return found.filename
}

// resolve is Module._resolveFilename when no script has replaced it. parent may be nil.
func (l *Loader) resolve(request string, parent *Module, options resolveOptions) (found *resolution, err error) {
	if name, ok := l.builtinName(request); ok {
		return &resolution{request: request, filename: name, builtin: true}, nil
	}
	if l.mirror == nil {
		found, err = l.registry.resolve(l.Context(), l.facts, question{dir: parent.dir, request: request})
	} else {
		found, err = l.mirror.resolve(request, parent, options)
	}
	if err != nil {
		parent.dependOn(found)
		return nil, requiredBy(err, request, parent.requireStack())
	}
	return found, nil
}

// resolve answers a question once for all runtimes.
func (r *Registry) resolve(ctx context.Context, known *facts, asked question) (*resolution, error) {
	if found, ok := known.resolutions.Get(asked); ok {
		if r.trace != nil {
			r.newQuery(ctx, known, asked).note(found.filename, "remembered")
		}
		return found, nil
	}
	return known.resolutions.Do(ctx, asked, func() (*resolution, int64, error) {
		q := r.newQuery(ctx, known, asked)
		found, err := q.answer()
		return found, q.cost(q.probes), err
	})
}

func (q *query) answer() (*resolution, error) {
	if q.importing {
		return q.finish(q.importSpecifier())
	}
	return q.finish(q.require())
}

// require is the algorithm of Node's documentation, for a request that is not built in.
// Like each step below, it returns a real path or "".
func (q *query) require() string {
	if filename := q.withinPackage(); filename != "" {
		return filename
	}
	return q.findPath(q.registry.lookupPaths(q.request, q.dir))
}

// withinPackage tries the asking package's "imports", then its own name.
func (q *query) withinPackage() string {
	own := q.enclosingPackage(q.dir)
	if strings.HasPrefix(q.request, "#") && own.HasImports() {
		return q.mustBeFile(q.imported(own), own, own.Filename)
	}
	if own.HasExports() && own.Name != "" {
		if rest, ok := strings.CutPrefix(q.request, own.Name); ok && (rest == "" || rest[0] == '/') {
			return q.mustBeFile(q.exported(own, "."+rest), own, own.Dir())
		}
	}
	return ""
}

// lookupPaths returns the folders in which a request from dir is looked for.
func (r *Registry) lookupPaths(request, dir string) []string {
	if startsInOwnFolder(request) {
		return []string{dir}
	}
	return append(nodeModulePaths(dir), r.globalFolders...)
}

// startsInOwnFolder is looser than isRelative, as in Node: "..x" counts.
func startsInOwnFolder(request string) bool {
	return request == "." || strings.HasPrefix(request, "./") || strings.HasPrefix(request, "..")
}

func isRelative(request string) bool {
	return request == "." || request == ".." || strings.HasPrefix(request, "./") || strings.HasPrefix(request, "../")
}

func nodeModulePaths(dir string) []string {
	var paths []string
	for ; ; dir = path.Dir(dir) {
		if path.Base(dir) != "node_modules" {
			paths = append(paths, path.Join(dir, "node_modules"))
		}
		if dir == "/" {
			return paths
		}
	}
}

// findPath looks for the request in each folder in turn.
func (q *query) findPath(folders []string) string {
	request := q.registry.files.FromHost(q.request)
	if path.IsAbs(request) {
		return q.fileOrDirectory(request, "/")
	}
	name, subpath := splitPackageRequest(request)
	for _, folder := range folders {
		if !isRelative(request) {
			if kind, _ := q.stat(folder); !q.mayHoldFiles(kind) {
				continue
			}
		}
		if name != "" {
			if pkg := q.manifest(path.Join(folder, name)); pkg.HasExports() {
				return q.mustBeFile(q.exported(pkg, subpath), pkg, pkg.Dir())
			}
		}
		if filename := q.fileOrDirectory(request, folder); filename != "" {
			return filename
		}
	}
	return ""
}

// splitPackageRequest turns "@a/b/c" into "@a/b" and "./c". name is "" if it could not be a package's.
func splitPackageRequest(request string) (name, subpath string) {
	valid := func(part string) bool { return part != "" && !strings.ContainsAny(part, `\%`) }
	name, rest, _ := strings.Cut(request, "/")
	if !valid(name) || name[0] == '.' {
		return "", ""
	}
	if second, _, _ := strings.Cut(rest, "/"); len(name) > 1 && name[0] == '@' && valid(second) && second[0] != '.' {
		name += "/" + second
	}
	return name, "." + request[len(name):]
}

func (q *query) fileOrDirectory(request, folder string) string {
	base := files.Join(folder, request)
	kind, link := q.stat(base)
	if last := request[strings.LastIndexByte(request, '/')+1:]; last != "" && last != "." && last != ".." {
		if kind == files.File {
			return q.realPath(base, link)
		}
		if filename := q.withExtension(base); filename != "" {
			return filename
		}
	}
	if q.mayHoldFiles(kind) {
		return q.directory(base)
	}
	return ""
}

func (q *query) withExtension(base string) string {
	for _, extension := range q.extensions {
		if filename := q.file(base + extension); filename != "" {
			return filename
		}
	}
	return ""
}

func (q *query) directory(dir string) string {
	pkg := q.manifest(dir)
	if pkg == nil || pkg.Main == "" {
		return q.withExtension(path.Join(dir, "index"))
	}
	q.note(pkg.Filename, `"main" is %q`, pkg.Main)
	main := files.Join(dir, pkg.Main)
	if filename := q.file(main); filename != "" {
		return filename
	}
	// The last is deprecated, but published packages rely on it.
	for _, base := range [...]string{main, path.Join(main, "index"), path.Join(dir, "index")} {
		if filename := q.withExtension(base); filename != "" {
			return filename
		}
	}
	broken := q.missing(`Cannot find module '%s'. Please verify that the package.json has a valid "main" entry`, main)
	broken.Properties = []fault.Property{{Name: "path", Value: pkg.Filename}, {Name: "requestPath", Value: q.request}}
	q.fail(broken)
	return ""
}

// exported returns the path that pkg exports as subpath. It need not exist.
func (q *query) exported(pkg *manifest.Manifest, subpath string) string {
	target, err := pkg.Export(subpath, q.lookup(pkg))
	if err != nil {
		q.fail(err)
		return ""
	}
	return q.urlPath(pkg.Dir(), target)
}

// imported returns the path that pkg's "imports" give for the request, or a core module's URL.
func (q *query) imported(pkg *manifest.Manifest) string {
	if q.failure != nil {
		return ""
	}
	lookup := q.lookup(pkg)
	lookup.Package = func(request string) (name string, err error) {
		if name, core := corenames.Canonical(request); core {
			return builtinURL(name), nil
		}
		// The map may have another target to fall back on.
		name = q.importPackage(request, pkg.Dir())
		err, q.failure = q.failure, nil
		return name, err
	}
	target, err := pkg.Import(q.request, lookup)
	switch {
	case err != nil:
		q.fail(err)
		return ""
	case strings.HasPrefix(target, "./"):
		return q.urlPath(pkg.Dir(), target)
	}
	return target
}

func (q *query) urlPath(dir, reference string) string {
	name, suffix, err := fileurl.Resolve(dir, reference)
	if q.suffix = suffix; err != nil {
		q.fail(err)
	}
	return name
}

// mustBeFile ends a search that a package's map has decided: nothing is guessed, and nowhere else is tried.
// blamed becomes the error's path property.
func (q *query) mustBeFile(name string, pkg *manifest.Manifest, blamed string) string {
	if q.failure != nil {
		return ""
	}
	if !path.IsAbs(name) {
		q.fail(fault.New(fault.TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file").
			Hinting(fmt.Sprintf(`"imports" in %s leads to %s, and Node's require cannot reach a core module that way.`, pkg.Filename, name)))
		return ""
	}
	if !strings.HasSuffix(name, "/") {
		if filename := q.file(name); filename != "" {
			return filename
		}
	}
	absent := q.missing("Cannot find module '%s'", name)
	absent.Properties = []fault.Property{{Name: "path", Value: blamed}}
	q.fail(absent)
	return ""
}

func (q *query) notFound() error {
	return unresolved{q.missing("Cannot find module '%s'", q.request)}
}

// missing describes a name that led nowhere.
func (q *query) missing(format, name string) *fault.Fault {
	failure := fault.New(fault.Error, fault.CodeNotFound, format, name)
	if q.importing {
		failure.Code = fault.CodeImportNotFound
	}
	failure.Cause = q.denial
	system, request, probes, denial := q.registry.files, q.request, q.probes, q.denial
	failure.Hint = func() string { return missingHint(system, request, probes, denial) }
	return failure
}

// unresolved is the one failure for which Node lists the require stack.
type unresolved struct{ *fault.Fault }

func (u unresolved) Unwrap() error { return u.Fault }

// requiredBy adds who asked to a failed resolution.
func requiredBy(err error, request string, stack []string) error {
	failure, ok := errors.AsType[*fault.Fault](err)
	if !ok {
		return err
	}
	failure.Request, failure.RequireStack = request, stack
	if errors.As(err, &unresolved{}) && len(stack) > 0 {
		failure.Message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
	}
	return err
}
