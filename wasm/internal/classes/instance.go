package classes

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
	"github.com/cjs/cjs/wasm/internal/engine"
	"github.com/cjs/cjs/wasm/internal/wazerofields"
)

// An instance is one of wazero's: of a script's module, or of one that was generated to hold a memory, a table or a global.
type instance struct {
	store   *store
	family  *family
	lenders []*instance // of the memory and the numbers that it imports, which need not keep it in turn
	holding *holding
	module  *engine.Module

	running api.Module
	code    wazerofields.Functions
	brake   wazerofields.Brake

	importedFunctions uint32
	callbacks         []*callback
	functions         map[uint32]*function
	memory            *memory                // the one that it defines, or nil
	objects           map[address]goja.Value // its Memory, Tables and Globals
}

// An address is an entry of one of a module's index spaces.
type address struct {
	kind  binary.Kind
	index uint32
}

func (s *store) newInstance(module *engine.Module) *instance {
	s.mustBeOpen()
	in := &instance{store: s, module: module, functions: map[uint32]*function{}, objects: map[address]goja.Value{}}
	in.family, in.holding = newFamily(in), s.ledger.open(in)
	return in
}

// generate returns an instance of a module that was just built.
func (s *store) generate(caller string, builder *binary.Builder, imports ...export) *instance {
	in := s.newInstance(compileNow(s.Realm, caller, builder.Bytes()))
	in.create(caller, imports)
	return in
}

// instantiate links a module to an import object, runs its start function, and returns its exports.
func (s *store) instantiate(caller string, module *engine.Module, importObject goja.Value) *goja.Object {
	values := s.readImports(caller, module.Binary, importObject)
	in := s.newInstance(module)
	imports := make([]export, len(values))
	for i, v := range values {
		imports[i] = link{in, caller, i, &module.Binary.Imports[i]}.to(v)
	}
	in.create(caller, imports)
	if start := module.Binary.Start; start != nil {
		in.function(*start).call(goja.FunctionCall{})
	}
	exports := s.VM.CreateObject(nil)
	for _, e := range module.Binary.Exports {
		ecma.DefineData(exports, e.Name, in.exported(caller, e))
	}
	ecma.Invoke(s.freeze, goja.Undefined(), exports)
	return exports
}

// create has wazero make the instance, from imports that were checked.
func (in *instance) create(caller string, imports []export) {
	s, ctx := in.store, context.Background()
	s.mustBeOpen()
	if memories := in.module.Binary.Memories; len(memories) > 0 && in.objects[address{binary.Memory, 0}] == nil {
		ctx = experimental.WithMemoryAllocator(ctx, in.defineMemory(caller, memories[0]))
	}
	providers := map[string]api.Module{}
	callbacks, adapter := in.hostModule(caller), in.adapter(caller, imports)
	for i, from := range imports {
		module := engine.ImportName(i)
		if providers[module] = adapter; from.instance == nil {
			providers[module] = callbacks
		}
	}
	in.running = in.open(ctx, caller, in.module.Compiled, providers)
	in.code, in.brake = wazerofields.FunctionsOf(in.running), s.engine.Brakes.Of(in.running)
	in.finishTables(caller)
}

// hostModule returns a module that exports the callbacks, or nil if there are none.
func (in *instance) hostModule(caller string) api.Module {
	if len(in.callbacks) == 0 {
		return nil
	}
	builder := in.store.engine.Runtime.NewHostModuleBuilder("script")
	for _, c := range in.callbacks {
		builder.NewFunctionBuilder().WithGoFunction(c.goFunction(), engineTypes(c.signature.Params), engineTypes(c.signature.Results)).Export(c.name)
	}
	compiled, err := builder.Compile(context.Background())
	in.hold(caller, compiled, err)
	return in.open(context.Background(), caller, compiled, nil)
}

// adapter returns a module that exports what other instances do, under the names that this one was compiled to import.
func (in *instance) adapter(caller string, imports []export) api.Module {
	var builder binary.Builder
	providers := map[string]api.Module{}
	for i, from := range imports {
		if from.instance == nil {
			continue
		}
		wanted, name := in.module.Binary.Imports[i], engine.ImportName(i)
		if wanted.Kind == binary.Memory || wanted.Kind == binary.Global && !wanted.Global.Type.IsReference() {
			in.lenders = append(in.lenders, from.instance)
		} else {
			in.family.join(from.instance.family)
		}
		providers[name] = from.instance.running
		builder.Export(name, wanted.Kind, builder.Import(name, from.name, wanted.Extern))
	}
	if len(providers) == 0 {
		return nil
	}
	compiled, err := in.store.engine.Runtime.CompileModule(context.Background(), builder.Bytes())
	in.hold(caller, compiled, err)
	return in.open(context.Background(), caller, compiled, providers)
}

// open makes an anonymous instance, which lasts as long as this one.
func (in *instance) open(ctx context.Context, caller string, compiled wazero.CompiledModule, providers map[string]api.Module) api.Module {
	ctx = experimental.WithImportResolver(ctx, func(name string) api.Module { return providers[name] })
	// Nothing reads the random source, but the default one takes long to seed.
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().WithRandSource(rand.Reader)
	module, err := in.store.engine.Runtime.InstantiateModule(ctx, compiled, config)
	in.hold(caller, wazerofields.Closer{Module: module}, err)
	return module
}

// hold has something of wazero's closed with the instance, or throws the failure to make it.
func (in *instance) hold(caller string, made api.Closer, err error) {
	switch s := in.store; {
	case err == nil:
		s.ledger.add(in.holding, made)
	case strings.HasSuffix(err.Error(), "out of bounds memory access"):
		panic(runtimeError.new(s.Realm, "%s: data segment is out of bounds", caller))
	default:
		panic(linkError.new(s.Realm, "%s: %v", caller, err))
	}
}

// exported returns an export as scripts see it. What is exported twice, or was imported, is the same object.
func (in *instance) exported(caller string, e binary.Export) goja.Value {
	r, from, at := in.store.Realm, export{in, e.Name, true}, address{e.Kind, e.Index}
	if object := in.objects[at]; object != nil {
		return object
	}
	switch e.Kind {
	case binary.Function:
		f := in.function(e.Index)
		if f.instance == in {
			f.export = from
		}
		return f.object()
	case binary.Table:
		in.objects[at] = tableClass.in(r).wrap(&table{export: from, TableType: e.Table})
	case binary.Memory:
		in.memory.export = from
		in.objects[at] = memoryClass.in(r).wrap(in.memory)
	case binary.Global:
		in.objects[at] = globalClass.in(r).wrap(&globalVariable{from, e.Global})
	default:
		panic(linkError.new(r, `%s: Export "%s" is a WebAssembly.Tag, which is not supported`, caller, e.Name))
	}
	return in.objects[at]
}

// free lets go of all that is large, though scripts may still hold the exports.
func (in *instance) free() {
	in.store.ledger.release(in.holding)
	if in.memory != nil {
		in.memory.detach()
		in.memory.linear.bytes = nil
	}
	for _, f := range in.functions {
		f.idle = nil
	}
	in.running, in.code, in.brake = nil, nil, wazerofields.Brake{}
}
