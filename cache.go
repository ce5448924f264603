package cjs

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"math"
	"slices"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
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
	manifests   *memo.Table[string, knownManifest] // by folder
	scopes      *memo.Table[string, *scope]        // by folder
	resolutions *memo.Table[question, *resolution]
	sources     *memo.Table[string, *source]
	maps        *memo.Table[mapKey, knownMap]
}

func newFacts(budget *memo.Budget) *facts {
	return &facts{
		realDirs:    memo.NewTable[string, *realDir](budget),
		manifests:   memo.NewTable[string, knownManifest](budget),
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
	f.manifests.DeleteFunc(func(_ string, m knownManifest) bool { return changed.touch(m.probes) })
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
	digest    digest // of text
}

func newSource(text string) *source {
	return &source{raw: text, text: text, digest: sha256.Sum256([]byte(text))}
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
	var content source
	err := r.files.Read(filename, r.limits.FileSize, func(raw, text []byte) {
		content.raw, content.digest = string(raw), sha256.Sum256(text)
		if content.text = content.raw; !bytes.Equal(raw, text) {
			content.text = string(text)
		}
	})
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
	return &content, nil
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
	filename string
	module   *Module // its entry in require.cache, until a mirror takes that over
	source   *source
	scope    *scope
	epoch    int64 // how many invalidations came before it was read
	failed   bool  // to load, the last time
	numbered bool  // a module of it is in Loader.numbered
	order    int   // among the runtime's loads
	imported bool  // import has had its source
	lent     bool  // a cycle saw its exports before it finished

	needs []*resolution // with failures, and some repeats
}

func (l *Loader) recordOf(filename string) *record {
	rec := l.findRecord(filename)
	if rec == nil {
		rec = &record{filename: filename}
		l.records[filename], l.latest = rec, rec
	}
	return rec
}

// findRecord saves a lookup at each step of a load, which all ask about the same file.
func (l *Loader) findRecord(filename string) *record {
	if l.latest == nil || l.latest.filename != filename {
		l.latest = l.records[filename]
	}
	return l.latest
}

// add notes a resolution that the file depends on.
func (rec *record) add(found *resolution) {
	// Weeding out repeats in batches costs less than looking for each.
	if last := len(rec.needs) - 1; last >= 0 && rec.needs[last] == found {
		return
	}
	const few = 1024
	if len(rec.needs) >= few && len(rec.needs) == cap(rec.needs) {
		seen := map[[2]string]bool{}
		rec.needs = slices.DeleteFunc(rec.needs, func(old *resolution) bool {
			key := [2]string{old.request, old.filename}
			defer func() { seen[key] = true }()
			return seen[key]
		})
		rec.needs = slices.Grow(rec.needs, len(rec.needs))
	}
	rec.needs = append(rec.needs, found)
}

// cached returns the module in require.cache under filename, or nil.
func (l *Loader) cached(filename string) *Module {
	if l.mirror != nil {
		return l.moduleOf(l.mirror.cache().Get(filename))
	}
	if rec := l.findRecord(filename); rec != nil {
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
	} else if rec := l.findRecord(filename); rec != nil {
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
	rec.epoch, rec.failed = l.registry.history.count.Load(), false
	content, err := l.registry.source(l.Context(), l.facts, name)
	if err == nil {
		rec.source = content
	}
	return content, err
}

// distrust forgets what was read for a file that failed to load: its author is about to fix it.
func (l *Loader) distrust(filename string) {
	l.facts.sources.Delete(filename)
	rec := l.findRecord(filename)
	if rec == nil {
		return
	}
	if rec.imported, rec.failed = true, true; rec.scope != nil {
		l.facts.forgetScope(rec.scope.dir)
	}
}

func (f *facts) forgetScope(dir string) {
	if known, ok := f.scopes.Get(dir); ok && known.manifest != nil {
		f.manifests.Delete(known.manifest.Dir())
	}
	f.scopes.Delete(dir)
}
