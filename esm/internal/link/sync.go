package link

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/seam"
)

func (m *module) isBuiltin() bool { return m.Loaded != nil && m.Source.Format == seam.Builtin }

// SyncBuiltins implements seam.Linker.
func (k *Linker) SyncBuiltins() error {
	for _, m := range k.modules {
		if m.isBuiltin() {
			for name, value := range m.offered {
				if value != nil {
					m.offered[name] = nil
					k.read(binding{module: m, name: name})
				}
			}
		}
	}
	for _, m := range k.modules {
		for local, b := range m.builtinImports {
			if err := k.copyImport(m, local, b); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyImport makes an import a plain property, which stays configurable for SyncBuiltins.
func (k *Linker) copyImport(m *module, local string, b binding) error {
	return m.imports.DefineDataProperty(local, k.read(b), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}
