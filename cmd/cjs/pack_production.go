package main

import (
	"path"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/internal/programs"
	"github.com/cjs/cjs/internal/seam"
)

// leaveOutSpared reads from the disk, past the recorder, so that it adds nothing to the pack.
func (p *packing) leaveOutSpared(contents *pack.Contents) error {
	loader, err := p.host.registry().Enable(goja.New())
	if err != nil {
		return err
	}
	for _, name := range p.recorder.Spared() {
		names, err := exportNames(seam.Of(loader).Tools(), path.Join(p.host.dir, name), map[string]bool{})
		if err != nil {
			return err
		}
		slices.Sort(names)
		contents.LeaveOut(name, slices.Compact(names))
	}
	return nil
}

// exportNames returns the names that an import finds in a CommonJS file, and in those that it exports again.
func exportNames(disk seam.ToolHost, filename string, seen map[string]bool) ([]string, error) {
	seen[filename] = true
	_, scanned, err := disk.Inspect(filename, programs.ExportNames, nil)
	if err != nil {
		return nil, err
	}
	names := scanned.Names
	for _, request := range scanned.Reexports {
		if target, err := disk.Locate(request, filename, false); err == nil && scriptName.MatchString(target.Filename) && !seen[target.Filename] {
			more, err := exportNames(disk, target.Filename, seen)
			if err != nil {
				return nil, err
			}
			names = append(names, more...)
		}
	}
	return names, nil
}
