// Command jobs times twelve jobs on real packages with cjs, `node --jitless` and
// QuickJS, checks that their results agree, and prints a Markdown table. With
// -pgo it writes a profile for the Go compiler instead.
//
// From the repository's root, with npm on the path:
//
//	go run -C bench ./cmd/jobs -node PATH
//	go run -C bench ./cmd/jobs -pgo ../cmd/cjs/default.pgo
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cjs/cjs/bench/internal/rig"
)

// allJobs are the exports of jobs/jobs.js.
const allJobs = "marked,markdown-it,highlight.js,acorn,postcss,js-yaml,handlebars,react,zod,semver,papaparse,json"

// settings are the command's flags.
type settings struct {
	rig          rig.Flags
	jobs         []string
	small, large int
	profile      string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "jobs:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) (err error) {
	switch {
	case len(args) == 3 && args[0] == bundleCommand:
		return bundle(args[1], os.Getenv("NODE_PATH"), args[2])
	case len(args) == 4 && args[0] == quickJSCommand:
		return runInQuickJS(ctx, args[1], args[2], args[3])
	}
	s, err := parse(args)
	if err != nil {
		return err
	}
	r, err := s.rig.Open(ctx, "packages")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	if s.profile != "" {
		return writeProfile(ctx, r, s)
	}
	return race(ctx, r, s)
}

func parse(args []string) (settings, error) {
	var s settings
	set := flag.NewFlagSet("jobs", flag.ExitOnError)
	s.rig.Register(set)
	jobs := set.String("jobs", allJobs, "the `names` of the jobs to run")
	set.IntVar(&s.small, "small", 100, "the `size` that growth is measured from")
	set.IntVar(&s.large, "large", 1000, "the `size` at which engines are compared and profiles taken")
	set.StringVar(&s.profile, "pgo", "", "write a profile for the compiler to `file`, in place of the table")
	if err := set.Parse(args); err != nil {
		return s, err
	}
	if set.NArg() > 0 {
		return s, fmt.Errorf("unexpected argument %q: pick jobs with -jobs", set.Arg(0))
	}
	if s.small < 1 || s.large < s.small {
		return s, fmt.Errorf("-small is %d, but must be from 1 to -large, which is %d", s.small, s.large)
	}
	s.jobs = strings.Split(*jobs, ",")
	for _, job := range s.jobs {
		if !slices.Contains(strings.Split(allJobs, ","), job) {
			return s, fmt.Errorf("no job is named %q: choose from %s", job, allJobs)
		}
	}
	return s, nil
}

func script(r *rig.Rig, name string) string { return filepath.Join(r.Root, "bench", "jobs", name) }
