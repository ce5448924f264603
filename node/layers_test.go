package node

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node/internal"
)

// layers orders the scripts, lowest first. A script may require those of its own layer and below.
// It belongs to the layer that has the longest prefix of its path.
var layers = []struct{ name, prefixes string }{
	// Lowest, because an error's message shows the value that was wrong.
	{"inspection", "util/inspect util/keys util/colors util/failure util/layout util/primitives util/shapes util/types process/env"},
	{"errors", "errors/ leftout/"},
	{"primitives", `timers/tasks util/format buffer/ web/idl web/exception path/ asynchooks/ diagnosticschannel/ engine/
		dns/ punycode/ net/ vm/`},
	{"events and timers", "events/ timers/ web/ cluster/ http/ https/"},
	// They need no Buffer, and a Blob gives one of them.
	{"web streams", "stream/web"},
	{"data", "buffer/index buffer/blob buffer/objecturls web/broadcast web/clone web/messages stringdecoder/ querystring/ url/ perfhooks/ v8/ workerthreads/"},
	{"streams", "stream/ readline/"},
	{"input and output", "fs/ zlib/ crypto/ tty/ stream/web.js"},
	{"process", "process/ domain/ os/ constants/ tty/index console/ util/ assert/"},
	{"test runner", "test/"},
}

// cycles are the only scripts that require each other: Node's API makes them mutual. Each lies in one folder.
var cycles = []struct{ folder, scripts, reason string }{
	{"fs", "copy handle index promises streams", "streams and cp call fs through its exports, which packages patch; a FileHandle makes streams"},
	{"path", "posix win32", "each is a property of the other"},
	{
		"stream", "adapters compose duplex iterate operators pipeline promises readable writable",
		"methods of Readable and Writable, such as map, compose and fromWeb, make streams of every class",
	},
	{"timers", "index promises", "timers.promises is a property of the module that it is built on"},
	{"url", "legacy resolve", "Url.prototype.resolve makes a Url, and is loaded apart since few call it"},
}

func layerOf(t *testing.T, script string) int {
	t.Helper()
	found, longest := -1, 0
	for i, layer := range layers {
		for prefix := range strings.FieldsSeq(layer.prefixes) {
			if strings.HasPrefix(script, prefix) && len(prefix) > longest {
				found, longest = i, len(prefix)
			}
		}
	}
	if found < 0 {
		t.Fatalf("%s is in no layer", script)
	}
	return found
}

// Any relative path in quotes counts, since some scripts require from a table. JSDoc's import() does not.
var relativePath = regexp.MustCompile("(import\\()?['\"`](\\.\\.?/[\\w./]+)['\"`]")

// requireGraph returns what each script requires, at once or later.
func requireGraph(t *testing.T) map[string][]string {
	t.Helper()
	scripts, err := fs.Glob(internal.Scripts, "*/*.js")
	if err != nil {
		t.Fatal(err)
	}
	graph := map[string][]string{}
	for _, script := range scripts {
		source, err := internal.Scripts.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		graph[script] = nil
		for _, match := range relativePath.FindAllStringSubmatch(string(source), -1) {
			target := strings.TrimSuffix(path.Join(path.Dir(script), match[2]), ".js")
			if match[1] != "" || path.Base(target) == "native" {
				continue
			}
			if !strings.Contains(target, "/") {
				target += "/index"
			}
			if target += ".js"; !slices.Contains(scripts, target) {
				t.Fatalf("%s requires %s, which is not a script", script, match[2])
			}
			graph[script] = append(graph[script], target)
		}
	}
	return graph
}

func TestLayersAreNotRequiredFromBelow(t *testing.T) {
	for script, targets := range requireGraph(t) {
		own := layerOf(t, script)
		for _, target := range targets {
			if other := layerOf(t, target); other > own {
				t.Errorf("%s (%s) requires %s, from a higher layer (%s)", script, layers[own].name, target, layers[other].name)
			}
		}
	}
}

func reachable(graph map[string][]string, from string) map[string]bool {
	seen := map[string]bool{}
	for queue := slices.Clone(graph[from]); len(queue) > 0; queue = queue[1:] {
		if script := queue[0]; !seen[script] {
			seen[script] = true
			queue = append(queue, graph[script]...)
		}
	}
	return seen
}

func TestLayersHaveOnlyTheListedCycles(t *testing.T) {
	graph := requireGraph(t)
	reaches := map[string]map[string]bool{}
	for script := range graph {
		reaches[script] = reachable(graph, script)
	}
	found := map[string]bool{}
	for script, reached := range reaches {
		if reached[script] {
			cycle := slices.DeleteFunc(slices.Sorted(maps.Keys(reached)), func(other string) bool { return !reaches[other][script] })
			found[strings.Join(cycle, " ")] = true
		}
	}
	for _, cycle := range cycles {
		var scripts []string
		for name := range strings.FieldsSeq(cycle.scripts) {
			scripts = append(scripts, path.Join(cycle.folder, name+".js"))
		}
		listed := strings.Join(scripts, " ")
		if !found[listed] {
			t.Errorf("the listed cycle has changed or gone: %s (%s)", listed, cycle.reason)
		}
		delete(found, listed)
	}
	for cycle := range found {
		t.Errorf("these scripts require each other: %s", cycle)
	}
}

// The text does not show what a script loads through Go, such as the process object.
func TestLayersLoadWithoutThoseAbove(t *testing.T) {
	scripts := slices.Sorted(maps.Keys(requireGraph(t)))
	registry := cjs.NewRegistry(afero.NewMemMapFs())
	for _, script := range scripts {
		loader, err := registry.Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		process, err := Enable(loader, Config{})
		if err != nil {
			t.Fatal(err)
		}
		if err := loader.Do(t.Context(), func() error { process.realm.Require(script); return nil }); err != nil {
			t.Errorf("%s does not load by itself: %v", script, err)
		}
		for _, other := range scripts {
			if process.realm.Loaded(other) && layerOf(t, other) > layerOf(t, script) {
				t.Errorf("loading %s loads %s, from a higher layer", script, other)
			}
		}
		process.Close()
	}
}
