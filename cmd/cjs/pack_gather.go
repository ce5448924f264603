package main

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/web"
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

func (p *packing) gather(entries, args []string) (*survey.Survey, error) {
	included, err := p.include()
	if err != nil {
		return nil, err
	}
	found, err := p.survey(entries, included)
	if err != nil {
		return nil, err
	}
	if p.run {
		loaded := map[string]bool{}
		for _, entry := range entries {
			its, err := p.runEntry(entry, args)
			if err != nil {
				return nil, err
			}
			maps.Copy(loaded, its)
		}
		// What only the run found has requests of its own, which it may not have made this time.
		for _, file := range found.Files {
			delete(loaded, file.Name)
		}
		if len(loaded) > 0 {
			if found, err = p.survey(entries, slices.Concat(included, slices.Sorted(maps.Keys(loaded)))); err != nil {
				return nil, err
			}
		}
	}
	return found, p.listUnfollowed(found)
}

// include returns the scripts among what --include adds.
func (p *packing) include() (scripts []string, err error) {
	for _, glob := range p.includes {
		matched, err := pack.Match(p.recorder.DirFs, p.host.relative(p.host.path(glob)))
		if err != nil {
			return nil, fmt.Errorf("--include %s: %w", glob, err)
		}
		for _, name := range slices.DeleteFunc(matched, p.isOutput) {
			p.recorder.Add(name)
			if real, _, err := files.New(p.recorder).RealPath(name); err == nil && isScript(p.recorder, real) {
				scripts = append(scripts, real)
			}
		}
	}
	return scripts, nil
}

func (p *packing) survey(entries, extras []string) (*survey.Survey, error) {
	defer p.progress.clear()
	config := survey.Config{FS: p.recorder, Options: p.inside.options, Entries: entries, Extras: extras, Progress: p.progress.counting("Reading")}
	if p.production {
		config.Production = func(filename string, made bool) {
			if made {
				p.recorder.Add(filename)
			} else if isScript(p.recorder.DirFs, filename) {
				p.recorder.Spare(filename)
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
	if err := p.compareWithDisk(found); err != nil {
		return nil, err
	}
	// If a program could do without esm, the pack must also hold the files that it would load.
	// The first try goes past the recorder, so that it adds nothing if it fails.
	if can, err := found.CanDropESM(p.command.Context(), p.recorder.DirFs); !can {
		return found, err
	}
	_, err = found.CanDropESM(p.command.Context(), p.recorder)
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
	var unfollowed []survey.Finding
	broken := false
	for _, finding := range found.Findings {
		if finding.Kind == survey.Global || finding.Kind == survey.LeftOut {
			continue
		}
		// A run may show that a script's own hooks find it, and the Go program may supply an addon.
		if !finding.Certain || p.run || finding.Kind == survey.Addon {
			finding.Severity = survey.Note
		}
		broken = broken || finding.Severity == survey.Failure
		unfollowed = append(unfollowed, finding)
	}
	if out := newScreen(p.command.ErrOrStderr()); len(unfollowed) > 0 {
		fmt.Fprintln(out, "Could not follow:")
		printFindings(out, p.inside, unfollowed)
	}
	if broken {
		return errors.New("the entry cannot load, so nothing was written (name modules that Go supplies with --external)")
	}
	return nil
}

// runEntry returns the scripts that were loaded.
func (p *packing) runEntry(entry string, args []string) (map[string]bool, error) {
	p.recorder.Running = true
	defer func() { p.recorder.Running = false }()
	loaded := map[string]bool{}
	watch := cjs.WithPolicy(func(access cjs.Access) error {
		if !access.Builtin && isScript(p.recorder.DirFs, access.Filename) {
			loaded[access.Filename] = true
		}
		return nil
	})
	config := grant(p.command, args)
	if p.production {
		config.Env = append(slices.DeleteFunc(config.Env, func(pair string) bool { return strings.HasPrefix(pair, "NODE_ENV=") }), "NODE_ENV=production")
	}
	err := runMain(p.command.Context(), cjs.NewRegistry(withScratch(p.recorder), p.inside.options...), nil, entry, config, web.Config{}, watch)
	ended, ok := errors.AsType[*exit](err)
	if !ok {
		return nil, err
	} else if ended.status == 0 {
		return loaded, nil
	}
	if ended.cause != nil {
		printFailure(p.command.ErrOrStderr(), ended.cause)
	}
	err = fmt.Errorf("the entry ended with status %d, so nothing was written", ended.status)
	if len(p.externals) > 0 {
		err = fmt.Errorf("%w (an --external module is empty in this run: use --include in place of --run)", err)
	}
	return nil, err
}
