package survey

import (
	"context"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/seam"
)

const listImports = `(content) => [...new Set(WebAssembly.Module.imports(new WebAssembly.Module(content)).map((each) => each.module))]`

// readWasm follows the imports of a WebAssembly module that is itself imported.
func (s *surveyor) readWasm(ctx context.Context, file *File) {
	content, err := afero.ReadFile(s.config.FS, s.host.Files().Native(file.Name))
	var specifiers []string
	if err == nil {
		err = s.loader.Do(ctx, func() error {
			vm := s.loader.Runtime()
			function, err := vm.RunString(listImports)
			if err != nil {
				return err
			}
			var list func(goja.ArrayBuffer) ([]string, error)
			if err := vm.ExportTo(function, &list); err != nil {
				return err
			}
			specifiers, err = list(vm.NewArrayBuffer(content))
			return err
		})
	}
	if err != nil {
		s.reportError(Unloadable, file, site{}, err)
	}
	for _, specifier := range specifiers {
		s.resolve(file, request{specifier: specifier, imported: &seam.Request{Specifier: specifier}})
	}
}
