package mount

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/cjs/cjs/internal/files"
)

// packedLinks adds to a tree what the packs in it list in their tables. What the tree stores comes first.
type packedLinks struct {
	tree   fs.ReadLinkFS
	tables sync.Map // folder to table
}

// tableFor returns the table of the nearest pack at or above dir.
func (p *packedLinks) tableFor(dir string) (found table, err error) {
	if known, ok := p.tables.Load(dir); ok {
		return known.(table), nil
	}
	if found, err = readTable(p.tree, dir); err == nil && found.entries == nil && dir != "." {
		found, err = p.tableFor(path.Dir(dir))
	}
	if err == nil {
		p.tables.Store(dir, found)
	}
	return found, err
}

func (p *packedLinks) Lstat(name string) (fs.FileInfo, error) {
	listed, err := p.tableFor(path.Dir(name))
	if err != nil {
		return nil, err
	}
	info, err := p.tree.Lstat(name)
	if entry, ok := listed.entries[name]; ok && files.IsAbsent(err) {
		return entry, nil
	}
	return info, err
}

func (p *packedLinks) ReadLink(name string) (string, error) {
	info, err := p.Lstat(name)
	if err != nil {
		return "", err
	}
	if entry, ok := info.(tableEntry); ok {
		return entry.readLink()
	}
	return p.tree.ReadLink(name)
}

func (p *packedLinks) Open(name string) (fs.File, error) {
	info, err := p.Lstat(name)
	if err != nil || !info.IsDir() {
		return p.tree.Open(name)
	}
	listed, err := p.tableFor(name)
	if err != nil {
		return nil, err
	}
	_, onlyListed := info.(tableEntry)
	if !onlyListed && listed.children[name] == nil {
		return p.tree.Open(name)
	}
	var entries []fs.DirEntry
	if !onlyListed {
		if entries, err = fs.ReadDir(p.tree, name); err != nil {
			return nil, err
		}
	}
	return newListing(info, entries, listed.children[name]), nil
}

// listing is an open folder whose entries are known.
type listing struct {
	info   fs.FileInfo
	unread []fs.DirEntry
}

func newListing(info fs.FileInfo, entries []fs.DirEntry, listed []fs.FileInfo) *listing {
	for _, child := range listed {
		entries = append(entries, fs.FileInfoToDirEntry(child))
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return &listing{info, slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() })}
}

func (l *listing) Stat() (fs.FileInfo, error)      { return l.info, nil }
func (*listing) Read([]byte) (int, error)          { return 0, syscall.EISDIR }
func (*listing) ReadAt([]byte, int64) (int, error) { return 0, syscall.EISDIR }
func (*listing) Seek(int64, int) (int64, error)    { return 0, syscall.EISDIR }
func (*listing) Close() error                      { return nil }

func (l *listing) ReadDir(count int) ([]fs.DirEntry, error) { return nextPage(&l.unread, count) }

// nextPage takes entries as ReadDir does: all of them unless count is above zero.
func nextPage[T any](unread *[]T, count int) ([]T, error) {
	switch {
	case count <= 0:
		count = len(*unread)
	case len(*unread) == 0:
		return nil, io.EOF
	}
	page := (*unread)[:min(count, len(*unread))]
	*unread = (*unread)[len(page):]
	return slices.Clip(page), nil
}
