package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cjs/cjs/bench/internal/rig"
)

// A sample is one process's report on one job.
type sample struct {
	digest       string
	milliseconds float64
	peakBytes    int64
}

// An engine runs a job in a new process.
type engine func(job string, size int) (sample, error)

type engines struct{ node, cjs, quickJS engine }

func race(ctx context.Context, r *rig.Rig, s settings) error {
	node, version, err := r.Node(ctx)
	if err != nil {
		return err
	}
	cjs, err := r.CJS(ctx)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	bundled := filepath.Join(r.Scratch, "jobs.js")
	if _, err := r.Run(ctx, self, bundleCommand, script(r, "measure.js"), bundled); err != nil {
		return err
	}
	all := engines{
		node:    newEngine(ctx, r, node, "--jitless", script(r, "main.js")),
		cjs:     newEngine(ctx, r, cjs, "run", script(r, "main.js")),
		quickJS: newEngine(ctx, r, self, quickJSCommand, bundled),
	}

	fmt.Fprintf(os.Stderr, "Node %s, sizes %d and %d\n", version, s.small, s.large)
	fmt.Print(tableHead)
	var rows []row
	for _, job := range s.jobs {
		measured, err := all.compare(job, s.small, s.large)
		if err != nil {
			return err
		}
		fmt.Println(measured)
		rows = append(rows, measured)
	}
	fmt.Println(meanRow(rows))
	return nil
}

func newEngine(ctx context.Context, r *rig.Rig, command ...string) engine {
	return func(job string, size int) (sample, error) {
		result, err := r.Run(ctx, slices.Concat(command, []string{job, strconv.Itoa(size)})...)
		if err != nil {
			return sample{}, err
		}
		s := sample{peakBytes: result.PeakBytes}
		if _, err := fmt.Sscan(result.Output, &s.digest, &s.milliseconds); err != nil {
			return sample{}, fmt.Errorf("%s printed %q for %s, not a digest and a time", command[0], result.Output, job)
		}
		return s, nil
	}
}

// compare runs the engines one straight after another, so that a busy machine slows them alike.
func (e engines) compare(job string, small, large int) (row, error) {
	node, err := e.node(job, large)
	if err != nil {
		return row{}, err
	}
	cjs, err := e.cjs(job, large)
	if err != nil {
		return row{}, err
	}
	cjsSmall, err := e.cjs(job, small)
	if err != nil {
		return row{}, err
	}
	quickJS, err := e.quickJS(job, large)
	if err != nil {
		return row{}, err
	}
	if cjs.digest != node.digest || quickJS.digest != node.digest {
		return row{}, fmt.Errorf("the results of %s differ: Node %s, cjs %s, QuickJS %s", job, node.digest, cjs.digest, quickJS.digest)
	}
	return row{
		job:              job,
		nodeMilliseconds: node.milliseconds,
		cjs:              cjs.milliseconds / node.milliseconds,
		growth:           cjs.milliseconds / cjsSmall.milliseconds,
		quickJS:          quickJS.milliseconds / node.milliseconds,
		peakBytes:        cjs.peakBytes,
	}, nil
}
