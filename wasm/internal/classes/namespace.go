// Package classes is WebAssembly as scripts see it.
package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
)

// Settings are what a runtime was enabled with. A realm's are ecma.State[Settings].
type Settings struct {
	Loader      *cjs.Loader
	MemoryLimit int64
	CacheDir    string
}

// members are those of WebAssembly. Each is made when a script first touches it. V8's order is compile, validate, instantiate,
// compileStreaming, instantiateStreaming, Module, Instance, Table, Memory, Global, CompileError, LinkError, RuntimeError.
var members = ecma.NewPatches(compileMember, validateMember, instantiateMember,
	streamingMember(compileMember), streamingMember(instantiateMember), moduleMember,
	instanceClass.member(), tableClass.member(), memoryClass.member(), globalClass.member(),
	compileError.member(), linkError.member(), runtimeError.member())

var global = ecma.NewPatches(ecma.Patch{Name: "WebAssembly", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
	namespace := r.VM.NewObject()
	r.DefineTag(namespace, "WebAssembly")
	members.Apply(r, namespace)
	return ecma.Descriptor{Value: namespace}
}})

// Install gives a runtime WebAssembly.
func Install(r *ecma.Realm, settings Settings) {
	*ecma.State[Settings](r) = settings
	global.Apply(r, r.VM.GlobalObject())
}
