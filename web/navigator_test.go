package web_test

import (
	"errors"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/intl"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
)

func TestNavigatorHasTheLanguageOfIntl(t *testing.T) {
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	if err := errors.Join(web.Enable(loader, web.Config{}), intl.Enable(loader, intl.Config{Locale: "de-CH"})); err != nil {
		t.Fatal(err)
	}
	got, err := loader.Runtime().RunString("[navigator.language, ...navigator.languages].join()")
	if err != nil || got.String() != "de-CH,de-CH" {
		t.Errorf("got %v, %v", got, err)
	}
}
