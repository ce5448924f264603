package wazerofields

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/cjs/cjs/wasm/internal/binary"
)

// knownRelease is the one in go.mod.
const knownRelease = "v1.12.0"

// Check tries all of this package on a small module, and fails if the linked wazero is laid out or behaves otherwise.
func Check(options wazero.RuntimeConfig) error {
	released := false
	ctx := experimental.WithCloseNotifier(context.Background(), experimental.CloseNotifyFunc(func(context.Context, uint32) { released = true }))
	runtime := wazero.NewRuntimeWithConfig(ctx, options)
	defer func() { _ = runtime.Close(ctx) }() // It has no files, so this cannot fail.
	module, err := runtime.Instantiate(ctx, probe())
	if err != nil {
		return fmt.Errorf("wasm: wazero cannot run a module: %w", err)
	}
	return check(module, &released)
}

// probe has two functions of one type. The first loops once and returns the global, and the second grows the table.
func probe() []byte {
	const opLoop, noResult = 0x03, 0x40
	var b binary.Builder
	b.Global(binary.GlobalType{Type: binary.I32, Mutable: true})
	b.Table(binary.TableType{Element: binary.ExternRef, Limits: binary.Limits{Min: 1}})
	t := binary.FunctionType{Results: []binary.ValueType{binary.I32}}
	b.Function(t, opLoop, noResult, binary.OpEnd, binary.OpGlobalGet, 0)
	b.Function(t, binary.OpRefNull, byte(binary.ExternRef), binary.OpI32Const, 1, binary.OpBulk, binary.OpTableGrow, 0)
	return b.Bytes()
}

func check(module api.Module, released *bool) (err error) {
	var part string
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("wasm: the linked wazero is not supported, as its %s differ from those of %s (%v): "+
				"use github.com/tetratelabs/wazero %[2]s, or a later cjs", part, knownRelease, cause)
		}
	}()
	expect := func(ok bool) {
		if !ok {
			panic("a trial failed")
		}
	}
	gives := func(function uint32, want int32) bool {
		results, err := FunctionsOf(module).NewFunction(function).Call(context.Background())
		return err == nil && api.DecodeI32(results[0]) == want
	}

	part = "functions"
	expect(gives(0, 0))
	expect(hasTargets(module))

	part = "globals"
	Initialize(module, 7)
	expect(gives(0, 7) && Global(module, 0) == 7)

	part = "tables"
	LimitTable(module, 0, 2)
	expect(gives(1, 1) && gives(1, -1) && slices.Equal(Elements(module, 0), []uintptr{0, 0}))

	part = "ways to stop a call"
	brake := new(Brakes).Of(module)
	brake.Apply()
	expect(!gives(0, 7))
	brake.Release()
	expect(gives(0, 7) && !*released)

	part = "ways to close an instance"
	expect(Closer{module}.Close(context.Background()) == nil && *released)
	return nil
}

// hasTargets follows a funcref only once it is known to be the address of something large enough.
func hasTargets(module api.Module) bool {
	reference := func(index uint32) uint64 { return uint64(FunctionsOf(module).FunctionInstanceReference(index)) }
	isAt := func(v reflect.Value, address uint64) bool {
		return uint64(v.UnsafeAddr()) == address && v.Type().Size() >= unsafe.Sizeof(Target{})
	}
	first, again := reference(0), reference(0)
	if first == again { // The interpreter has one for each function.
		return isAt(engineField(module, "functions").Index(0), first)
	}
	made := engineField(module, "localFunctionInstances")
	last := made.Index(made.Len() - 1).Elem()
	return isAt(last, again) && last.Type().Field(1).Name == "moduleContextOpaquePtr" &&
		TargetOf(first) == TargetOf(again) && TargetOf(first) != TargetOf(reference(1))
}
