// Command token times signing an ES256 token with jose, with cjs and `node --jitless`.
//
// From the repository's root, with npm on the path:
//
//	go run -C bench ./cmd/token -node PATH
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"

	"github.com/cjs/cjs/bench/internal/rig"
)

func main() {
	var flags rig.Flags
	flags.Register(flag.CommandLine)
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flags)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "token:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, flags rig.Flags) (err error) {
	r, err := flags.Open(ctx, "applications")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	node, version, err := r.Node(ctx)
	if err != nil {
		return err
	}
	cjs, err := r.CJS(ctx)
	if err != nil {
		return err
	}
	ours, err := microseconds(ctx, r, cjs, "run")
	if err != nil {
		return err
	}
	theirs, err := microseconds(ctx, r, node, "--jitless")
	if err != nil {
		return err
	}
	fmt.Printf("A token takes %.0f µs with cjs and %.0f µs with node %s --jitless: %.1f times\n", ours, theirs, version, ours/theirs)
	return nil
}

func microseconds(ctx context.Context, r *rig.Rig, command ...string) (float64, error) {
	result, err := r.Run(ctx, append(command, filepath.Join(r.Root, "bench", "jobs", "token.js"))...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(result.Output, 64)
}
