package cjs

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/manifest"
	"github.com/cjs/cjs/internal/moduleapi"
)

// ResolveFilename returns the file that request leads to from m, as require.resolve does.
// For a built-in module it returns request. It is Node's Module._resolveFilename.
func (m *Module) ResolveFilename(request string) (string, error) {
	if m.fromHost {
		return guarded(m, &load{}, func(m *Module) (string, error) { return m.ResolveFilename(request) })
	}
	l := m.loader
	found, replaced, err := m.patches.ResolveFilename(m.state, request, m.load.options)
	if !replaced && m.load.options.Loading { // require.resolve reports an unknown "node:" name as a missing file
		err = l.checkPrefix(m.state, request)
	}
	if !replaced && err == nil {
		found, err = l.resolve(m.state, request)
	}
	if err != nil {
		l.dependOn(m.state, found) // a file that appears later changes what m got
		return "", err
	}
	if err := l.accept(m.state, found); err != nil {
		return "", err
	}
	m.load.found = found
	return found.ScriptName(), nil
}

func (l *Loader) resolve(parent *moduleapi.Module, request string) (*fscache.Resolution, error) {
	if name, ok := l.builtinName(request); ok {
		return &fscache.Resolution{Request: request, Filename: name, Builtin: true}, nil
	}
	found, err := l.resolver.resolve(l.Context(), fscache.Request{Dir: parent.Dir(), Specifier: request})
	if err != nil {
		return found, requiredBy(err, request, parent.RequireStack())
	}
	return found, nil
}

// A resolver finds files. It has a filesystem and no engine, and is safe for concurrent use.
type resolver struct {
	*moduleapi.Config
	cache *fscache.Cache
}

// resolve searches once for all runtimes.
func (r resolver) resolve(ctx context.Context, request fscache.Request) (*fscache.Resolution, error) {
	return r.cache.Resolve(ctx, request, func(search *fscache.Search) string {
		if request.Import {
			return r.query(search).importSpecifier()
		}
		return r.query(search).require()
	})
}

// query is one resolution under way. After a failure every path looks absent, so its steps need not pass errors along.
type query struct {
	*fscache.Search
	rules                  resolver
	conditions, extensions []string
}

func (r resolver) query(search *fscache.Search) *query {
	q := &query{Search: search, rules: r, conditions: r.RequireConditions, extensions: r.Extensions}
	if search.Import {
		q.conditions = r.ImportConditions
	}
	return q
}

// newQuery starts one whose result is not kept.
func (r resolver) newQuery(ctx context.Context, request fscache.Request) *query {
	return r.query(r.cache.NewSearch(ctx, request))
}

// require is the algorithm of Node's documentation, for a request that is not built in.
// Like each step below, it returns a real path or "".
func (q *query) require() string {
	if filename := q.withinPackage(); filename != "" {
		return filename
	}
	return q.findPath(q.rules.lookupPaths(q.Specifier, q.Dir))
}

// withinPackage tries the asking package's "imports", then its own name.
func (q *query) withinPackage() string {
	own := q.EnclosingPackage(q.Dir)
	if strings.HasPrefix(q.Specifier, "#") && own.HasImports() {
		return q.mustBeFile(q.imported(own), own, own.Filename)
	}
	if own.HasExports() && own.Name != "" {
		if rest, ok := strings.CutPrefix(q.Specifier, own.Name); ok && (rest == "" || rest[0] == '/') {
			return q.mustBeFile(q.exported(own, "."+rest), own, own.Dir())
		}
	}
	return ""
}

