package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"strings"
	"weak"

	"github.com/tetratelabs/wazero"

	"github.com/cjs/cjs/wasm/internal/binary"
)

// A module's bytes, wazero's decoding of them and its machine code are estimated from its size. Code is mapped by the page.
const (
	costPerByte   = 10
	costPerModule = 16 << 10
)

type digest [sha256.Size]byte

// Module is compiled code. Compiled is closed once the Module is collected, so whoever uses it, or an instance of it, holds the Module.
type Module struct {
	Binary   *binary.Module
	Compiled wazero.CompiledModule
}

// ImportName is both the module and the name under which Compiled imports Binary.Imports[i],
// so the same code can be linked to anything. Compiled leaves the start function for its user to call.
func ImportName(i int) string { return strconv.Itoa(i) }

// InvalidError says that the fault lies in the module. Scripts see it as a CompileError.
type InvalidError struct{ error }

func (e InvalidError) Unwrap() error { return e.error }

// Compile takes over source, and returns its code, which is compiled once however many ask.
// It returns when ctx ends. What it has begun is then finished for the next to ask.
func (e *Engine) Compile(ctx context.Context, source []byte) (*Module, error) {
	key := digest(sha256.Sum256(source))
	if module, ok := e.modules.Get(key); ok {
		return module, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	var module *Module
	done := make(chan error, 1)
	// wazero heeds a context only on goroutines of its own, where its panics would end the process.
	go func() {
		var err error
		module, err = e.modules.Do(ctx, key, func() (*Module, int64, error) {
			module, err := e.compile(source)
			return module, costPerModule + costPerByte*int64(len(source)), err
		})
		done <- err
	}()
	select {
	case err := <-done:
		return module, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (e *Engine) compile(source []byte) (module *Module, err error) {
	parsed, err := binary.Parse(source)
	if err != nil {
		return nil, InvalidError{err}
	}
	if start := parsed.Start; start != nil && !parsed.Extern(binary.Function, *start).Function.Equal(binary.FunctionType{}) {
		return nil, InvalidError{errors.New("invalid start function: non-zero parameter or return count")}
	}
	defer func() {
		if value := recover(); value != nil {
			module, err = nil, InvalidError{fmt.Errorf("the compiler failed: %v", value)}
		}
	}()
	// Custom sections are left out, as wazero rejects a faulty one, which the specification forbids.
	compiled, err := e.Runtime.CompileModule(context.Background(), parsed.Rewrite(binary.Edits{
		ImportName:  func(i int) (module, name string) { return ImportName(i), ImportName(i) },
		DropStart:   true,
		Checkpoints: true,
	}))
	if isCacheFault(err) {
		return nil, cacheError(err)
	} else if err != nil {
		return nil, InvalidError{err}
	}
	module = &Module{parsed, compiled}
	e.closeWhenCollected(module)
	return module, nil
}

func isCacheFault(err error) bool {
	_, ofPath := errors.AsType[*fs.PathError](err)
	_, ofRename := errors.AsType[*os.LinkError](err)
	return ofPath || ofRename || err != nil && strings.HasPrefix(err.Error(), "compilationcache:")
}

// A cleanup is a root for the collector, and wazero's code leads through host functions to the Registry.
// So the cleanup holds nothing but weak pointers.
func (e *Engine) closeWhenCollected(module *Module) {
	key := weak.Make(module)
	e.open.Store(key, module.Compiled)
	runtime.AddCleanup(module, func(owner weak.Pointer[Engine]) {
		if e := owner.Value(); e != nil {
			compiled, _ := e.open.LoadAndDelete(key)
			_ = compiled.(wazero.CompiledModule).Close(context.Background()) // it never fails
		}
	}, weak.Make(e))
}
