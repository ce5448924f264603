package manifest_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/manifest"
)

// Parse skims the text for speed, and must see what a whole JSON parser sees.
func FuzzParse(f *testing.F) {
	for _, text := range []string{
		`{}`, `[]`, `null`, ``, `{"name": "a", "main": "b", "version": "1"}`, `{"main": "a", "main": "b"}`, `{"m\u0061in": "\"\\"}`,
		`{"a": {"main": "inner"}, "b": ["}", "\\"], "main": 1}`, "\t{\r\n\"main\" : \"é\" }\n", `{"main": "a",}`, `{"name": null}`, `{"main": "\ud800"}`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		text := files.Text(content)
		var fields map[string]json.RawMessage
		wholeErr := json.Unmarshal(text, &fields)
		parsed, err := manifest.Parse("/p/package.json", string(text), jsoncheck.MaxDepth)
		if err != nil {
			if !strings.Contains(err.Error(), "/p/package.json") || wholeErr == nil && fields != nil && fields["name"] == nil && fields["type"] == nil {
				t.Fatalf("refused with %v", err)
			}
			return
		}
		if wholeErr != nil {
			t.Fatalf("accepted despite %v", wholeErr)
		}
		for name, got := range map[string]string{"name": parsed.Name, "version": parsed.Version, "main": parsed.Main} {
			var want string
			_ = json.Unmarshal(fields[name], &want) // What is not a string counts as absent.
			if got != want {
				t.Fatalf("%s is %q, want %q", name, got, want)
			}
		}
	})
}

// Whatever the subpath is, the file is in the package. As in Node, only a target such as "./..*" can lead out.
func FuzzExports(f *testing.F) {
	starInsideSegment := regexp.MustCompile(`[^/]\*|\\u`)
	for _, exports := range []string{
		`"./a.js"`, `{"./*": "./lib/*.js", "./x/*": null}`, `{"node": ["../a", {"require": "./b"}]}`, `{"./*": "./*/*"}`,
		`{"./*": "./.*"}`, `{"./*": "./%2e*/a"}`, `{".": "./a/%2e%2E/../b"}`, `{".": "./a\\..\\..\\b"}`, `{".": "./.\t./b"}`, `{".": 1, "a": 2}`,
	} {
		for _, subpath := range []string{"", "/a", "/x/y", "/../a", "/%2e%2e/a", "/.", "/.. ", "/%2e", "/./a", "/a//b", "/.\t./a"} {
			f.Add(exports, subpath)
		}
	}
	f.Fuzz(func(t *testing.T, exports, subpath string) {
		parsed, err := manifest.Parse("/up/p/package.json", `{"exports":`+exports+`}`, jsoncheck.MaxDepth)
		if err != nil || !parsed.HasExports() || starInsideSegment.MatchString(exports) {
			return
		}
		target, err := parsed.Export("."+subpath, manifest.Lookup{Conditions: []string{"node", "require"}})
		if err != nil {
			return
		}
		if name, _, err := fileurl.Resolve(parsed.Dir(), target); err == nil && !strings.HasSuffix(name, "/") && !files.Within(name, parsed.Dir()) {
			t.Fatalf("%q leads to %s", target, name)
		}
	})
}
