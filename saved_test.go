package cjs_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"byte order mark":      func(text string) string { return "\uFEFF" + text },
		"UTF-16 little-endian": utf16(unicode.LittleEndian),
		"UTF-16 big-endian":    utf16(unicode.BigEndian),
		"CRLF":                 func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"Latin-1":              func(text string) string { return strings.ReplaceAll(text, "©", "\xa9") },
	} {
		const dir = "/my projects/größe 日本"
		files := tree{
			"package.json": "{\n\"author\": \"©\", \"main\": \"é.js\"\n}\n",
			"é.js":         "#!/usr/bin/env node\n// ©\nmodule.exports = [require('./d').a, require('./m.mjs').default, require('./t.ts').t, `\n`.length].join()",
			"d.json":       "{\"a\": \"é\",\n\"b\": \"©\"}",
			"m.mjs":        "// ©\nexport default '😀'\n",
			"t.ts":         "// ©\nexport const t: string = 'ß'\n",
		}
		saved := tree{}
		for file, text := range files {
			saved[dir+"/"+file] = save(text)
		}
		t.Run(name, func(t *testing.T) {
			wantExports(t, newLoader(t, cjs.NewRegistry(saved.fs(t), esm.Support())), dir, "é,😀,ß,1")
		})
	}
}

func TestBrokenManifestHasAPlace(t *testing.T) {
	for text, want := range map[string]string{"{\n  // why\n}": "2:3", "{\r\n  \"é\": [1,]\r\n}": "2:11", "{\"a\": 1,\n}": "2:1"} {
		failure := wantFailure(t, newLoader(t, cjs.NewRegistry(tree{"/p/package.json": text}.fs(t))), "./p")
		if !strings.Contains(failure.Error(), "/p/package.json:"+want) || failure.Hint == "" {
			t.Errorf("%q: got %v, want %s", text, failure, want)
		}
	}
}

func TestOddNamesStayText(t *testing.T) {
	for _, name := range []string{`a"b'c`, "a`${x}`", `a\nb`, "a\nb", "*/ %s %20 #?", "a\u2028b", `"); ran(); ("`} {
		quoted, _ := json.Marshal(name)
		files := tree{
			"/" + name + ".js":  "module.exports = __filename",
			"/" + name + ".mts": "export default import.meta.filename as string",
			"/main.js":          fmt.Sprintf("module.exports = [require('./' + %s), require('./' + %[1]s + '.mts').default].join()", quoted),
		}
		loader := newLoader(t, cjs.NewRegistry(files.fs(t), esm.Support()))
		wantExports(t, loader, "./main", "/"+name+".js,/"+name+".mts")
		if failure := wantFailure(t, loader, name); failure.Request != name || !strings.Contains(failure.Message, "'"+name+"'") {
			t.Errorf("%q: %v", name, failure)
		}
	}
}
