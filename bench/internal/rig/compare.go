package rig

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
)

// Rivals are the two programs of a comparison.
type Rivals struct{ CJS, Node, NodeVersion string }

// Compare is the main function of a command that compares cjs with Node on the packages in testdata/project.
func Compare(project string, compare func(context.Context, *Rig, Rivals) error) {
	var flags Flags
	flags.Register(flag.CommandLine)
	flag.Parse()
	if err := flags.compare(project, compare); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
		os.Exit(1)
	}
}

func (f Flags) compare(project string, compare func(context.Context, *Rig, Rivals) error) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	r, err := f.Open(ctx, project)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	var rivals Rivals
	if rivals.Node, rivals.NodeVersion, err = r.Node(ctx); err != nil {
		return err
	}
	if rivals.CJS, err = r.CJS(ctx); err != nil {
		return err
	}
	return compare(ctx, r, rivals)
}
