package node_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/node/internal/leftout"
)

var update = flag.Bool("update", false, "rewrite docs/core-modules.md")

const surfacePage = "../docs/core-modules.md"

const surfaceHeader = `# Core modules

What the ` + "`node`" + ` package has of the names that Node 26 exports. [tools/surface.js](../tools/surface.js) lists both sides, and
` + "`go test ./node -run Surface -update`" + ` writes this page. [Compatibility](compatibility.md) has the differences in behaviour.

Every module loads. A member that is left out can be imported and extended, and throws ` + "`ERR_NOT_SUPPORTED`" + ` when it is used.
A global that is left out is undefined, so that feature tests work.

| Module | Has | Left out |
|---|--:|---|
`

func TestSurfacePageIsCurrent(t *testing.T) {
	script, err := os.ReadFile("../tools/surface.js")
	if err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	loader, _ := newProcess(t, map[string]string{"/surface.js": string(script)}, node.Config{Stdout: &output})
	if err := loader.RunMain(t.Context(), "./surface"); err != nil {
		t.Fatal(err)
	}
	modules, theirs := parseSurface(leftout.Surface)
	_, ours := parseSurface(output.String())

	page := surfaceHeader
	var absent []string
	for _, module := range modules {
		missing := slices.DeleteFunc(slices.Clone(theirs[module]), func(name string) bool { return slices.Contains(ours[module], name) })
		has := len(theirs[module]) - len(missing)
		if has == 0 {
			absent = append(absent, module)
			continue
		}
		slices.Sort(missing)
		list := quoted(missing)
		if len(missing) > 40 && has < len(missing) {
			list = "all but " + quoted(slices.DeleteFunc(slices.Clone(theirs[module]), func(name string) bool { return slices.Contains(missing, name) }))
		}
		page += fmt.Sprintf("| `%s` | %d of %d | %s |\n", module, has, len(theirs[module]), list)
	}
	page += "\nLeft out whole: " + quoted(absent) + ".\n"

	if *update {
		if err := os.WriteFile(surfacePage, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if old, err := os.ReadFile(surfacePage); err != nil || string(old) != page {
		t.Errorf("run this test with -update (%v)\n%s", err, diff.Diff(surfacePage, old, "now", []byte(page)))
	}
}

func parseSurface(text string) (modules []string, names map[string][]string) {
	names = map[string][]string{}
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if module := fields[0]; !strings.Contains(module, ".") && !strings.HasPrefix(module, "_") {
			if names[module] == nil {
				modules = append(modules, module)
			}
			names[module] = append(names[module], fields[2:]...)
		}
	}
	return modules, names
}

func quoted(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}
