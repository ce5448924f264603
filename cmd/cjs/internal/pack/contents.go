package pack

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/iofs"
	"github.com/cjs/cjs/internal/packtable"
)

// Contents is a pack before it is written. Paths are relative to its top.
type Contents struct {
	Files []string // in order
	table packtable.Table
	from  afero.Fs
	// standIns are the texts that take the place of some of Files.
	standIns map[string]string
}

// Match returns the files that a glob names, and those in the folders that it names.
func Match(fsys afero.Fs, glob string) ([]string, error) {
	var matched []string
	tree := afero.NewIOFS(fsys)
	// A wildcard that went through links would never end in a pnpm tree.
	err := doublestar.GlobWalk(tree, path.Clean(filepath.ToSlash(glob)), func(name string, _ fs.DirEntry) error {
		return fs.WalkDir(tree, name, func(name string, _ fs.DirEntry, err error) error {
			matched = append(matched, path.Join("/", name))
			return err
		})
	}, doublestar.WithNoFollow())
	if err == nil && len(matched) == 0 {
		err = errors.New("nothing in the working directory matches")
	}
	return matched, err
}

// Contents returns what was found, with the licences of its packages, less the paths that skip names.
func (r *Recorder) Contents(skip func(name string) bool) (*Contents, error) {
	g := gatherer{System: files.New(r.DirFs), skip: skip, files: map[string]bool{}, folders: map[string]bool{}, links: map[string]string{}}
	for _, name := range r.paths() {
		if err := g.add(name); err != nil {
			return nil, err
		}
	}
	if err := g.addLicences(); err != nil {
		return nil, err
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(g.files)), slices.Collect(maps.Keys(g.links)), slices.Collect(maps.Keys(g.folders))) {
		for name != "." {
			name = path.Dir(name)
			delete(g.folders, name)
		}
	}
	delete(g.folders, ".")
	c := &Contents{Files: slices.Sorted(maps.Keys(g.files)), from: r.DirFs, standIns: map[string]string{}}
	c.table = packtable.Table{Format: packtable.Format, Links: g.links, Folders: slices.Sorted(maps.Keys(g.folders)), Listing: listing(c.Files)}
	return c, nil
}

// listing digests sorted names.
func listing(names []string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(names, "\x00"))))
}

type gatherer struct {
	*files.System
	skip           func(name string) bool
	files, folders map[string]bool
	links          map[string]string
}

// add takes a file under its real path, so that a package stays one instance, and the links that lead there.
func (g *gatherer) add(name string) error {
	info, err := g.Fs.Stat(name)
	if files.IsAbsent(err) { // a link that leads nowhere
		return nil
	} else if err != nil {
		return err
	}
	real, links, err := g.RealPath(name)
	if err != nil || real == "/"+packtable.Name || strings.Contains(real, "/"+stagePrefix) {
		return err
	}
	for _, link := range links {
		target, _, err := g.RealPath(link)
		if err == nil {
			target, err = filepath.Rel(path.Dir(link), target)
		}
		if err != nil {
			return err
		}
		g.links[iofs.Relative(link)] = filepath.ToSlash(target)
	}
	switch {
	case g.skip(real):
	case info.IsDir():
		g.folders[iofs.Relative(real)] = true
	case files.IsRegular(info):
		g.files[iofs.Relative(real)] = true
	}
	return nil
}

var (
	licenceName = regexp.MustCompile(`(?i)(^|[-_.])(un)?licen[cs]es?($|[-_.])|^(copying|copyright|notice|third.?party.?notices?)($|[-_.])`)
	// As in LICENSE.md, LICENSE.MIT or LICENSE-2.0, and unlike license.key or notice.go.
	licenceExtension = regexp.MustCompile(`^(|\.[A-Z0-9]+|\.(md|markdown|txt|rst|html))$`)
)

func (g *gatherer) addLicences() error {
	packages := map[string]bool{}
	for name := range g.files {
		if dir := survey.InstalledDir("/" + name); dir != "" {
			packages[dir] = true
		}
		if path.Base(name) == "package.json" {
			packages[path.Dir("/"+name)] = true
		}
	}
	for dir := range packages {
		for _, name := range g.Names(dir) {
			if !licenceName.MatchString(name) || !licenceExtension.MatchString(path.Ext(name)) {
				continue
			}
			if err := g.addLicence(path.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLicence also takes the files of a folder such as LICENSES.
func (g *gatherer) addLicence(name string) error {
	if kind, _, err := g.Stat(name); kind != files.Dir {
		return cmp.Or(err, g.add(name))
	}
	if base := strings.ToLower(path.Base(name)); base != "licenses" && base != "licences" {
		return nil
	}
	for _, child := range g.Names(name) {
		if err := g.add(path.Join(name, child)); err != nil {
			return err
		}
	}
	return nil
}
