package cjs_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"
	"pgregory.net/rapid"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
)

// Random trees draw on few names, so that requests, manifests and files often meet.
var (
	randomFolders = []string{
		".", "lib", "lib/x", "lib/node_modules/a", "node_modules", "node_modules/a", "node_modules/a/lib", "node_modules/a/x",
		"node_modules/a/node_modules/b", "node_modules/b", "node_modules/b/lib", "node_modules/@s/c", "node_modules/@s/c/lib",
		"store/d", "store/d/lib", "store/node_modules/b",
	}
	randomFiles = []string{"index.js", "index.json", "index.node", "x.js", "x.json", "x.mjs", "x.js.js", "y", "y.js", "lib.js", "a.js", "é z.js"}
	randomLinks = map[string][]string{
		"node_modules/d":      {"../store/d", "a", "d", "absent"},
		"node_modules/@s/d":   {"../../store/d", "../d"},
		"lib/link.js":         {"x.js", "../node_modules/a/x.js", "../store/d", "link.js"},
		"node_modules/a/link": {"lib", "../../lib", "../b/x.js"},
	}
	randomPackages = []string{"a", "b", "d", "@s/c", "@s/d", "self"}
	randomSubpaths = []string{"", "/x", "/x.js", "/y", "/lib", "/lib/x", "/lib/x.js", "/index", "/package.json", "/link", "/é z.js"}
	oddSubpaths    = []string{
		"/", "/.", "/..", "/x/", "//x.js", "/./x.js", "/lib/../x.js", "/../b", "/x.js?q", "/x.js#h", "/%78.js", "/lib%2Fx.js",
		"/%2e%2e/x.js", `/lib\x.js`, "/node_modules/b", "/*", "/X.js", "/link/x.js", "/link.js", "/x.json", "/x.mjs", "/%", "/é%20z.js",
	}
)

// seldom is true one time in four.
func seldom(t *rapid.T) bool { return rapid.Bool().Draw(t, "heads") && rapid.Bool().Draw(t, "again") }

func mostly(t *rapid.T, label string, usual, odd []string) string {
	if seldom(t) {
		usual = odd
	}
	return pick(t, label, usual)
}

