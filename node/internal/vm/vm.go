// Package vm is the Go side of the vm module.
package vm

import "github.com/cjs/cjs/node/internal/realm"

// Bindings returns the Go side of the module.
func Bindings(*realm.Realm) realm.Bindings { return nil }
