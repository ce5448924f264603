package bind_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
)

// requirePlugin loads source in a runtime where require("host") gives exports.
func requirePlugin(source string, exports map[string]any) (*cjs.Loader, goja.Value) {
	files := afero.NewMemMapFs()
	if err := afero.WriteFile(files, "/plugin.js", []byte(source), 0o644); err != nil {
		log.Fatal(err)
	}
	loader, err := cjs.NewRegistry(files).Enable(goja.New(), cjs.WithModule("host", bind.Module(exports)))
	if err != nil {
		log.Fatal(err)
	}
	plugin, err := loader.Require(context.Background(), "/plugin.js")
	if err != nil {
		log.Fatal(err)
	}
	return loader, plugin
}

func ExampleModule() {
	requirePlugin(`
		const { print, text } = require('host');
		print(text.repeat('ab', 2));
		try { text.repeat('ab', 'twice') } catch (error) { print(error.message) }`,
		map[string]any{
			"print": func(line string) { fmt.Println(line) },
			"text":  map[string]any{"repeat": strings.Repeat},
		})
	// Output:
	// abab
	// Argument 2 of text.repeat: want number, got string
}

func ExampleAsync() {
	loader, plugin := requirePlugin(`exports.greet = async (id) => 'Hello, ' + await require('host').nameOf(id)`,
		map[string]any{
			"nameOf": bind.Async(func(ctx context.Context, id int) (string, error) {
				return fmt.Sprint("user ", id), ctx.Err()
			}),
		})
	fmt.Println(bind.Call[string](context.Background(), loader, plugin, "greet", 7))
	// Output: Hello, user 7 <nil>
}

func ExampleCall() {
	type Order struct {
		Item  string `json:"item"`
		Count int    `json:"count"`
	}
	type Bill struct {
		Total    int    `json:"total"`
		Currency string `json:"currency"`
	}
	findPrice := func(item string) int { return map[string]int{"tea": 4}[item] }
	ctx, files := context.Background(), afero.NewMemMapFs()
	if err := afero.WriteFile(files, "/plugin.js", []byte(`
		const { currency, prices } = require('host');
		exports.bill = async ({ item, count }) => ({ total: count * await prices.find(item), currency })`), 0o644); err != nil {
		log.Fatal(err)
	}
	registry := cjs.NewRegistry(files)

	host := bind.Module(map[string]any{
		"currency": "EUR",
		"prices":   map[string]any{"find": bind.Async(findPrice)},
	})
	loader, err := registry.Enable(goja.New(), cjs.WithModule("host", host))
	if err != nil {
		log.Fatal(err)
	}
	plugin, err := loader.Require(ctx, "./plugin")
	if err != nil {
		log.Fatal(err)
	}
	bill, err := bind.Call[Bill](ctx, loader, plugin, "bill", Order{Item: "tea", Count: 2})
	fmt.Println(bill, err)
	// Output: {8 EUR} <nil>
}
