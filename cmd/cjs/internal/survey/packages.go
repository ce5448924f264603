package survey

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/manifest"
)

// A Package is one installed copy, with those of its files that the entry leads to.
type Package struct {
	Name, Version, Dir string
	Files              []*File
	Size               int64
	Requires           []*Package // by name
}

// Packages groups the files. The entry's package comes first.
func (s *Survey) Packages() []*Package {
	var packages []*Package
	byDir, byFile := map[string]*Package{}, map[*File]*Package{}
	// A file in no package belongs with the entry.
	entryDir := cmp.Or(s.packageDir(s.Files[0].Name), path.Dir(s.Files[0].Name))
	for _, file := range s.Files {
		dir := cmp.Or(s.packageDir(file.Name), entryDir)
		owner := byDir[dir]
		if owner == nil {
			found := s.manifestIn(dir)
			owner = &Package{Name: cmp.Or(found.Name, installedName(dir)), Version: found.Version, Dir: dir}
			byDir[dir], packages = owner, append(packages, owner)
		}
		byFile[file], owner.Files, owner.Size = owner, append(owner.Files, file), owner.Size+file.Size
	}
	for _, owner := range packages {
		for _, file := range owner.Files {
			for _, required := range file.Requires {
				if other := byFile[required]; other != owner && !slices.Contains(owner.Requires, other) {
					owner.Requires = append(owner.Requires, other)
				}
			}
		}
		slices.SortFunc(owner.Requires, func(a, b *Package) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Dir, b.Dir)) })
	}
	return packages
}

const nodeModules = "/node_modules/"

// InstalledDir returns the folder of the package under node_modules that holds a file, or "".
func InstalledDir(filename string) string {
	start := strings.LastIndex(filename, nodeModules)
	if start < 0 {
		return ""
	}
	start += len(nodeModules)
	parts, length := strings.Split(filename[start:], "/"), 1
	if strings.HasPrefix(parts[0], "@") && len(parts) > 1 {
		length++
	}
	return filename[:start] + strings.Join(parts[:length], "/")
}

func installedName(dir string) string {
	if start := strings.LastIndex(dir, nodeModules); start >= 0 {
		return dir[start+len(nodeModules):]
	}
	return path.Base(dir)
}

// packageDir passes over a package.json that has no name, which only sets a folder's "type".
func (s *Survey) packageDir(filename string) string {
	if dir := InstalledDir(filename); dir != "" {
		return dir
	}
	for dir := filename; dir != "/"; {
		if dir = path.Dir(dir); s.manifestIn(dir).Name != "" {
			return dir
		}
	}
	return ""
}

// manifestIn returns an empty one if there is none that can be read. Where that matters, it is a Finding.
func (s *Survey) manifestIn(dir string) *manifest.Manifest {
	if known := s.manifests[dir]; known != nil {
		return known
	}
	found, filename := &manifest.Manifest{}, path.Join(dir, "package.json")
	const mostBytes = 64 << 20
	_ = s.host.Files().Read(filename, mostBytes, func(_, text []byte) {
		if parsed, err := manifest.Parse(filename, string(text), jsoncheck.MaxDepth); err == nil {
			found = parsed
		}
	})
	s.manifests[dir] = found
	return found
}

// Duplicates returns the copies of each package that is there more than once, by name.
func Duplicates(packages []*Package) [][]*Package {
	byName := map[string][]*Package{}
	for _, p := range packages {
		byName[p.Name] = append(byName[p.Name], p)
	}
	var duplicates [][]*Package
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if len(byName[name]) > 1 {
			duplicates = append(duplicates, byName[name])
		}
	}
	return duplicates
}
