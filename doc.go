// Package cjs lets a Go program require() what npm installed, and get what Node would give.
// It runs CommonJS modules on goja and reads them through an afero filesystem.
//
//	registry := cjs.NewRegistry(afero.NewOsFs(), cjs.WithDir("/srv/app"))
//	loader, err := registry.Enable(goja.New())
//	exports, err := loader.Require(ctx, "semver")
//
// A [Registry] lasts as long as the program and holds what runtimes share. A [Loader]
// belongs to one runtime, and a [Module] is one file in that runtime. Every failure is an [*Error].
//
// Paths are absolute and slash-separated on every filesystem. Nothing is read but the
// filesystem that the Registry was given, which several goroutines may read at once.
package cjs
