package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"runtime/pprof"
	"strconv"
	"time"

	"github.com/dop251/goja"
	"github.com/google/pprof/profile"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bench/internal/rig"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/node"
)

// share is the least time that a job gets in the profile, so that the quick ones count too. Cold loads get three.
const share = 3 * time.Second

// writeProfile runs the work in this process. The compiler matches a profile by
// the names of functions, so it serves any program that links the same packages.
func writeProfile(ctx context.Context, r *rig.Rig, s settings) error {
	var recorded bytes.Buffer
	if err := pprof.StartCPUProfile(&recorded); err != nil {
		return err
	}
	err := exercise(ctx, r, s)
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	full, err := profile.Parse(&recorded)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := compact(full).Write(&out); err != nil {
		return err
	}
	return os.WriteFile(s.profile, out.Bytes(), 0o644)
}

func exercise(ctx context.Context, r *rig.Rig, s settings) error {
	for _, job := range s.jobs {
		if err := repeat(ctx, r, share, "main.js", job, strconv.Itoa(s.large)); err != nil {
			return fmt.Errorf("%s: %w", job, err)
		}
	}
	return repeat(ctx, r, 3*share, "loads.js")
}

// repeat runs a script, each time on a new cache, until the duration has passed.
func repeat(ctx context.Context, r *rig.Rig, duration time.Duration, name string, args ...string) error {
	for start := time.Now(); time.Since(start) < duration; {
		if err := runCold(ctx, r.Modules, script(r, name), args); err != nil {
			return err
		}
	}
	return nil
}

func runCold(ctx context.Context, modules, entry string, args []string) error {
	loader, err := cjs.NewRegistry(afero.NewOsFs(), esm.Support(), cjs.WithGlobalFolders(modules)).Enable(goja.New())
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, node.Config{Stderr: os.Stderr, Env: []string{"NODE_ENV=production"}, Args: args})
	if err != nil {
		return err
	}
	defer process.Close()
	status, err := process.Run(ctx, entry)
	if err == nil && status != 0 {
		return fmt.Errorf("%s exited with %d", entry, status)
	}
	return err
}

// compact keeps what the compiler reads: the names and lines of each sample's two innermost frames.
// That also drops this machine's paths. The sample types stay, so that it merges with other CPU profiles.
func compact(p *profile.Profile) *profile.Profile {
	for _, s := range p.Sample {
		s.Location = s.Location[:min(len(s.Location), 2)]
	}
	for _, location := range p.Location {
		location.Address, location.Mapping = 0, nil
	}
	for _, function := range p.Function {
		function.Filename = ""
	}
	p.Mapping, p.TimeNanos = nil, 0
	return p.Compact()
}
