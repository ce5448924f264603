package gojafields

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/dop251/goja"
)

func TestEveryLayoutIsKnown(t *testing.T) {
	var check func(reflect.Value)
	check = func(v reflect.Value) {
		for i := range v.NumField() {
			if field := v.Field(i); field.Kind() == reflect.Struct {
				check(field)
			} else if field.IsZero() == enabled {
				t.Errorf("%s: known is %v, want %v; has goja changed?", v.Type().Field(i).Name, !enabled, enabled)
			}
		}
	}
	check(reflect.ValueOf(known))
}

func TestAChangedLayoutIsNoticed(t *testing.T) {
	for name, changed := range map[string]any{
		"a field added": struct {
			s              string
			u              []uint16
			scanned, dirty bool
		}{},
		"a field renamed": struct {
			s     string
			u     []uint16
			stale bool
		}{},
		"another type": struct {
			s       string
			u       []uint32
			scanned bool
		}{},
		"no struct": "",
	} {
		if sameLayout[importedString](reflect.TypeOf(changed)) {
			t.Errorf("%s passes for the same layout", name)
		}
	}
}

func TestTextOfEveryKindOfString(t *testing.T) {
	vm := goja.New()
	for _, text := range []string{"", "a", "é😀", strings.Repeat("a", 50), strings.Repeat("é", 50)} {
		imported := vm.ToValue(text).(goja.String)
		flat := goja.StringFromUTF16(utf16.Encode([]rune(text)))
		for want, s := range map[string]goja.String{text + "": flat, text + text: imported.Concat(flat), text + "!": vm.ToValue(text + "!").(goja.String)} {
			ascii, units := Text(s)
			if len(want) == s.Length() && (ascii != want || units != nil) || len(want) != s.Length() && !slices.Equal(units, utf16.Encode([]rune(want))) {
				t.Errorf("Text(%T %q) = %q, %v", s, want, ascii, units)
			}
		}
	}
}
