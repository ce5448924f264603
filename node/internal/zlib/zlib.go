// Package zlib is the Go side of the zlib module.
package zlib

import "github.com/cjs/cjs/node/internal/realm"

// Bindings returns the Go side of the module.
func Bindings(*realm.Realm) realm.Bindings { return nil }
