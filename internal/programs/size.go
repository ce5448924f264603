package programs

import (
	"strings"

	"github.com/cjs/cjs/internal/seam"
)

// A program's size follows its syntax tree, and not its text: for a byte of that, minified code takes five times what commented code does.
const (
	bytesPerNode    = 54
	bytesPerProgram = 512
	bytesPerName    = 32
)

// sizeOf estimates the heap that a compiled source keeps alive. A program holds on to its text.
func sizeOf(source seam.Source, compiled *seam.Unit) int64 {
	size := bytesPerProgram + len(source.Filename)
	switch {
	case compiled.Script != nil:
		size += len(source.Text) + bytesPerNode*compiled.Script.Nodes
	case compiled.Program != nil:
		size += len(source.Text) + bytesPerNode*compiled.Program.Nodes
	case compiled.Literal != nil:
		size += 2*len(source.Text) + bytesPerNode*(strings.Count(source.Text, ",")+strings.Count(source.Text, ":"))
	case source.Format == ExportNames:
		size += len(source.Text) + bytesPerName*(len(compiled.Names)+len(compiled.Reexports))
	}
	return int64(size)
}
