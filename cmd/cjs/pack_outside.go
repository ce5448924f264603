package main

import (
	"fmt"
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
)

const packFromAbove = "run pack from a folder that holds it, such as the top of the workspace"

func outside(filename string) error {
	return fmt.Errorf("%s is outside the working directory: %s", printable(filename), packFromAbove)
}

// compareWithDisk fails if what lies outside the working directory decides how the entry loads.
func (p *packing) compareWithDisk(found *survey.Survey) error {
	loader, err := p.host.registry().Enable(goja.New())
	if err != nil {
		return err
	}
	disk := seam.Of(loader).Tools()
	for _, file := range found.Files {
		if !file.Undeclared {
			continue
		}
		format, _ := disk.Format(seam.Target{Filename: path.Join(p.host.dir, file.Name)}, nil)
		if plain, _ := format.Untyped(); plain == seam.ESModule {
			return fmt.Errorf("%s is an ES module by a package.json outside the working directory: %s", p.inside.show(file.Name), packFromAbove)
		}
	}
	for i, finding := range found.Findings {
		if finding.Kind != survey.Missing {
			continue
		}
		target, _ := disk.Locate(finding.Request, path.Join(p.host.dir, finding.Chain[len(finding.Chain)-1]), finding.Importing)
		if target.Filename == "" {
			continue
		}
		reason := outside(target.Filename)
		if files.Within(target.Filename, p.host.dir) {
			reason = fmt.Errorf("%s is found only by an absolute path, or by a package.json or a link outside the working directory", p.host.show(target.Filename))
		}
		if finding.Severity == survey.Failure {
			return fmt.Errorf("%s requires %q: %w", place(p.inside, finding.File, finding.Line), finding.Request, reason)
		}
		found.Findings[i].Message = reason.Error()
	}
	return nil
}
