// Package net holds the part of the net module that needs no network.
package net

import (
	"net/netip"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{"isIP": func(call goja.FunctionCall) goja.Value {
		switch address, err := netip.ParseAddr(call.Argument(0).String()); {
		case err != nil:
			return r.VM.ToValue(0)
		case address.Is4():
			return r.VM.ToValue(4)
		}
		return r.VM.ToValue(6)
	}}
}
