package pool_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

func TestCall(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"plain.js":  "module.exports = n => n * 2; module.exports.text = () => 'four'; module.exports.runs = () => runs",
		"later.js":  "exports.double = n => new Promise(done => setTimeout(done, 1, n * 2)); exports.fail = async () => { throw Error('refused') }",
		"module.js": "export default n => n * 2; export const double = async n => n * 2",
		"awaits.js": "const by = await new Promise(done => setTimeout(done, 1, 2)); export default n => n * by",
		"throws.js": "await 0; throw Error('refused'); export {}",
		"nested.js": "globalThis.runs = (globalThis.runs ?? 0) + 2; require('./awaits')",

		"node_modules/only/package.json": `{"exports": {"import": "./index.mjs"}}`,
		"node_modules/only/index.mjs":    "export const double = n => n * 2",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	runtimes := pool.New(cjs.NewRegistry(mount.FS(files), esm.Support()), pool.Config{Size: 1, Prepare: func(_ context.Context, loader *cjs.Loader) error {
		_, err := node.Enable(loader, node.Config{})
		return err
	}})
	defer runtimes.Close()
	for _, c := range []struct{ request, method, failure string }{
		{"./plain", "", ""},
		{"./later", "double", ""},
		{"./module", "", ""},
		{"./module", "double", ""},
		{"./awaits", "", ""},
		{"only", "double", ""},
		{"./nested", "", "top-level await"},
		{"./plain", "runs", ""}, // nested.js ran once for each call
		{"./plain", "text", "want number, got string"},
		{"./plain", "absent", "absent is not a function"},
		{"./later", "fail", "refused"},
		{"./throws", "", "refused"},
		{"./absent", "", "Cannot find module"},
		{"only/absent", "", "not defined by"},
	} {
		for range 2 {
			got, err := pool.Call[int](t.Context(), runtimes, c.request, c.method, 2)
			if c.failure == "" && (err != nil || got != 4) || c.failure != "" && (err == nil || !strings.Contains(err.Error(), c.failure)) {
				t.Errorf("%s %s: got %d, %v", c.request, c.method, got, err)
			}
		}
	}
	if retired := runtimes.Retired(); len(retired) > 0 {
		t.Errorf("retired %v", retired)
	}
}

func ExampleCall() {
	files := fstest.MapFS{"price.js": {Data: []byte("exports.quote = async order => ({ total: order.count * 3 })")}}
	runtimes := pool.New(cjs.NewRegistry(mount.FS(files)), pool.Config{})
	defer runtimes.Close()

	type Order struct {
		Count int `json:"count"`
	}
	type Quote struct {
		Total int `json:"total"`
	}
	quote, err := pool.Call[Quote](context.Background(), runtimes, "./price", "quote", Order{Count: 4})
	if err != nil {
		log.Print(err)
	}
	fmt.Println(quote.Total)
	// Output: 12
}
