// Package buffer encodes and decodes text and bytes.
package buffer

import "github.com/cjs/cjs/node/internal/realm"

// Bindings returns the Go side of the module.
func Bindings(*realm.Realm) realm.Bindings { return nil }
