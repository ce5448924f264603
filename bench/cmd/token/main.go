// Command token times signing an ES256 token with jose, with cjs and `node --jitless`.
//
// From the repository's root, with npm on the path:
//
//	go run -C bench ./cmd/token -node PATH
package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/cjs/cjs/bench/internal/rig"
)

func main() { rig.Compare("applications", compare) }

func compare(ctx context.Context, r *rig.Rig, rivals rig.Rivals) error {
	ours, err := microseconds(ctx, r, rivals.CJS, "run")
	if err != nil {
		return err
	}
	theirs, err := microseconds(ctx, r, rivals.Node, "--jitless")
	if err != nil {
		return err
	}
	fmt.Printf("A token takes %.0f µs with cjs and %.0f µs with node %s --jitless: %.1f times\n", ours, theirs, rivals.NodeVersion, ours/theirs)
	return nil
}

func microseconds(ctx context.Context, r *rig.Rig, command ...string) (float64, error) {
	result, err := r.Run(ctx, append(command, filepath.Join(r.Root, "bench", "jobs", "token.js"))...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(result.Output, 64)
}
