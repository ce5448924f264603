package main

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
)

func (p *packing) findEntry(name string) (string, error) {
	filename, err := p.host.entry(name)
	if err != nil {
		return "", err
	}
	if !files.Within(filename, p.host.dir) {
		return "", outside(filename)
	}
	// Resolving the name inside records the manifests and links on the way.
	_, _ = p.inside.entry(p.host.relative(p.host.path(name)))
	return path.Join("/", p.host.relative(filename)), nil
}

func outside(filename string) error {
	return fmt.Errorf("%s is outside the working directory: run pack from a folder that holds it, such as the top of the workspace", printable(filename))
}

func (p *packing) survey(entry string) (*survey.Survey, error) {
	config := survey.Config{FS: p.recorder, Options: p.inside.options, Entry: entry, Progress: p.progress.counting("Reading")}
	for _, glob := range p.includes {
		matched, err := pack.Match(p.recorder.DirFs, glob)
		if err != nil {
			return nil, fmt.Errorf("--include %s: %w", glob, err)
		}
		for _, name := range slices.DeleteFunc(matched, p.isOutput) {
			p.recorder.Add(name)
			if real, _, err := files.New(p.recorder).RealPath(name); err == nil && isScript(p.recorder, real) {
				config.Extras = append(config.Extras, real)
			}
		}
	}
	found, err := survey.Take(p.command.Context(), config)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(found.Files, func(file *survey.File) bool { return p.isOutput(file.Name) }); i >= 0 {
		return nil, fmt.Errorf("the entry needs %s, which the output would replace", p.inside.show(found.Files[i].Name))
	}
	// If a program could do without esm, the pack must also hold the files that it would load.
	trial := config
	trial.FS, trial.Progress = p.recorder.DirFs, nil
	if plain, err := found.TakeWithoutESM(p.command.Context(), trial); plain == nil {
		return found, err
	}
	_, err = found.TakeWithoutESM(p.command.Context(), config)
	found.NeedsESM = nil
	return found, err
}

var (
	scriptName      = regexp.MustCompile(`\.([cm]?[jt]s|[jt]sx)$`)
	declarationName = regexp.MustCompile(`\.d\.[cm]?ts$`)
)

func isScript(fsys afero.Fs, name string) bool {
	info, err := fsys.Stat(name)
	return err == nil && !info.IsDir() && scriptName.MatchString(name) && !declarationName.MatchString(name)
}

// listUnfollowed fails if the pack surely could not run.
func (p *packing) listUnfollowed(found *survey.Survey) error {
	loader, err := p.host.registry().Enable(goja.New())
	if err != nil {
		return err
	}
	var unfollowed []survey.Finding
	broken := false
	for _, finding := range found.Findings {
		if finding.Kind == survey.Global || finding.Kind == survey.LeftOut {
			continue
		}
		if finding.Kind == survey.Missing && finding.Severity == survey.Failure {
			from := path.Join(p.host.dir, finding.Chain[len(finding.Chain)-1])
			if target, err := seam.HostOf(loader).Locate(finding.Request, from, finding.Importing); err == nil && target.Filename != "" {
				return fmt.Errorf("%s requires %q: %w", place(p.inside, finding.File, finding.Line), finding.Request, outsideOrAbsolute(target.Filename, p.host.dir))
			}
		}
		// A run may show that a script's own hooks find it, and the Go program may supply an addon.
		if !finding.Certain || p.run || finding.Kind == survey.Addon {
			finding.Severity = survey.Note
		}
		broken = broken || finding.Severity == survey.Failure
		unfollowed = append(unfollowed, finding)
	}
	p.progress.clear()
	if out := newScreen(p.command.ErrOrStderr()); len(unfollowed) > 0 {
		fmt.Fprintln(out, "Could not follow:")
		printFindings(out, p.inside, unfollowed)
	}
	if broken {
		return errors.New("the entry cannot load, so nothing was written (name modules that Go supplies with --external)")
	}
	return nil
}

func outsideOrAbsolute(filename, dir string) error {
	if files.Within(filename, dir) {
		return fmt.Errorf("%s is found only by a path on this machine, which a pack cannot keep", printable(filename))
	}
	return outside(filename)
}

func (p *packing) runEntry(entry string, args []string) error {
	p.recorder.Listings = true
	registry := cjs.NewRegistry(withScratch(p.recorder), append(p.options(), cjs.WithoutPrefetch())...)
	err := runMain(p.command.Context(), registry, entry, grant(p.command, args))
	ended, ok := errors.AsType[*exit](err)
	if !ok {
		return err
	} else if ended.status == 0 {
		return nil
	}
	if ended.cause != nil {
		printFailure(p.command.ErrOrStderr(), ended.cause)
	}
	return fmt.Errorf("the entry ended with status %d, so nothing was written", ended.status)
}
