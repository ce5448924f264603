package mount_test

import (
	"embed"
	"fmt"
	"log"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/mount"
)

//go:embed all:testdata/app
var app embed.FS

func ExampleFS() {
	source, err := afero.ReadFile(mount.FS(app), "/testdata/app/lib/_greeting.js")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", source)
	// Output: module.exports = 'hello';
}

func ExampleDir() {
	dir, err := mount.Dir("testdata/app")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = dir.Close() }()

	for _, name := range []string{"/lib/_greeting.js", "/../../example_test.go"} {
		exists, err := afero.Exists(dir, name)
		fmt.Println(name, exists, err)
	}
	// Output:
	// /lib/_greeting.js true <nil>
	// /../../example_test.go false <nil>
}
