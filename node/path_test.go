package node_test

import (
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

// Node's answers here are side effects of how it scans a path, and contradict its answers for like paths.
func TestPathKnownDifferences(t *testing.T) {
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm)
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	for _, gap := range []struct{ call, ours, nodes string }{
		{`basename('a/b/', '.b')`, "b", "b/"},
		{`basename('//', '.b')`, "", "//"},
		{`parse('/..').ext`, "", "."},
	} {
		got, err := vm.RunString("require('path')." + gap.call)
		if err != nil || got.String() != gap.ours {
			t.Errorf("%s = %v, %v; want %q (Node gives %q)", gap.call, got, err, gap.ours, gap.nodes)
		}
	}
}

func TestJoinLeavesADeviceNameAlone(t *testing.T) {
	if got, want := gapOutcome(t, `return require('path').win32.join('CON:a', 'x')`), `CON:a\x`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
