package gojafields

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
)

// CanRename reports whether Renamed knows goja's layout.
func CanRename() bool { return machine.known }

// Renamed returns a program as it would have compiled under another filename, which goja keeps in each function.
// The two share all instructions but those that make functions and classes. It needs CanRename.
func Renamed(program *goja.Program, filename string) *goja.Program {
	r := renamer{filename, map[*file.File]*file.File{}, map[unsafe.Pointer]holder{}}
	return r.program(program)
}

type renamer struct {
	filename string
	files    map[*file.File]*file.File
	holders  map[unsafe.Pointer]holder // by an instruction's method table
}

// holder is where a kind of instruction keeps programs. Most have none.
type holder struct {
	layout  reflect.Type
	offsets []uintptr
}

func (r renamer) program(original *goja.Program) *goja.Program {
	if original == nil {
		return nil
	}
	renamed := new(goja.Program)
	from, to := (*compiledProgram)(unsafe.Pointer(original)), (*compiledProgram)(unsafe.Pointer(renamed))
	if *to = *from; from.src != nil {
		if r.files[from.src] == nil {
			r.files[from.src] = file.NewFile(r.filename, from.src.Source(), from.src.Base())
		}
		to.src = r.files[from.src]
	}
	ownsCode := false
	for pc, instruction := range from.code {
		kind, known := r.holders[instruction.table]
		if !known {
			kind = holderOf(reflect.ValueOf(original).Elem().FieldByName("code").Index(pc).Elem())
			r.holders[instruction.table] = kind
		}
		if len(kind.offsets) == 0 {
			continue
		}
		if !ownsCode {
			to.code, ownsCode = slices.Clone(from.code), true
		}
		copied := reflect.New(kind.layout)
		copied.Elem().Set(reflect.NewAt(kind.layout, instruction.data).Elem())
		for _, offset := range kind.offsets {
			inner := (**goja.Program)(unsafe.Add(copied.UnsafePointer(), offset))
			*inner = r.program(*inner)
		}
		to.code[pc].data = copied.UnsafePointer()
	}
	return renamed
}

func holderOf(instruction reflect.Value) holder {
	if instruction.Kind() != reflect.Pointer {
		return holder{}
	}
	layout := instruction.Type().Elem()
	return holder{layout, appendProgramOffsets(nil, layout, 0)}
}

func appendProgramOffsets(offsets []uintptr, layout reflect.Type, at uintptr) []uintptr {
	if layout == reflect.TypeFor[*goja.Program]() {
		return append(offsets, at)
	}
	if layout.Kind() == reflect.Struct {
		for i := range layout.NumField() {
			offsets = appendProgramOffsets(offsets, layout.Field(i).Type, at+layout.Field(i).Offset)
		}
	}
	return offsets
}
