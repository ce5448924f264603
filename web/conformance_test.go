package web_test

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/intl"
	"github.com/cjs/cjs/wasm"
	"github.com/cjs/cjs/web"
)

// onLoopback runs cases, which start their own servers, with every package on.
func onLoopback() casetest.Runner {
	return asnode.RunnerWith(func(loader *cjs.Loader) error {
		if err := intl.Enable(loader, intl.Config{}); err != nil {
			return err
		}
		if err := wasm.Enable(loader, wasm.Config{}); err != nil {
			return err
		}
		return web.Enable(loader, web.Config{Transport: web.Allow("localhost"), Listen: net.Listen})
	}, esm.Support())
}

func TestConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/web", onLoopback(), casetest.Gaps{
		"http-headers": {Cause: "net/http keeps neither the case nor the order of header names", Shows: "A-Mixed=v"},
	})
}

func TestRecorded(t *testing.T) {
	casetest.RunArchives(t, "testdata", onLoopback(), nil)
}

// afero and brotli import net/http for an adapter each, so the linked program is what tells.
func TestNodeAloneLinksNoHTTP(t *testing.T) {
	program := filepath.Join(t.TempDir(), "extend.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../examples/extend").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	linked, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	for function, want := range map[string]bool{
		"cjs/node.Enable": true, "net/http.(*Transport).roundTrip": false, "net/http.(*Client).do": false, "net/http.(*conn).serve": false,
	} {
		if got := bytes.Contains(linked, []byte(function)); got != want {
			t.Errorf("%s is linked: %v", function, got)
		}
	}
}
