package node_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/node/internal/leftout"
)

var update = flag.Bool("update", false, "rewrite docs/core-modules.md")

const surfacePage = "../docs/core-modules.md"

const surfaceHeader = `# Core modules

What the ` + "`node`" + ` package has of the names that Node 26 exports. [tools/surface.js](../tools/surface.js) lists both sides, and
` + "`go test ./node -run Surface -update`" + ` writes this page. [Compatibility](compatibility.md) has the differences in behaviour.

Every module loads. A member that is left out can be imported and extended, and throws ` + "`ERR_NOT_SUPPORTED`" + ` when it is used.
A global that is left out is undefined, so that feature tests work. The test calls each function, and counts one that only throws as left out.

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
	onlyThrows := newRefusalProbe(t)
	for module, names := range ours {
		ours[module] = slices.DeleteFunc(names, func(name string) bool {
			return slices.Contains(theirs[module], name) && onlyThrows(module, name)
		})
	}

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

// refusalProbe tells whether a function throws or rejects with ERR_NOT_SUPPORTED, called or constructed,
// whatever it is given. One that refuses only some arguments works for others, or complains of them.
const refusalProbe = `
const refuses = (attempt) => (async () => attempt())().then(() => false, (error) => error?.code === 'ERR_NOT_SUPPORTED');

exports.onlyThrows = async (module, name) => {
  const owner = module === 'globalThis' ? globalThis : require(module);
  if (typeof owner[name] !== 'function') return false;
  for (const args of [[], ['text'], [1], [{}], [() => {}]]) {
    if (!(await refuses(() => owner[name](...args))) && !(await refuses(() => new owner[name](...args)))) return false;
  }
  return true;
};`

// newRefusalProbe tries each member in a runtime of its own, which is granted nothing.
func newRefusalProbe(t *testing.T, options ...cjs.Option) (onlyThrows func(module, name string) bool) {
	t.Helper()
	fsys := afero.NewMemMapFs()
	if err := afero.WriteFile(fsys, "/probe.js", []byte(refusalProbe), 0o644); err != nil {
		t.Fatal(err)
	}
	registry := cjs.NewRegistry(fsys, options...)
	return func(module, name string) bool {
		loader, err := registry.Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		process, err := node.Enable(loader, node.Config{})
		if err != nil {
			t.Fatal(err)
		}
		defer process.Close()
		probe, err := loader.Require(t.Context(), "/probe.js")
		if err != nil {
			t.Fatal(err)
		}
		result, err := process.Call(t.Context(), probe, "onlyThrows", module, name)
		// A member that exits, never settles, or throws from a callback has done something other than refuse.
		return err == nil && result.ToBoolean()
	}
}

func TestSurfaceCountsAMemberThatOnlyThrowsAsMissing(t *testing.T) {
	sample := cjs.WithModule("sample", func(module *cjs.Module) error {
		_, err := module.Compile(`
			const refuse = () => { throw Object.assign(new Error('no'), { code: 'ERR_NOT_SUPPORTED' }); };
			module.exports = {
				throws: refuse,
				rejects: async () => refuse(),
				Class: class { constructor() { refuse(); } },
				works() {},
				needsText: (text) => typeof text === 'string' || refuse(),
				checks() { throw new TypeError('wrong argument'); },
				value: 1,
			};`, "/sample.js")
		return err
	})
	onlyThrows := newRefusalProbe(t, sample)
	for name, want := range map[string]bool{
		"throws": true, "rejects": true, "Class": true, "works": false, "needsText": false, "checks": false, "value": false,
	} {
		if got := onlyThrows("sample", name); got != want {
			t.Errorf("onlyThrows(%s) = %v, want %v", name, got, want)
		}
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
