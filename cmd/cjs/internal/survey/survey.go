// Package survey follows an entry's requests with the loader's own resolver and compiler, and runs none of its code.
package survey

import (
	"context"
	"path"
	"slices"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/manifest"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
	"github.com/cjs/cjs/intl"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/wasm"
	"github.com/cjs/cjs/web"
)

// Config says what to survey.
type Config struct {
	FS      afero.Fs
	Options []cjs.Option // with esm.Support
	// Entries are real paths. Extras are more of them, which may never be loaded.
	Entries, Extras []string
	// Production, if it is not nil, keeps the survey out of the branches that NODE_ENV=production never takes.
	// It is told of each file that a request leads to, and whether that request is ever made.
	Production func(filename string, made bool)
	// Progress is told of each file, and may be nil.
	Progress func(filename string)
}

// A Survey is what an entry leads to.
type Survey struct {
	Files    []*File // the entries come first
	Findings []Finding
	Uses     []Use // by name
	// NeedsESM and Needs are the first thing that needs each package, or nil.
	NeedsESM *Need
	Needs    map[corenames.Supplier]*Need

	config    Config
	host      seam.ToolHost
	manifests map[string]*manifest.Manifest // by folder
}

// A File is a module.
type File struct {
	Name     string
	Size     int64
	Requires []*File
	// Undeclared means that it is CommonJS only because no package.json gives its "type".
	Undeclared bool

	parent *File // on the surest way here
	reach  reach
	linked bool // of a WebAssembly module: its imports have been followed
}

// step is a request that has been resolved, and not yet followed.
type step struct {
	from   *File
	asked  request
	target seam.Target
}

type surveyor struct {
	*Survey
	loader  *cjs.Loader
	globals globals
	files   map[string]*File
	pending [optional + 1][]step
}

// Take surveys an entry. What is wrong with the code is a Finding and not an error.
func Take(ctx context.Context, config Config) (*Survey, error) {
	loader, err := cjs.NewRegistry(config.FS, config.Options...).Enable(goja.New(), cjs.WithoutGlobalRequire())
	if err != nil {
		return nil, err
	}
	bare := loader.Runtime().GlobalObject().GetOwnPropertyNames()
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		return nil, err
	}
	defer process.Close()
	if err := web.Enable(loader, web.Config{}); err != nil {
		return nil, err
	}
	if err := intl.Enable(loader, intl.Config{}); err != nil {
		return nil, err
	}
	if err := wasm.Enable(loader, wasm.Config{}); err != nil {
		return nil, err
	}
	taken := &Survey{Needs: map[corenames.Supplier]*Need{}, config: config, host: seam.Of(loader).Tools(), manifests: map[string]*manifest.Manifest{}}
	s := &surveyor{Survey: taken, loader: loader, globals: sortGlobals(loader, bare), files: map[string]*File{}}
	for _, entry := range config.Entries {
		s.pending[certain] = append(s.pending[certain], step{target: seam.Target{Filename: entry}})
	}
	for _, extra := range config.Extras {
		s.pending[optional] = append(s.pending[optional], step{asked: request{site: site{reach: optional}}, target: seam.Target{Filename: extra}})
	}
	// Taking the surest steps first finds each file by its surest chain.
	for level := range s.pending {
		for i := 0; i < len(s.pending[level]); i++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.follow(ctx, s.pending[level][i])
		}
	}
	return taken, nil
}

// CanDropESM surveys again, in fsys, as a Registry without esm.Support resolves, which some packages
// answer with CommonJS. It reports whether that ends the entry's need of the esm package.
func (s *Survey) CanDropESM(ctx context.Context, fsys afero.Fs) (bool, error) {
	config := s.config
	if s.NeedsESM == nil || slices.Contains(config.Entries, s.NeedsESM.File) {
		return false, nil
	}
	config.FS, config.Progress = fsys, nil
	config.Options = append(slices.Clip(config.Options), cjs.WithConditions("!module-sync"))
	plain, err := Take(ctx, config)
	return err == nil && plain.NeedsESM == nil && plain.Failures() <= s.Failures(), err
}

