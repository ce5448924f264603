package confine

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"
)

// runtimeStderr is where Go's runtime reports. A worker points os.Stderr at its scripts' output.
var runtimeStderr = os.Stderr

// watchMemory ends the process, as Go's runtime would, once it has grown by more than memory bytes.
// It looks only at intervals, so it is no hard limit.
func watchMemory(memory int64) {
	limit := usedMemory() + uint64(memory)
	go func() {
		for usedMemory() <= limit {
			time.Sleep(10 * time.Millisecond)
		}
		fmt.Fprintln(runtimeStderr, "fatal error: out of memory")
		os.Exit(2)
	}()
}

// usedMemory is what the collector compares with its limit.
func usedMemory() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
