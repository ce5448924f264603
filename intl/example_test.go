package intl_test

import (
	"fmt"
	"log"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/intl"
)

func ExampleEnable() {
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	if err := intl.Enable(loader, intl.Config{Locale: "de-CH", TimeZone: "Europe/Zurich"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loader.Runtime().RunString(`new Date(0).toLocaleString(undefined, { dateStyle: 'long', timeStyle: 'short' })`))
	// Output: 1. Januar 1970 um 01:00 <nil>
}
