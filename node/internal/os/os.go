// Package os is the Go side of the os module.
package os

import "github.com/cjs/cjs/node/internal/realm"

// Bindings returns the Go side of the module.
func Bindings(*realm.Realm) realm.Bindings { return nil }
