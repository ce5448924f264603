package cjs

import (
	"context"
	"errors"
	"io/fs"
	"math"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/manifest"
	"github.com/cjs/cjs/internal/memo"
)

// What all runtimes share comes in two parts.
//
// Programs are keyed by filename, content and format, so they are never stale.
//
// Facts are what the filesystem said. They hold until Invalidate names a path that
// they rest on. Not kept: a resolution that failed or met a denial, whatever it
// learned on the way, and the source of a file that failed to load.
type facts struct {
	realDirs    *memo.Table[string, *realDir]
	manifests   *memo.Table[string, *manifest.Manifest] // by folder
	scopes      *memo.Table[string, *scope]             // by folder
	resolutions *memo.Table[question, *resolution]
	sources     *memo.Table[string, *source]
	maps        *memo.Table[mapKey, knownMap]
}

func newFacts(budget *memo.Budget) *facts {
	return &facts{
		realDirs:    memo.NewTable[string, *realDir](budget),
		manifests:   memo.NewTable[string, *manifest.Manifest](budget),
		scopes:      memo.NewTable[string, *scope](budget),
		resolutions: memo.NewTable[question, *resolution](budget),
		sources:     memo.NewTable[string, *source](budget),
		maps:        memo.NewTable[mapKey, knownMap](budget),
	}
}

// currentFacts is what a new runtime starts from.
func (r *Registry) currentFacts() *facts {
	if r.revalidate {
		return newFacts(memo.NewBudget(math.MaxInt64))
	}
	return r.facts
}

// forget works upwards, so that nothing is learned again from a fact that is about to go.
func (f *facts) forget(changed changes) {
	f.realDirs.DeleteFunc(func(_ string, dir *realDir) bool { return changed.touch(dir.probes) })
	f.manifests.DeleteFunc(func(_ string, m *manifest.Manifest) bool {
		return changed.cover(m.Filename) || changed.cover(m.RealFilename)
	})
	f.scopes.DeleteFunc(func(_ string, s *scope) bool { return changed.touch(s.probes) })
	f.resolutions.DeleteFunc(func(_ question, found *resolution) bool { return changed.affect(found) })
	f.sources.DeleteFunc(func(filename string, _ *source) bool { return changed.cover(filename) })
	f.maps.DeleteFunc(func(key mapKey, known knownMap) bool {
		return changed.cover(key.filename) || changed.cover(known.filename)
	})
}

// question is a request as the cache knows it: files in one folder get the same answer.
type question struct {
	dir, request string
	importing    bool // by the rules of import, not of require
}

// resolution is the answer to a question, with the evidence. It is immutable.
type resolution struct {
	request  string
	filename string // or a built-in module's canonical name; "" for a failure
	suffix   string // an import's query and fragment
	builtin  bool
	invented bool // by a script's patch or hook, and so not a real path
	probes   []probe
	scope    *scope
}

// source is a file's content, as stored and as text.
type source struct {
	raw, text string
}

func (r *Registry) source(ctx context.Context, known *facts, filename string) (*source, error) {
	return known.sources.Do(ctx, filename, func() (*source, int64, error) {
		content, err := r.read(filename)
		if err != nil {
			return nil, 0, err
		}
		return content, int64(len(filename) + len(content.raw)), nil
	})
}

func (r *Registry) read(filename string) (*source, error) {
	content, err := r.files.ReadFile(filename, r.limits.FileSize)
	switch {
	case errors.Is(err, files.ErrTooLarge):
		return nil, fault.Limit(filename, "its size in bytes is over", "FileSize", r.limits.FileSize)
	case errors.Is(err, files.ErrNotRegular):
		return nil, fault.New(fault.Error, "ERR_NOT_REGULAR_FILE", "Cannot load %s: it is not a regular file", filename).
			Hinting("Folders, pipes and devices are never read. For links inside an archive, use mount.FS.")
	case err != nil && files.IsAbsent(err):
		failure := storageFault(err)
		failure.Message = "ENOENT: no such file or directory, open '" + filename + "'"
		failure.Properties = []fault.Property{{Name: "syscall", Value: "open"}, {Name: "path", Value: filename}}
		return nil, failure
	case err != nil:
		return nil, storageFault(err)
	}
	raw := string(content)
	if text := files.Text(raw); text != raw {
		return &source{raw: raw, text: text}, nil
	}
	return &source{raw: raw, text: raw}, nil
}