func (s *surveyor) follow(ctx context.Context, next step) {
	name := next.target.Filename
	format, err := s.host.Format(next.target, next.asked.imported)
	file, seen := s.files[name]
	if !seen {
		file = &File{Name: name, parent: next.from, reach: next.asked.reach}
	}
	switch at := next.asked; {
	case err != nil && next.from == nil:
		s.reportError(Unloadable, file, at.site, err)
	case err != nil:
		s.reportError(Unloadable, next.from, at.site, err).Request = at.specifier
	case format == seam.Custom && path.Ext(name) == ".node" && next.from != nil:
		s.report(Addon, next.from, at.site, "'%s' is a native addon, which runs only inside Node", at.specifier).Request = at.specifier
	}
	if next.from != nil && path.Ext(name) == ".wasm" {
		s.checkWasm(next.from, next.asked.site)
	}
	if next.from != nil && !slices.Contains(next.from.Requires, file) {
		next.from.Requires = append(next.from.Requires, file)
	}
	// The file's own imports are made only if it is linked, and the first request for it may not do that.
	if err == nil && format == seam.Wasm && !next.asked.imported.SourcePhase && !file.linked {
		file.linked = true
		s.readWasm(ctx, file)
	}
	if seen {
		return
	}
	s.files[name], s.Files = file, append(s.Files, file)
	if s.config.Progress != nil {
		s.config.Progress(name)
	}
	if info, err := s.config.FS.Stat(s.host.Files().Native(name)); err == nil {
		file.Size = info.Size()
	}
	if err == nil && format != seam.Custom && format != seam.Wasm {
		s.read(file, format)
	}
}

func (s *surveyor) read(file *File, format seam.Format) {
	var found scan
	source, unit, err := s.host.Inspect(file.Name, format, func(tree *syntax.Tree) { found = scanTree(tree, s.globals.watched, s.config.Production != nil) })
	if err != nil {
		s.reportError(Unloadable, file, site{}, err)
		return
	}
	if file.Undeclared = (format == "" || format == seam.TypeScript) && unit.Module == nil; unit.Module != nil {
		s.NeedsESM = better(s.NeedsESM, needOf("an ES module", file, site{}))
		for _, imported := range unit.Module.Requests {
			s.resolve(file, request{site: site{place: source.Place(imported.At)}, specifier: imported.Specifier, imported: &imported})
		}
	} else if unit.Lowered {
		s.NeedsESM = better(s.NeedsESM, needOf("import(), TypeScript or newer syntax", file, site{}))
	}
	for _, asked := range found.requests {
		s.resolve(file, asked)
	}
	for _, use := range found.globals {
		s.checkGlobal(file, use, found.tested[use.name])
	}
	for _, call := range found.locales {
		s.checkLocale(file, call)
	}
}

func (s *surveyor) resolve(from *File, asked request) {
	if asked.computed {
		if !asked.unused {
			s.report(Computed, from, asked.site, "this request is computed, so it cannot be followed")
		}
		return
	}
	target, err := s.host.Locate(asked.specifier, from.Name, asked.imported != nil)
	if s.config.Production != nil && err == nil && target.Filename != "" {
		s.config.Production(target.Filename, !asked.unused)
	}
	switch name, core := corenames.Canonical(target.URL); {
	case asked.unused:
	case err != nil:
		finding := s.reportError(Missing, from, asked.site, err)
		finding.Request, finding.Importing = asked.specifier, asked.imported != nil
		if asked.doubtful {
			finding.Severity, finding.Certain = Note, false
		}
	case asked.onlyResolve:
	case core && name != "module":
		s.checkCore(from, asked, name)
	case target.Filename != "":
		asked.reach = max(asked.reach, from.reach)
		s.pending[asked.reach] = append(s.pending[asked.reach], step{from, asked, target})
	}
}
