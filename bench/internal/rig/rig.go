// Package rig sets up what a comparison with Node needs: Node, the cjs command and installed packages.
package rig

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/cjs/cjs/internal/casetest"
)

// Flags are the settings that every comparison takes.
type Flags struct {
	node, cjs, root, installed string
	timeout                    time.Duration
}

// Register adds the flags to a command's own.
func (f *Flags) Register(set *flag.FlagSet) {
	set.StringVar(&f.node, "node", "node", "the `path` of Node 26")
	set.StringVar(&f.cjs, "cjs", "", "the `path` of a cjs command to use, in place of building one")
	set.StringVar(&f.root, "root", "..", "the repository's `folder`")
	set.StringVar(&f.installed, "installed", "", "a `folder` whose node_modules to use, in place of running npm")
	set.DurationVar(&f.timeout, "timeout", 2*time.Minute, "how long one process may take")
}

// A Rig serves one run of a comparison.
type Rig struct {
	Root    string // the repository
	Modules string // the node_modules folder, which is shared: do not write to it
	Scratch string // removed by Close
	flags   Flags
}

// Open installs the npm project in testdata/project.
func (f Flags) Open(ctx context.Context, project string) (*Rig, error) {
	root, err := filepath.Abs(f.root)
	if err != nil {
		return nil, err
	}
	installed := f.installed
	if installed == "" {
		if installed, err = casetest.Installed(ctx, filepath.Join(root, "testdata", project)); err != nil {
			return nil, err
		}
	}
	modules, err := filepath.Abs(filepath.Join(installed, "node_modules"))
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(modules); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "cjs-bench-")
	if err != nil {
		return nil, err
	}
	return &Rig{Root: root, Modules: modules, Scratch: scratch, flags: f}, nil
}

// Close removes the scratch folder.
func (r *Rig) Close() error { return os.RemoveAll(r.Scratch) }

// Node returns the path and the version of Node 26.
func (r *Rig) Node(ctx context.Context) (path, version string, err error) {
	if path, err = exec.LookPath(r.flags.node); err != nil {
		return "", "", fmt.Errorf("name Node 26 with -node: %w", err)
	}
	result, err := r.Run(ctx, path, "--version")
	if err != nil {
		return "", "", err
	}
	if !strings.HasPrefix(result.Output, "v26.") {
		return "", "", fmt.Errorf("name Node 26 with -node: %s is %q", path, result.Output)
	}
	return path, result.Output, nil
}

// CJS returns the path of the command, which it builds as `go install` would unless -cjs names one.
func (r *Rig) CJS(ctx context.Context) (string, error) {
	if r.flags.cjs != "" {
		return exec.LookPath(r.flags.cjs)
	}
	if output, err := exec.CommandContext(ctx, "go", "build", "-C", r.Root, "-o", r.Scratch, "./cmd/cjs").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building cjs: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(r.Scratch, "cjs"))
}

// A Result is what a process left.
type Result struct {
	Output string // standard output, trimmed
	// PeakBytes is the most resident memory, or 0 where the system does not say.
	// Linux starts it at the parent's, so a comparison keeps its own process small.
	PeakBytes int64
}

// Run runs a program that finds the packages through NODE_PATH. It inherits the environment, GOGC included.
func (r *Rig) Run(ctx context.Context, command ...string) (Result, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, r.flags.timeout, fmt.Errorf("stopped after the -timeout of %v", r.flags.timeout))
	defer cancel()
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Env = append(os.Environ(), "NODE_ENV=production", "NODE_PATH="+r.Modules, "NODE_OPTIONS=")
	output, err := process.Output()
	if err == nil {
		return Result{Output: string(bytes.TrimSpace(output)), PeakBytes: peakBytes(process.ProcessState)}, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w\n%s", err, bytes.TrimSpace(failed.Stderr))
	}
	return Result{}, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
}