// pick is fair, where rapid.SampledFrom favours the first.
func pick(t *rapid.T, label string, options []string) string {
	seed := rand.NewPCG(rapid.Uint64().Draw(t, label), rapid.Uint64().Draw(t, label))
	return options[rand.New(seed).IntN(len(options))]
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func drawObject(t *rapid.T, usual, odd []string, value func() string) string {
	var members []string
	for range rapid.IntRange(1, 5).Draw(t, "members") {
		members = append(members, quote(mostly(t, "key", usual, odd))+":"+value())
	}
	return "{" + strings.Join(members, ",") + "}"
}

func drawTarget(t *rapid.T, depth int) string {
	nested := func() string { return drawTarget(t, depth-1) }
	switch kind := pick(t, "kind", []string{"path", "path", "path", "path", "conditions", "conditions", "array", "other"}); {
	case kind == "conditions" && depth > 0:
		return drawObject(t, []string{"require", "import", "node", "default", "browser"}, []string{"module-sync", "node-addons", "types", "default", "0"}, nested)
	case kind == "array" && depth > 0:
		return "[" + nested() + "," + nested() + "]"
	case kind == "other":
		return pick(t, "other", []string{"null", "null", "[]", "{}", "1", "true"})
	}
	return quote(mostly(t, "target",
		[]string{"./x.js", "./index.js", "./lib/x.js", "./y", "./*", "./*.js", "./lib/*", "./lib/*.js", "./x.mjs"},
		[]string{"a", "b/x.js", "@s/c", "a/*", "../x.js", "/x.js", "x.js", "./", "./lib", "./lib/", "./lib/../x.js", "./node_modules/b/x.js", "./%78.js", "./*/*.js", "./x.js?q", ".//x.js", ""}))
}

func drawManifest(t *rapid.T) string {
	target := func() string { return drawTarget(t, 2) }
	var fields []string
	maybe := func(name string, value func() string) {
		if rapid.Bool().Draw(t, name) {
			fields = append(fields, quote(name)+":"+value())
		}
	}
	maybe("name", func() string { return quote(pick(t, "name", randomPackages)) })
	maybe("type", func() string { return quote(pick(t, "type", []string{"module", "commonjs"})) })
	maybe("main", func() string {
		return quote(mostly(t, "main", []string{"x", "x.js", "./lib", "lib/x", "y"}, []string{"", ".", "./", "lib/", "../b", "absent", "link", "x.json", "%78.js"}))
	})
	maybe("exports", func() string {
		if seldom(t) {
			return target()
		}
		return drawObject(t, []string{".", ".", "./x", "./*", "./*", "./lib/*", "./*.js"}, []string{"./", "./lib/", "./x*", "./*/*", "./package.json", "./y", "node"}, target)
	})
	maybe("imports", func() string {
		return drawObject(t, []string{"#i", "#i/*", "#*", "#i/*.js"}, []string{"#", "#/*", "#i/", "i"}, target)
	})
	return mostly(t, "manifest", []string{"{" + strings.Join(fields, ",") + "}"}, append(slices.Repeat([]string{"{}"}, 15), "{,}"))
}

// randomTree is files, and links to lay over them where the filesystem has any.
type randomTree struct{ Files, Links map[string]string }

func drawTree(t *rapid.T) randomTree {
	drawn := randomTree{Files: map[string]string{}, Links: map[string]string{}}
	for _, folder := range randomFolders {
		for range len(randomFiles) {
			drawn.Files[path.Join(folder, pick(t, "file", randomFiles))] = ""
		}
		isPackage := !strings.HasSuffix(folder, "lib") && folder != "node_modules"
		if isPackage != seldom(t) {
			drawn.Files[path.Join(folder, "package.json")] = drawManifest(t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(randomLinks)) {
		drawn.Links[name] = pick(t, "link", randomLinks[name])
	}
	return drawn
}

func (r randomTree) writeTo(fsys afero.Fs, root string) (err error) {
	for name, content := range r.Files {
		err = errors.Join(err, afero.WriteReader(fsys, path.Join(root, name), strings.NewReader(content)))
	}
	if _, onDisk := fsys.(*afero.OsFs); onDisk {
		for name, target := range r.Links {
			name = filepath.Join(root, name)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o755), os.Symlink(target, name))
		}
	}
	return err
}

// asking is a request, and the file that makes it.
type asking struct {
	Request   string `json:"request"`
	From      string `json:"from"`
	Importing bool   `json:"importing"`
}

func drawAsking(t *rapid.T, root string) asking {
	start := mostly(t, "start", append([]string{".", ".", "..", "#i"}, randomPackages...), []string{root, root + "/lib", "./node_modules/a", "../..", "@s", "#", "#x", ".a", "absent"})
	return asking{
		Request:   start + mostly(t, "subpath", append([]string{"", ""}, randomSubpaths...), oddSubpaths),
		From:      path.Join(root, pick(t, "from", randomFolders), "asker.js"),
		Importing: rapid.Bool().Draw(t, "importing"),
	}
}

// answerIn returns the file or the error's code.
func (a asking) answerIn(loader *cjs.Loader) string {
	host := seam.Of(loader).Tools()
	target, err := host.Locate(a.Request, a.From, a.Importing)
	if a.Importing && target.Filename != "" {
		// Node reads the file's own package.json as it resolves, and this loader one step later.
		_, later := host.Format(target, &seam.Request{})
		if failure, ok := errors.AsType[*cjs.Error](later); ok && failure.Code == "ERR_INVALID_PACKAGE_CONFIG" {
			err = later
		}
	}
	if failure, ok := errors.AsType[*cjs.Error](err); ok {
		return fmt.Sprintf("%s [%s]", failure.Name, failure.Code)
	}
	return cmp.Or(target.Filename, target.URL)
}
