// Command intl times Intl's formatters and the locale methods with cjs and Node, and prints a Markdown table.
//
// From the repository's root, with npm on the path:
//
//	go run -C bench ./cmd/intl -node PATH
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/cjs/cjs/bench/internal/rig"
)

// A timing is what loops.js reports of one loop.
type timing struct {
	Name, Sample string
	Nanoseconds  float64
}

func main() { rig.Compare("packages", compare) }

func compare(ctx context.Context, r *rig.Rig, rivals rig.Rivals) error {
	theirs, err := measure(ctx, r, rivals.Node)
	if err != nil {
		return err
	}
	ours, err := measure(ctx, r, rivals.CJS, "run")
	if err != nil {
		return err
	}
	fmt.Printf("| Call | cjs, ns | Node %s, ns | Ratio |\n|---|--:|--:|--:|\n", rivals.NodeVersion)
	for i, our := range ours {
		their := theirs[i]
		if our.Sample != their.Sample {
			return fmt.Errorf("%s gives %q, and in Node %q", our.Name, our.Sample, their.Sample)
		}
		fmt.Printf("| %s | %.0f | %.0f | %.1f |\n", our.Name, our.Nanoseconds, their.Nanoseconds, our.Nanoseconds/their.Nanoseconds)
	}
	return nil
}

func measure(ctx context.Context, r *rig.Rig, command ...string) (timings []timing, err error) {
	result, err := r.Run(ctx, append(command, filepath.Join(r.Root, "bench", "cmd", "intl", "loops.js"))...)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(result.Output), &timings)
	return timings, err
}
