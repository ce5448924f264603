package cjs

// Three caches serve a load.
//
//   - require.cache holds a runtime's modules, and scripts may edit it: see moduleapi.
//   - Beside it, the runtime keeps a record of each file, by which it knows what a change concerns.
//   - All runtimes share what the filesystem said (fscache) and compiled programs (programs), and never values.

import (
	"crypto/sha256"
	"path"
	"slices"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/moduleapi"
	"github.com/cjs/cjs/internal/seam"
)

// loadedFiles is what one runtime knows of the files that it has met.
type loadedFiles struct {
	records  map[string]*record
	host     record                                  // of the host's own requests, and all scripts' reads
	requests map[fscache.Request]*fscache.Resolution // those that have loaded a module
	latest   *record                                 // that find returned
	loads    int                                     // how many have started
	checked  int64                                   // how many invalidations are known not to concern this runtime
	author   fscache.Author                          // of its scripts' writes
}

// record is what one runtime knows of a file, across reloads of it.
type record struct {
	filename string
	source   *fscache.Source
	scope    *fscache.Scope
	needs    []*fscache.Resolution // with failures, and some repeats
	reads    fscache.Reads         // through the fs module
	epoch    int64                 // how many invalidations came before it was read
	order    int                   // among the runtime's loads

	failed         bool // to load, the last time
	imported       bool // import has had its source, or must not reuse it
	seenUnfinished bool // a cycle has had its exports
}

// find returns nil for a file that has no record. It saves a lookup at each step of a load, which all ask about the same file.
func (f *loadedFiles) find(filename string) *record {
	if f.latest == nil || f.latest.filename != filename {
		f.latest = f.records[filename]
	}
	return f.latest
}

func (f *loadedFiles) record(filename string) *record {
	if f.find(filename) == nil {
		f.latest = &record{filename: filename}
		f.records[filename] = f.latest
	}
	return f.latest
}

func (f *loadedFiles) startLoading(filename string) *record {
	f.loads++
	rec := f.record(filename)
	rec.order, rec.seenUnfinished = f.loads, false
	if !rec.imported { // or else these are a live ES module's
		rec.needs, rec.reads = nil, fscache.Reads{}
	}
	return rec
}

// dependOn notes that a module's file rests on a resolution. So does the file
// that is loading, which may have borrowed that module's require.
func (l *Loader) dependOn(m *moduleapi.Module, found *fscache.Resolution) {
	if m == nil || found == nil {
		return
	}
	if l.loading != nil {
		l.loading.record.add(found)
		if l.loading.module == m {
			return
		}
	}
	var rec *record
	if filename := m.LoadedFrom(); filename != "" && m != l.api.Host {
		if rec = l.files.records[filename]; rec == nil {
			rec = l.files.records[files.Join(l.dir, filename)]
		}
	}
	if rec != nil {
		rec.add(found)
	} else if l.loading == nil || m == l.api.Host {
		l.files.host.add(found)
	}
}

func (rec *record) add(found *fscache.Resolution) {
	// Weeding out repeats in batches costs less than looking for each.
	const recent, few = 8, 1024
	if slices.Contains(rec.needs[max(0, len(rec.needs)-recent):], found) {
		return
	}
	if len(rec.needs) >= few && len(rec.needs) == cap(rec.needs) {
		seen := map[[2]string]bool{}
		rec.needs = slices.DeleteFunc(rec.needs, func(old *fscache.Resolution) bool {
			key := [2]string{old.Request, old.Filename}
			defer func() { seen[key] = true }()
			return seen[key]
		})
		rec.needs = slices.Grow(rec.needs, len(rec.needs))
	}
	rec.needs = append(rec.needs, found)
}

// read returns a module's text and format, and whether its load came with those.
func (m *Module) read(filename string, declared seam.Format) (_ seam.Source, supplied bool, _ error) {
	if loaded := m.load.supplied; loaded != nil && loaded.Filename == filename {
		m.load.supplied = nil
		return loaded.Source, true, nil
	}
	if source, replaced, err := m.patches.Read(m.state, filename, declared); replaced {
		return source, false, err
	}
	content, err := m.readFile(filename)
	if err != nil {
		return seam.Source{}, false, err
	}
	return seam.Source{Filename: filename, Text: content.Text, Format: declared}, false, nil
}

// readFile asks the policies, unless the load already has.
func (m *Module) readFile(filename string) (*fscache.Source, error) {
	if err := m.admit(filename); err != nil {
		return nil, err
	}
	return m.loader.readAdmitted(filename)
}

// readAdmitted gives what the Registry has, the first time in a runtime. A file that the runtime loads again is read again.
func (l *Loader) readAdmitted(filename string) (*fscache.Source, error) {
	rec, name := l.files.record(filename), filename
	if !path.IsAbs(name) {
		name = files.Join(l.dir, name)
	}
	if rec.source != nil {
		l.resolver.cache.ForgetSource(name)
	}
	rec.epoch, rec.failed = l.registry.history.Count(), false
	content, err := l.resolver.cache.Source(l.Context(), name)
	if err == nil {
		rec.source = content
	}
	return content, err
}

// forgetFailed drops what was read for a file that failed to load: its author is about to fix it.
func (l *Loader) forgetFailed(filename string) {
	l.resolver.cache.ForgetSource(filename)
	if rec := l.files.find(filename); rec != nil {
		rec.imported, rec.failed = true, true
		if rec.scope != nil {
			l.resolver.cache.ForgetScope(rec.scope.Dir)
		}
	}
}

// program returns the compiled form of a module's source.
func (m *Module) program(source seam.Source) (*seam.Unit, error) {
	if loaded := m.load.supplied; loaded != nil && loaded.Unit != nil && loaded.Source == source {
		return loaded.Unit, nil
	}
	return m.loader.compile(source, m.load.hostSource)
}

// compile shares the program if the text is the file's own, or is trusted. Anything else is a script's making.
func (l *Loader) compile(source seam.Source, trusted bool) (*seam.Unit, error) {
	var digest [sha256.Size]byte
	if rec := l.files.find(source.Filename); rec != nil && rec.source != nil && rec.source.Text == source.Text {
		digest = rec.source.Digest
	} else if trusted {
		digest = sha256.Sum256([]byte(source.Text))
	} else {
		return l.registry.programs.Build(source, nil)
	}
	compiled, fresh, err := l.registry.programs.Shared(l.Context(), source, digest)
	if fresh && err == nil {
		l.prefetch(source.Filename, compiled)
	}
	return compiled, err
}