// lookupPaths returns the folders in which a request from dir is looked for.
func (r resolver) lookupPaths(request, dir string) []string {
	if files.StartsInOwnFolder(r.Files.FromHost(request)) {
		return []string{dir}
	}
	return append(nodeModulePaths(dir), r.GlobalFolders...)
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
	request := q.rules.Files.FromHost(q.Specifier)
	if path.IsAbs(request) {
		return q.fileOrDirectory(request, "/")
	}
	name, subpath := splitPackageRequest(request)
	for _, folder := range folders {
		if !files.IsRelative(request) {
			if kind, _ := q.Stat(folder); !q.MayHoldFiles(kind) {
				continue
			}
		}
		if name != "" {
			if pkg := q.Manifest(path.Join(folder, name)); pkg.HasExports() {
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
	kind, link := q.Stat(base)
	if last := request[strings.LastIndexByte(request, '/')+1:]; last != "" && last != "." && last != ".." {
		if kind == files.File {
			return q.RealPath(base, link)
		}
		if filename := q.withExtension(base); filename != "" {
			return filename
		}
	}
	if q.MayHoldFiles(kind) {
		return q.directory(base)
	}
	return ""
}

func (q *query) withExtension(base string) string {
	for _, extension := range q.extensions {
		if filename := q.File(base + extension); filename != "" {
			return filename
		}
	}
	return ""
}

func (q *query) directory(dir string) string {
	pkg := q.Manifest(dir)
	if pkg == nil || pkg.Main == "" {
		return q.withExtension(path.Join(dir, "index"))
	}
	q.Note(pkg.Filename, `"main" is %q`, pkg.Main)
	main := files.Join(dir, q.rules.Files.FromHost(pkg.Main))
	if filename := q.File(main); filename != "" {
		return filename
	}
	// The last is deprecated, but published packages rely on it.
	for _, base := range [...]string{main, path.Join(main, "index"), path.Join(dir, "index")} {
		if filename := q.withExtension(base); filename != "" {
			return filename
		}
	}
	broken := q.Missing(`Cannot find module '%s'. Please verify that the package.json has a valid "main" entry`, main)
	broken.Properties = []fault.Property{{Name: "path", Value: pkg.Filename}, {Name: "requestPath", Value: q.Specifier}}
	q.Fail(broken)
	return ""
}

// exported returns the path that pkg exports as subpath. It need not exist.
func (q *query) exported(pkg *manifest.Manifest, subpath string) string {
	target, err := pkg.Export(subpath, q.lookup(pkg))
	if err != nil {
		q.Fail(err)
		return ""
	}
	return q.urlPath(pkg.Dir(), target)
}

// imported returns the path that pkg's "imports" give for the request, or a core module's URL.
func (q *query) imported(pkg *manifest.Manifest) string {
	if q.Failure != nil {
		return ""
	}
	lookup := q.lookup(pkg)
	lookup.Package = func(request string) (name string, err error) {
		if name, core := corenames.Canonical(request); core {
			return corenames.URL(name), nil
		}
		// The map may have another target to fall back on.
		name = q.importPackage(request, pkg.Dir())
		err, q.Failure = q.Failure, nil
		return name, err
	}
	target, err := pkg.Import(q.Specifier, lookup)
	switch {
	case err != nil:
		q.Fail(err)
		return ""
	case strings.HasPrefix(target, "./"):
		return q.urlPath(pkg.Dir(), target)
	}
	return target
}

func (q *query) urlPath(dir, reference string) string {
	name, suffix, err := fileurl.Resolve(dir, reference)
	if q.Suffix = suffix; err != nil {
		q.Fail(err)
	}
	return name
}

// mustBeFile ends a search that a package's map has decided: nothing is guessed, and nowhere else is tried.
// blamed becomes the error's path property.
func (q *query) mustBeFile(name string, pkg *manifest.Manifest, blamed string) string {
	if q.Failure != nil {
		return ""
	}
	if !path.IsAbs(name) {
		q.Fail(fault.New(fault.TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file").
			Hinting(fmt.Sprintf(`"imports" in %s leads to %s, and Node's require cannot reach a core module that way.`, pkg.Filename, name)))
		return ""
	}
	if !strings.HasSuffix(name, "/") {
		if filename := q.File(name); filename != "" {
			return filename
		}
	}
	absent := q.Missing("Cannot find module '%s'", name)
	absent.Properties = []fault.Property{{Name: "path", Value: blamed}}
	q.Fail(absent)
	return ""
}

func (q *query) lookup(pkg *manifest.Manifest) manifest.Lookup {
	lookup := manifest.Lookup{Conditions: q.conditions}
	if q.rules.cache.Trace != nil && pkg != nil {
		lookup.Trace = func(detail string) { q.Note(pkg.Filename, "%s", detail) }
	}
	return lookup
}

// requiredBy adds who asked to a failed resolution.
func requiredBy(err error, request string, stack []string) error {
	if failure, ok := causeOf[*fault.Fault](err); ok {
		if failure.Request, failure.RequireStack = request, stack; failure.ShowsRequireStack && len(stack) > 0 {
			failure.Message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
		}
	}
	return err
}