// storageFault describes a filesystem's error. A script cannot catch a hiccup,
// or a require in a try block would quietly settle for another module.
func storageFault(err error) *fault.Fault {
	failure := &fault.Fault{Class: fault.Error, Message: err.Error(), Cause: err}
	switch {
	case files.IsAbsent(err):
		failure.Code = "ENOENT"
	case errors.Is(err, fs.ErrPermission):
		failure.Code = "EACCES"
	default:
		failure.Code, failure.Fatal = "EIO", true
	}
	return failure
}

// record is what one runtime knows of a file, across reloads of it.
type record struct {
	module   *Module // its entry in require.cache, until a mirror takes that over
	source   *source
	scope    *scope
	order    int  // among the runtime's loads
	imported bool // import has had its source
	lent     bool // a cycle saw its exports before it finished

	needs []*resolution // failures included
	index map[need]bool // of needs, once they are many
}

type need struct{ request, filename string }

func (l *Loader) recordOf(filename string) *record {
	rec := l.records[filename]
	if rec == nil {
		rec = &record{}
		l.records[filename] = rec
	}
	return rec
}

// add notes a resolution that the file depends on.
func (rec *record) add(found *resolution) {
	const few = 16
	key := need{found.request, found.filename}
	if rec.index == nil {
		for _, old := range rec.needs {
			if old == found || (need{old.request, old.filename}) == key {
				return
			}
		}
		if rec.needs = append(rec.needs, found); len(rec.needs) > few {
			rec.index = make(map[need]bool, 4*few)
			for _, old := range rec.needs {
				rec.index[need{old.request, old.filename}] = true
			}
		}
	} else if !rec.index[key] {
		rec.index[key] = true
		rec.needs = append(rec.needs, found)
	}
}

// cached returns the module in require.cache under filename, or nil.
func (l *Loader) cached(filename string) *Module {
	if l.mirror != nil {
		return l.moduleOf(l.mirror.cache().Get(filename))
	}
	if rec := l.records[filename]; rec != nil {
		return rec.module
	}
	return nil
}

func (l *Loader) cache(filename string, m *Module) {
	if l.mirror != nil {
		must(l.mirror.cache().Set(filename, m.reflected()))
		return
	}
	m.record.module = m
}

func (l *Loader) uncache(filename string) {
	if l.mirror != nil {
		must(l.mirror.cache().Delete(filename))
	} else if rec := l.records[filename]; rec != nil {
		rec.module = nil
	}
}

// read returns a file's content. The first time in a runtime it is what the Registry has;
// a file that the runtime loads again is read again.
func (l *Loader) read(m *Module, filename string) (*source, error) {
	if err := l.admit(m, filename); err != nil {
		return nil, err
	}
	return l.readAdmitted(filename)
}

func (l *Loader) readAdmitted(filename string) (*source, error) {
	rec := l.recordOf(filename)
	name := filename
	if name == "" || name[0] != '/' {
		name = files.Join(l.dir, name)
	}
	if rec.source != nil {
		l.facts.sources.Delete(name)
	}
	content, err := l.registry.source(l.Context(), l.facts, name)
	if err == nil {
		rec.source = content
	}
	return content, err
}

// distrust forgets what was read for a file that failed to load: its author is about to fix it.
func (l *Loader) distrust(filename string) {
	l.facts.sources.Delete(filename)
	rec := l.records[filename]
	if rec == nil {
		return
	}
	if rec.imported = true; rec.scope != nil {
		l.facts.scopes.Delete(rec.scope.dir)
		if rec.scope.manifest != nil {
			l.facts.manifests.Delete(rec.scope.manifest.Dir())
		}
	}
}
