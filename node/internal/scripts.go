// Package internal holds the JavaScript of the core modules, one folder for each.
//
// A script is a CommonJS module that can require only other scripts, by relative paths.
// The path "./native" stands for the Go functions of its folder.
package internal

import "embed"

// Scripts is every folder's JavaScript.
//
//go:embed */*.js
var Scripts embed.FS
