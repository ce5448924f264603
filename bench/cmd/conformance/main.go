// Command conformance replays the cases that were recorded under Node, with cjs
// and with goja_nodejs, and prints how many pass as a Markdown table. A case
// passes when its standard output and exit status are Node's.
//
// From the repository's root, with npm on the path:
//
//	go run -C bench ./cmd/conformance
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/cjs/cjs/internal/casetest"
)

// A suite is a row of the table.
type suite struct {
	name   string
	layOut func(scratch string) ([]casetest.Case, error)
}

// A comparison holds the settings of one run.
type comparison struct {
	testdata string
	timeout  time.Duration
	verbose  bool
}

func main() {
	if len(os.Args) == 4 && os.Args[1] == childCommand {
		os.Exit(runAsChild(os.Args[2], os.Args[3]))
	}
	var c comparison
	flag.StringVar(&c.testdata, "testdata", "../testdata", "the `folder` that holds the suites")
	flag.DurationVar(&c.timeout, "timeout", time.Minute, "how long one case may take")
	flag.BoolVar(&c.verbose, "v", false, "describe each failure on standard error")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.printTable(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(1)
	}
}

func (c comparison) suites(ctx context.Context) []suite {
	var suites []suite
	for _, name := range []string{"loader", "node", "esm"} {
		suites = append(suites, suite{name, func(scratch string) ([]casetest.Case, error) {
			return casetest.ArchiveCases(filepath.Join(c.testdata, "conformance", name), scratch)
		}})
	}
	return append(suites, suite{"packages", func(string) ([]casetest.Case, error) {
		return casetest.PackageCases(ctx, filepath.Join(c.testdata, "packages"))
	}})
}

func (c comparison) printTable(ctx context.Context) error {
	table := fmt.Sprintf("| Suite | Cases | %s | %s |\n|---|--:|--:|--:|\n", engineCJS, engineGojaNodejs)
	for _, s := range c.suites(ctx) {
		ours, total, err := c.countPassed(ctx, s, engineCJS)
		if err != nil {
			return err
		}
		theirs, _, err := c.countPassed(ctx, s, engineGojaNodejs)
		if err != nil {
			return err
		}
		table += fmt.Sprintf("| %s | %d | %d | %d |\n", s.name, total, ours, theirs)
	}
	_, err := fmt.Print(table)
	return err
}

// countPassed lays the suite out afresh, so that no engine meets files that another wrote.
func (c comparison) countPassed(ctx context.Context, s suite, engine string) (passed, total int, err error) {
	scratch, err := os.MkdirTemp("", "cjs-conformance-")
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	cases, err := s.layOut(scratch)
	if err != nil {
		return 0, 0, err
	}
	run, err := inChild(engine, c.timeout)
	if err != nil {
		return 0, 0, err
	}
	for _, recorded := range cases {
		switch difference := recorded.Replay(ctx, run); {
		case ctx.Err() != nil:
			return 0, 0, context.Cause(ctx)
		case difference == nil:
			passed++
		case c.verbose:
			fmt.Fprintf(os.Stderr, "FAIL %s %s/%s: %v\n", engine, s.name, recorded.Name(), difference)
		}
	}
	return passed, len(cases), nil
}
