// Command wasm times hash-wasm and sql.js with cjs, with wazero alone and with Node, and prints a Markdown table.
//
// From the repository's root, with npm on the path:
//
//	go run -C bench ./cmd/wasm -node PATH
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/cjs/cjs/bench/internal/rig"
)

// A timing is what jobs.js reports of one job: its best round.
type timing struct {
	Name, Sample string
	Milliseconds float64
}

func main() { rig.Compare("applications", compare) }

func compare(ctx context.Context, r *rig.Rig, rivals rig.Rivals) error {
	jobs := filepath.Join(r.Root, "bench", "cmd", "wasm", "jobs.js")
	if _, err := r.Run(ctx, rivals.Node, jobs, r.Scratch); err != nil {
		return err
	}
	theirs, err := measure(ctx, r, rivals.Node, jobs)
	if err != nil {
		return err
	}
	ours, err := measure(ctx, r, rivals.CJS, "run", jobs)
	if err != nil {
		return err
	}
	fmt.Printf("| Job | cjs, ms | wazero alone, ms | Ratio | Node %s, ms | Ratio |\n|---|--:|--:|--:|--:|--:|\n", rivals.NodeVersion)
	for i, our := range ours {
		their := theirs[i]
		if our.Sample != their.Sample {
			return fmt.Errorf("%s gives %q, and in Node %q", our.Name, our.Sample, their.Sample)
		}
		bare, err := replay(ctx, filepath.Join(r.Scratch, strconv.Itoa(i)))
		if err != nil {
			return fmt.Errorf("replaying %s: %w", our.Name, err)
		}
		fmt.Printf("| %s | %.0f | %.0f | %.2f | %.1f | %.1f |\n",
			our.Name, our.Milliseconds, bare, our.Milliseconds/bare, their.Milliseconds, our.Milliseconds/their.Milliseconds)
	}
	return nil
}

func measure(ctx context.Context, r *rig.Rig, command ...string) (timings []timing, err error) {
	result, err := r.Run(ctx, command...)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(result.Output), &timings)
	return timings, err
}
