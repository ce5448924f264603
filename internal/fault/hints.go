package fault

import (
	"fmt"

	"github.com/cjs/cjs/internal/corenames"
)

const modulePath = "github.com/cjs/cjs"

// ESMHint says how to turn ES modules on.
const ESMHint = "Pass esm.Support() from " + modulePath + "/esm to NewRegistry."

// CoreHint says how to get a core module.
func CoreHint(name string) string {
	if supplier := corenames.SupplierOfLeftOut(name); supplier != "" {
		return fmt.Sprintf("%q is one of Node's core modules. %s", name, supplier.Hint("it"))
	}
	return fmt.Sprintf("%q is one of Node's core modules. Call node.Enable from %s/node, or supply your own with cjs.WithModule.", name, modulePath)
}
