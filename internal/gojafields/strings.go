package gojafields

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
)

type importedString struct {
	s       string
	u       []uint16
	scanned bool
}

// stringTables are for the interface goja.String.
type stringTables struct{ ascii, units, imported unsafe.Pointer }

func probeStrings(vm *goja.Runtime) (found stringTables) {
	ascii, _ := vm.ToValue("a").(goja.String)
	if v := reflect.ValueOf(ascii); v.Kind() == reflect.String && v.String() == "a" {
		found.ascii = split(ascii).table
	}
	// The units follow a byte order mark.
	units := goja.StringFromUTF16([]uint16{0x100})
	if v := reflect.ValueOf(units); v.Kind() == reflect.Slice && sameLayout[[]uint16](v.Type()) && v.Len() == 2 && v.Index(1).Uint() == 0x100 {
		found.units = split(units).table
	}
	imported, _ := vm.ToValue(strings.Repeat("é", 20)).(goja.String)
	if found.units != nil && reflect.ValueOf(imported).Kind() == reflect.Pointer && sameLayout[importedString](typeAt(imported)) {
		found.imported = split(imported).table
	}
	return found
}

// Text returns a string's characters where they lie: as bytes if all are ASCII, and otherwise as units. Do not change them.
func Text(s goja.String) (ascii string, units []uint16) {
	for range 2 {
		switch inside := split(s); inside.table {
		case known.ascii:
			return *(*string)(inside.data), nil
		case known.units:
			return "", (*(*[]uint16)(inside.data))[1:]
		case known.imported:
			s.Length() // which scans it
			imported := (*importedString)(inside.data)
			if imported.u == nil {
				return imported.s, nil
			}
			return "", imported.u[1:]
		}
		if rope := ropeOf(s); rope != nil {
			if left, right, _ := rope.halves(); right == nil {
				s = left
				continue
			}
		}
		if s.Length() == 0 {
			return "", nil
		}
		// A rope that has been read gives its flat form.
		s.CharAt(0)
		s = s.ToString().(goja.String)
	}
	return copyText(s)
}

func copyText(s goja.String) (ascii string, units []uint16) {
	if text := s.String(); len(text) == s.Length() {
		return text, nil
	}
	units = make([]uint16, s.Length())
	for i := range units {
		units[i] = s.CharAt(i)
	}
	return "", units
}

// ASCII returns a string of these bytes, which must all be ASCII. goja would copy or scan them.
func ASCII(vm *goja.Runtime, text string) goja.String {
	if known.ascii == nil {
		return vm.ToValue(text).(goja.String)
	}
	return join[goja.String](iface{known.ascii, unsafe.Pointer(&text)})
}
