package cjs_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
)

// inChild reports whether this is the child process, with capped memory and time, that runs t.
// A missing guard would end the process, and with it the report of what went wrong.
func inChild(t *testing.T) bool {
	t.Helper()
	const marker, mostHeap = "CJS_TEST_CHILD", 2 << 30
	if os.Getenv(marker) != "" {
		debug.SetMaxStack(256 << 20)
		go func() {
			for stats := new(runtime.MemStats); stats.HeapAlloc < mostHeap; time.Sleep(100 * time.Millisecond) {
				runtime.ReadMemStats(stats)
			}
			panic("over the memory cap")
		}()
		return true
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"=1")
	output, err := child.CombinedOutput()
	if t.Logf("%.6000s", output); err != nil {
		t.Fatal(err)
	}
	return false
}

func TestDefaultLimits(t *testing.T) {
	casetest.SkipIfShort(t)
	t.Parallel()
	if !inChild(t) {
		return
	}
	const many = 300_000
	repeat := strings.Repeat
	deep := map[string]string{
		"calls":     "a" + repeat("()", many),
		"members":   "a" + repeat(".a", many),
		"sums":      "a" + repeat("+a", many),
		"optionals": "a" + repeat("?.a", many),
		"brackets":  repeat("[", many) + repeat("]", many),
		"unclosed":  repeat("(", many),
		"blocks":    repeat("{", many) + repeat("}", many),
		"negations": repeat("!", many) + "a",
		"else-ifs":  "if (a);" + repeat("else if (a);\n", many),
		"arrows":    repeat("a=>", many) + "a",
		"groups":    "/" + repeat("(", many) + repeat(")", many) + "/",
	}
	type check struct{ file, source, limit string }
	checks := map[string]check{
		"JSON":      {"/a.json", repeat("[", 3_000_000), "JSONDepth"},
		"manifest":  {"/package.json", `{"exports":` + repeat("[", 3_000_000), "JSONDepth"},
		"size":      {"/a.js", repeat(" ", 64<<20+1), "FileSize"},
		"recursion": {"/a.js", "(function f() { try { f() } catch {} })()", "CallDepth"},
		"getter":    {"/a.js", "({ get a() { return this.a } }).a", "CallDepth"},
		"requires":  {"/a.js", "delete require.cache[__filename]; require('./a')", "CallDepth"},
	}
	for name, source := range deep {
		for _, extension := range []string{".js", ".mjs", ".ts"} {
			checks[name+extension] = check{"/a" + extension, source, "SyntaxDepth"}
		}
	}
	for name, c := range checks {
		t.Run(name, func(t *testing.T) {
			var options []cjs.Option
			if c.file != "/a.js" {
				options = append(options, esm.Support())
			}
			loader := newLoader(t, cjs.NewRegistry(tree{c.file: c.source, "/fine.cjs": "module.exports = 1"}.fs(t), options...))
			failure := wantFailure(t, loader, "."+c.file)
			if text := failure.Error(); failure.Code != "ERR_LIMIT_EXCEEDED" || !strings.Contains(text, c.file) || !strings.Contains(text, "Limits."+c.limit) {
				t.Errorf("got %.300s", text)
			}
			if c.file != "/package.json" {
				wantExports(t, loader, "./fine.cjs", "1")
			}
		})
	}
}

func TestChosenLimits(t *testing.T) {
	for _, c := range []struct {
		limits       cjs.Limits
		file, source string
	}{
		{cjs.Limits{FileSize: 10}, "/a.js", "module.exports = 1"},
		{cjs.Limits{SyntaxDepth: 8}, "/a.js", "module.exports = [[[[[[[[1]]]]]]]]"},
		{cjs.Limits{JSONDepth: 2}, "/a.json", "[[[1]]]"},
		{cjs.Limits{CallDepth: 20}, "/a.js", "module.exports = (function f(n) { return n ? f(n - 1) : 1 })(50)"},
	} {
		fsys := tree{c.file: c.source}.fs(t)
		wantExports(t, newLoader(t, cjs.NewRegistry(fsys)), "./a", "1")
		if failure := wantFailure(t, newLoader(t, cjs.NewRegistry(fsys, cjs.WithLimits(c.limits))), "./a"); failure.Code != "ERR_LIMIT_EXCEEDED" {
			t.Errorf("%+v: %v", c.limits, failure)
		}
	}
}

// goja does not count recursion through proxies, so docs/security.md says to use a process for hostile code.
func TestNativeRecursionIsStillFatal(t *testing.T) {
	const marker = "CJS_TEST_FATAL"
	if os.Getenv(marker) != "" {
		debug.SetMaxStack(16 << 20)
		fmt.Println(wantFailure(t, newLoader(t, cjs.NewRegistry(tree{"/a.js": "const a = {}; Object.setPrototypeOf(a, new Proxy(a, {})); a.b"}.fs(t))), "./a"))
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.timeout=1m", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"=1")
	if output, err := child.CombinedOutput(); !errors.As(err, new(*exec.ExitError)) || !strings.Contains(string(output), "stack overflow") {
		t.Errorf("it is no longer fatal, so update the docs: %v\n%.500s", err, output)
	}
}
