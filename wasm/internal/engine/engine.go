// Package engine is the wazero runtime that a Registry's runtimes share, and the code that it has compiled.
package engine

import (
	"context"
	"fmt"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/wasm/internal/wazerofields"
)

const features = api.CoreFeaturesV2 | experimental.CoreFeaturesThreads | experimental.CoreFeaturesTailCall |
	experimental.CoreFeaturesExtendedConst | experimental.CoreFeaturesExceptionHandling | experimental.CoreFeaturesTypedFunctionReferences

// Config tells a Registry's engines apart.
type Config struct {
	// CacheDir is the host's folder for machine code, or "".
	CacheDir string
}

// Engine is for any number of goroutines. It needs no closing: wazero unmaps code once that is collected.
type Engine struct {
	// Runtime holds each instance until that is closed. A call whose context ends closes its instance.
	Runtime wazero.Runtime
	// Brakes stops calls in place of their contexts, and leaves the instance open.
	Brakes wazerofields.Brakes

	modules *memo.Table[digest, *Module]
	open    sync.Map // from the weak pointer to each Module, to its wazero.CompiledModule
}

// For returns the engine of loader's Registry.
func For(loader *cjs.Loader, config Config) (*Engine, error) {
	host := seam.Of(loader).Wasm()
	shared, ok := host.Engines().Load(config)
	if !ok {
		// This configuration takes the interpreter where there is no compiler.
		made, err := newEngine(wazero.NewRuntimeConfig(), config, host.CacheSize())
		if err != nil {
			return nil, err
		}
		shared, _ = host.Engines().LoadOrStore(config, made)
	}
	return shared.(*Engine), nil
}

func newEngine(options wazero.RuntimeConfig, config Config, cacheSize int64) (*Engine, error) {
	options = options.WithCoreFeatures(features).WithCloseOnContextDone(true).WithDebugInfoEnabled(false)
	if err := wazerofields.Check(options); err != nil {
		return nil, err
	}
	if config.CacheDir != "" {
		cache, err := wazero.NewCompilationCacheWithDir(config.CacheDir)
		if err != nil {
			return nil, cacheError(err)
		}
		options = options.WithCompilationCache(cache)
	}
	return &Engine{
		Runtime: wazero.NewRuntimeWithConfig(context.Background(), options),
		modules: memo.NewTable[digest, *Module](memo.NewBudget(cacheSize)),
	}, nil
}

func cacheError(err error) error { return fmt.Errorf("wasm: cannot use the CacheDir: %w", err) }
