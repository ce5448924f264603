package main

import (
	"fmt"
	"math"
)

const tableHead = "| Job | Node, in ms | cjs | Growth | QuickJS | Peak of cjs, in MiB |\n|---|--:|--:|--:|--:|--:|\n"

// A row is one job's line of the table.
type row struct {
	job              string
	nodeMilliseconds float64
	cjs, quickJS     float64 // multiples of Node's time
	growth           float64
	peakBytes        int64
}

func (r row) String() string {
	peak := "unknown"
	if r.peakBytes > 0 {
		peak = fmt.Sprint(r.peakBytes >> 20)
	}
	return fmt.Sprintf("| %s | %.0f | %.1f | %.1f | %.1f | %s |", r.job, r.nodeMilliseconds, r.cjs, r.growth, r.quickJS, peak)
}

func meanRow(rows []row) string {
	var cjs, quickJS float64
	for _, r := range rows {
		cjs += math.Log(r.cjs) / float64(len(rows))
		quickJS += math.Log(r.quickJS) / float64(len(rows))
	}
	return fmt.Sprintf("| **Geometric mean** | | **%.1f** | | **%.1f** | |", math.Exp(cjs), math.Exp(quickJS))
}
