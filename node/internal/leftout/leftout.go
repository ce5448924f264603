// Package leftout stands in for the modules and members that are not implemented.
package leftout

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/node/internal/realm"
)

// Complete adds to a core module's exports what Node has and they lack.
func Complete(*realm.Realm, string, *goja.Object) {}
