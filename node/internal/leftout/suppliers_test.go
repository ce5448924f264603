package leftout_test

import (
	"slices"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/node/internal/leftout"
)

func TestTheTableOfSuppliersHasTheGlobalsThatNodeAdds(t *testing.T) {
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm)
	if err != nil {
		t.Fatal(err)
	}
	before := vm.GlobalObject().GetOwnPropertyNames()
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	after := vm.GlobalObject().GetOwnPropertyNames()
	for _, name := range leftout.Globals() {
		added := slices.Contains(after, name) && !slices.Contains(before, name)
		if supplier := corenames.SupplierOfGlobal(name); added != (supplier == corenames.Node) {
			t.Errorf("%s: node.Enable adds it is %v, and internal/corenames gives its supplier as %q", name, added, supplier)
		}
	}
}
