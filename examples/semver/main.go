// Semver is the README's program. Run it in a folder where "npm install semver" has run.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
)

func main() {
	registry := cjs.NewRegistry(afero.NewOsFs()) // one for the program
	loader, err := registry.Enable(goja.New())   // one for each runtime
	if err != nil {
		log.Fatal(err)
	}
	semver, err := loader.Require(context.Background(), "semver")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loader.Call(context.Background(), semver, "inc", "1.2.3", "minor")) // 1.3.0 <nil>
}
