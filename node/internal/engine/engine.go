// Package engine adds what goja lacks of V8.
package engine

import "github.com/cjs/cjs/node/internal/realm"

// Bindings returns the Go side of the module.
func Bindings(*realm.Realm) realm.Bindings { return nil }

// Install runs for every new runtime, so it must allocate next to nothing.
func Install(r *realm.Realm) { defineSymbols(r) }

// TrackMatches turns on RegExp.$1 and its kin.
func TrackMatches(*realm.Realm) {}
