package cjs

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/manifest"
)

// importSpecifier is the algorithm for import: a specifier is a URL, and nothing is guessed.
// It returns a real path, a core module's URL or "".
func (q *query) importSpecifier() string {
	var name string
	switch specifier := q.Specifier; {
	case files.IsRelative(specifier), strings.HasPrefix(specifier, "/"):
		name = q.urlPath(q.Dir, specifier)
	case fileurl.Scheme(specifier) == "file":
		name = q.urlPath("/", specifier[len("file:"):])
	case strings.HasPrefix(specifier, "#"):
		name = q.imported(q.EnclosingPackage(q.Dir))
	default:
		name = q.importPackage(specifier, q.Dir)
	}
	if q.Failure != nil || !path.IsAbs(name) {
		return name
	}
	return q.importFile(name)
}

func (q *query) importFile(name string) string {
	kind, link := q.Stat(path.Clean(name))
	folderOnly := strings.HasSuffix(name, "/")
	if kind == files.File && !folderOnly {
		return q.RealPath(name, link)
	}
	if q.rules.bundler() {
		if filename := q.guess(name); filename != "" {
			return filename
		}
	}
	failure := q.Missing("Cannot find module '%s'", name)
	if kind == files.Dir || folderOnly {
		failure.Code = "ERR_UNSUPPORTED_DIR_IMPORT"
		failure.Message = fmt.Sprintf("Directory import '%s' is not supported resolving ES modules", name) + q.suggestEntry(name)
	}
	failure.Properties = []fault.Property{{Name: "url", Value: fileurl.FromPath(name) + q.Suffix}}
	other, rules := failure.Hint, q.rules
	failure.Hint = func() string {
		retry := rules.newQuery(context.Background(), fscache.Request{Dir: "/", Specifier: name})
		if retry.Untraced = true; !rules.bundler() {
			retry.extensions = append(slices.Clip(retry.extensions), ".mjs", ".ts")
			if filename := retry.guess(name); filename != "" {
				return fmt.Sprintf("import needs the whole name, which would be %s.", filename)
			}
		}
		return other()
	}
	q.Fail(failure)
	return ""
}

const didYouMean = "\nDid you mean to import "

// suggestEntry names the file that require would take from a folder, written as the specifier is.
func (q *query) suggestEntry(dir string) string {
	retry := q.rules.newQuery(context.Background(), fscache.Request{Dir: "/", Specifier: dir})
	retry.Untraced = true
	dir = path.Clean(dir)
	entry, inside := strings.CutPrefix(retry.guess(dir), dir+"/")
	if !inside {
		return ""
	}
	if fileurl.Scheme(q.Specifier) == "" {
		dir = strings.TrimSuffix(q.Specifier, "/")
	}
	return fmt.Sprintf("%s%q?", didYouMean, dir+"/"+entry)
}

func (r resolver) bundler() bool { return r.Engine != nil && r.Engine.Bundler() }

// guess finds a file as a bundler does, where "x.js" can also stand for the TypeScript that it would be compiled from.
func (q *query) guess(name string) string {
	extension := path.Ext(name)
	for _, typed := range map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}[extension] {
		if filename := q.File(strings.TrimSuffix(name, extension) + typed); filename != "" {
			return filename
		}
	}
	return q.fileOrDirectory(name, "/")
}

// importPackage finds a package by the rules of ES modules, which "imports" follows even for require:
// the nearest folder of that name decides, and no extension is guessed for a subpath.
// It returns a path that need not exist.
func (q *query) importPackage(specifier, dir string) string {
	name, rest, _ := strings.Cut(specifier, "/")
	scoped := strings.HasPrefix(name, "@")
	if scoped && name != specifier {
		second, _, _ := strings.Cut(rest, "/")
		name += "/" + second
	}
	if scoped && !strings.Contains(name, "/") || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `\%`) {
		q.Fail(fault.New(fault.TypeError, fault.CodeInvalidSpecifier, `Invalid module "%s" is not a valid package name`, specifier))
		return ""
	}
	subpath := "." + specifier[len(name):]
	if own := q.EnclosingPackage(q.Dir); own.HasExports() && own.Name == name && name != "" {
		return q.exported(own, subpath)
	}
	// Node climbs by the name's segments, which shows in an odd name such as "@a/..".
	above := strings.Repeat("../", 2+len(strings.FieldsFunc(name, func(r rune) bool { return r == '/' })))
	for folder := path.Join(dir, "node_modules", name); ; {
		kind, _ := q.Stat(folder)
		if q.MayHoldFiles(kind) {
			switch pkg := q.Manifest(folder); {
			case pkg == nil && kind != files.Dir:
			case pkg.HasExports():
				return q.exported(pkg, subpath)
			case subpath == "." && q.rules.bundler():
				return q.directory(folder)
			case subpath == ".":
				return q.legacyMain(folder, pkg)
			default:
				return q.urlPath(folder, subpath)
			}
		}
		next := path.Join(folder, above, "node_modules", name)
		if next == folder {
			q.Fail(q.Missing("Cannot find package '%s'", name))
			return ""
		}
		folder = next
	}
}

// legacyMain is the only place where import guesses.
func (q *query) legacyMain(dir string, pkg *manifest.Manifest) string {
	if pkg != nil && pkg.HasMain {
		q.Note(pkg.Filename, `"main" is %q`, pkg.Main)
		for _, ending := range [...]string{"", ".js", ".json", ".node", "/index.js", "/index.json", "/index.node"} {
			// Node joins the parts in both of these ways, so a "main" of "lib/" fails beside a lib.js.
			if q.File(files.Join(dir, pkg.Main)+ending) != "" {
				return path.Join(dir, pkg.Main+ending)
			}
		}
	}
	for _, index := range [...]string{"index.js", "index.json", "index.node"} {
		if name := path.Join(dir, index); q.File(name) != "" {
			return name
		}
	}
	q.Fail(q.Missing("Cannot find package '%s'", path.Join(dir, "index.js")))
	return ""
}
