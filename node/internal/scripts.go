// Package internal holds the JavaScript of the core modules, one folder for each.
//
// A script is a CommonJS module that can require only other scripts, by relative paths.
// The path "./native" stands for the Go functions of its folder.
//
// The scripts lie in layers, which node/layers_test.go lists and holds: none requires one in a
// higher layer, even inside a function. A lower script that needs something of a higher one is
// given it. The process object is the one such thing that Go gives, as Node gives it to its own
// modules: require('../process/native').current() is for the moment of a warning or a call of
// process.cwd, which programs replace, and never for the time when a script loads.
package internal

import "embed"

// Scripts is every folder's JavaScript.
//
//go:embed */*.js
var Scripts embed.FS
