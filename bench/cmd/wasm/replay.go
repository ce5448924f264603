package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	rounds   = 7 // as in jobs.js
	pageSize = 64 << 10
)

// A call is one that a job made of an export.
type call struct {
	Name   string
	Args   []float64
	Result *float64
}

// replay makes the calls that jobs.js recorded under prefix, from the memory that they began with,
// and returns the milliseconds of the best round. A result that differs from the recorded one is an error.
func replay(ctx context.Context, prefix string) (best float64, err error) {
	content, contentErr := os.ReadFile(prefix + ".wasm")
	memory, memoryErr := os.ReadFile(prefix + ".memory")
	listed, listErr := os.ReadFile(prefix + ".json")
	var calls []call
	if err := errors.Join(contentErr, memoryErr, listErr, json.Unmarshal(listed, &calls)); err != nil {
		return 0, err
	}
	// These are the options of package wasm's engine.
	options := wazero.NewRuntimeConfig().WithCloseOnContextDone(true).WithDebugInfoEnabled(false).WithCoreFeatures(api.CoreFeaturesV2 |
		experimental.CoreFeaturesThreads | experimental.CoreFeaturesTailCall | experimental.CoreFeaturesExtendedConst |
		experimental.CoreFeaturesExceptionHandling | experimental.CoreFeaturesTypedFunctionReferences)
	runtime := wazero.NewRuntimeWithConfig(ctx, options)
	defer func() { err = errors.Join(err, runtime.Close(ctx)) }()
	instance, err := instantiate(ctx, runtime, content)
	if err != nil {
		return 0, err
	}
	instance.Memory().Grow((uint32(len(memory)) - instance.Memory().Size()) / pageSize)
	functions := map[string]api.Function{}
	for _, c := range calls {
		functions[c.Name] = instance.ExportedFunction(c.Name)
	}
	best = math.Inf(1)
	for range rounds {
		if !instance.Memory().Write(0, memory) {
			return 0, errors.New("the recorded memory does not fit")
		}
		start := time.Now()
		for _, c := range calls {
			if err := c.repeat(ctx, functions[c.Name]); err != nil {
				return 0, err
			}
		}
		best = min(best, time.Since(start).Seconds()*1000)
	}
	return best, nil
}

// instantiate supplies imports that fail, since a replay has no JavaScript to answer them.
func instantiate(ctx context.Context, runtime wazero.Runtime, content []byte) (api.Module, error) {
	compiled, err := runtime.CompileModule(ctx, content)
	if err != nil {
		return nil, err
	}
	hosts := map[string]wazero.HostModuleBuilder{}
	for _, imported := range compiled.ImportedFunctions() {
		from, name, _ := imported.Import()
		if hosts[from] == nil {
			hosts[from] = runtime.NewHostModuleBuilder(from)
		}
		fail := api.GoFunc(func(context.Context, []uint64) { panic("the job calls the import " + name) })
		hosts[from].NewFunctionBuilder().WithGoFunction(fail, imported.ParamTypes(), imported.ResultTypes()).Export(name)
	}
	for _, host := range hosts {
		if _, err := host.Instantiate(ctx); err != nil {
			return nil, err
		}
	}
	return runtime.InstantiateModule(ctx, compiled, wazero.NewModuleConfig())
}

// repeat takes arguments of type i32, and a result of type i32 or f64, which is all that the jobs use.
func (c call) repeat(ctx context.Context, function api.Function) error {
	stack := make([]uint64, len(c.Args)+1)
	for i, arg := range c.Args {
		stack[i] = api.EncodeI32(int32(arg))
	}
	if err := function.CallWithStack(ctx, stack); err != nil || c.Result == nil {
		return err
	}
	got := float64(api.DecodeI32(stack[0]))
	if function.Definition().ResultTypes()[0] == api.ValueTypeF64 {
		got = api.DecodeF64(stack[0])
	}
	if got != *c.Result {
		return fmt.Errorf("%s gives %v, and in Node %v", c.Name, got, *c.Result)
	}
	return nil
}
