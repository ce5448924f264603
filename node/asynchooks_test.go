package node_test

import (
	"context"
	"testing"

	"github.com/cjs/cjs/node"
)

func TestAsyncContextEndsWithItsCall(t *testing.T) {
	const prelude = `var hooks = require('async_hooks'), storage = new hooks.AsyncLocalStorage();
		var hang = () => { cancel(); for (;;); };`
	for name, request := range map[string]struct {
		source string
		fails  bool
	}{
		"entered":                {`storage.enterWith('secret')`, false},
		"entered, then thrown":   {`storage.enterWith('secret'); throw new Error()`, true},
		"interrupted in run":     {`storage.run('secret', hang)`, true},
		"interrupted in a tick":  {`storage.run('secret', () => process.nextTick(hang))`, true},
		"interrupted in a scope": {`new hooks.AsyncResource('request').runInAsyncScope(hang)`, true},
		"interrupted in a job":   {`storage.run('secret', async () => { await 0; hang() })`, true},
		"entered, then stopped":  {`storage.enterWith('secret'); hang()`, true},
		"overflowed in a job":    {`storage.run('secret', async () => { await 0; (function f() { 1 + f() })() })`, true},
	} {
		t.Run(name, func(t *testing.T) {
			loader, _ := newProcess(t, nil, node.Config{})
			vm := loader.Runtime()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if err := vm.Set("cancel", cancel); err != nil {
				t.Fatal(err)
			}
			run := func(ctx context.Context, source string) error {
				return loader.Do(ctx, func() error { _, err := vm.RunString(source); return err })
			}
			if err := run(t.Context(), prelude); err != nil {
				t.Fatal(err)
			}
			if err := run(ctx, request.source); (err != nil) != request.fails {
				t.Fatalf("the first call returned %v", err)
			}
			if err := run(t.Context(), `var seen = storage.getStore() + ' ' + hooks.executionAsyncId()`); err != nil {
				t.Fatal(err)
			}
			if got := vm.Get("seen").String(); got != "undefined 1" {
				t.Errorf("the next call saw the store and resource %s", got)
			}
		})
	}
}
