package binary

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func sample() []byte {
	var b Builder
	unary := FunctionType{Params: []ValueType{I32}, Results: []ValueType{I32}}
	imported := b.Import("host", "f", Extern{Kind: Function, Function: unary})
	b.Import("host", "memory", Extern{Kind: Memory, Memory: MemoryType{Limits{1, 300, true}, true}})
	b.Export("table", Table, b.Table(TableType{ExternRef, Limits{Min: 2}}))
	b.Export("global", Global, b.Global(GlobalType{F64, true}))
	b.Export("é", Function, b.Function(unary, OpLocalGet, 0, OpCall, byte(imported)))
	return append(b.Bytes(), "\x00\x04\x01aXY"...)
}

func withBody(code ...byte) string {
	var b Builder
	b.Function(FunctionType{}, code...)
	return string(b.Bytes())
}

var proposals = map[string]Proposal{
	header + "\x01\x03\x01\x5f\x00":         GarbageCollection,
	header + "\x01\x05\x01\x60\x01\x6e\x00": GarbageCollection,
	header + "\x05\x03\x01\x04\x01":         Memory64,
	header + "\x05\x05\x02\x00\x01\x00\x01": MultiMemory,
	header + "\x05\x04\x01\x08\x01\x00":     CustomPageSizes,
	withBody(0xfb, 0x1c):                    GarbageCollection,
	withBody(0x06, 0x40, OpEnd):             LegacyExceptions,
	withBody(0xfd, 0x80, 0x02):              RelaxedSIMD,
	withBody(0xfc, 19):                      WideArithmetic,
}

const huge = "\xff\xff\xff\xff\x0f"

var faults = map[string]string{
	"\x00\x00\x00\x00":                         "expected magic word 00 61 73 6d, found 00 00 00 00 @+0",
	header + "\x01" + huge:                     "fell off end",
	header + "\x02\x05" + huge:                 "exceeds internal limit",
	header + "\x0b\x07\x01\x01" + huge:         "fell off end",
	header + "\x01\x01\x00\x01\x01\x00":        "unexpected section",
	header + "\x01\x02\x00\x00":                "shorter than expected",
	header + "\x00\x02\x01\xff":                "UTF-8",
	header + "\x07\x04\x01\x00\x00\x00":        "function index 0 out of bounds",
	header + "\x01\x05\xff\xff\xff\xff\x7f":    "extra bits",
	withBody(OpGlobalGet, 0):                   "global index 0 out of bounds",
	withBody(append([]byte{0x0e}, huge...)...): "fell off end",
	header + "\x01\x04\x01\x60\x00\x00\x03\x02\x01\x00\x0a\x0a\x01\x08\x01" + huge + "\x7f\x0b": "local count too large",
}

func TestParseReadsWhatBuilderWrites(t *testing.T) {
	m, err := Parse(sample())
	if err != nil {
		t.Fatal(err)
	}
	want := []Export{
		{"table", Extern{Kind: Table, Table: TableType{ExternRef, Limits{Min: 2}}}},
		{"global", Extern{Kind: Global, Global: GlobalType{F64, true}}},
		{"é", Extern{Kind: Function, Index: 1, Function: FunctionType{[]ValueType{I32}, []ValueType{I32}}}},
	}
	if !reflect.DeepEqual(m.Exports, want) || !reflect.DeepEqual(m.Customs, []Custom{{"a", []byte("XY")}}) {
		t.Errorf("exports %v, custom sections %v", m.Exports, m.Customs)
	}
	if m, err = Parse(m.WithImportNames(func(i int) (string, string) { return "m", "ab"[i:] })); err != nil {
		t.Fatal(err)
	}
	if got := m.Imports[1]; got.Module != "m" || got.Name != "b" || got.Memory != (MemoryType{Limits{1, 300, true}, true}) {
		t.Errorf("renamed to %v", got)
	}
}

func TestProposalsAreNamed(t *testing.T) {
	for source, want := range proposals {
		_, err := Parse([]byte(source))
		if got, ok := errors.AsType[*Error](err); !ok || got.Proposal != want || !strings.Contains(got.Error(), string(want)) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for source, want := range faults {
		if _, err := Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample())
	for source := range proposals {
		f.Add([]byte(source))
	}
	for source := range faults {
		f.Add([]byte(source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		m, err := Parse(source)
		if err != nil {
			return
		}
		again, err := Parse(m.Rewrite(Edits{
			ImportName: func(i int) (string, string) { return m.Imports[i].Module, m.Imports[i].Name },
			Exports:    m.Exports, Checkpoints: true,
		}))
		if err != nil || !reflect.DeepEqual(again.Imports, m.Imports) || !reflect.DeepEqual(again.Exports, m.Exports) {
			t.Fatalf("a rewrite changed the module: %v", err)
		}
	})
}
