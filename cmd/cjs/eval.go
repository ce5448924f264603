package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/seam"
)

// evalName is the module that stands for the text of -e or -p.
const evalName = "[eval]"

func withText(code string) cjs.LoaderOption {
	return cjs.WithModule(evalName, func(m *cjs.Module) error {
		if err := defineCoreGlobals(m); err != nil {
			return err
		}
		return seam.HostOf(m.Loader()).RunText(code)
	})
}

// printing returns code that prints the value of code's last statement, which only eval knows.
func printing(code string) string {
	quoted, _ := json.Marshal(code) // A string always has a JSON form.
	return fmt.Sprintf("console.log(eval(%s))", quoted)
}

// defineCoreGlobals lets one-liners say path.join(…) with no require, as Node does.
func defineCoreGlobals(m *cjs.Module) (err error) {
	vm := m.Loader().Runtime()
	global := vm.GlobalObject()
	taken := global.GetOwnPropertyNames()
	for _, name := range corenames.All() {
		if strings.ContainsAny(name, ":/") || name[0] == '_' || slices.Contains(taken, name) {
			continue
		}
		get := func() goja.Value {
			exports, err := m.Require(name)
			if err != nil {
				m.Loader().Throw(err)
			}
			return exports
		}
		set := func(value goja.Value) error {
			return global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		err = errors.Join(err, global.DefineAccessorProperty(name, vm.ToValue(get), vm.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return err
}
