// Package internal holds the JavaScript of package web, as a realm.Library.
package internal

import "embed"

// Scripts is every folder's JavaScript.
//
//go:embed */*.js
var Scripts embed.FS
