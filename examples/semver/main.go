// Semver is the README's program. Run it in a folder where "npm install semver" has run.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/pool"
)

func main() {
	ctx := context.Background()

	runtimes := pool.New(cjs.NewRegistry(afero.NewOsFs()), pool.Config{})
	defer runtimes.Close()

	next, err := pool.Call[string](ctx, runtimes, "semver", "inc", "1.2.3", "minor")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(next) // 1.3.0
}
