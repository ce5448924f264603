package link

import (
	"slices"

	"github.com/dop251/goja"
)

// evaluation is a module's part in the language's algorithm: depth first, with each
// cycle finishing as one, and with importers of a top-level await resuming in the order they were reached.
type evaluation struct {
	index, lowest int     // for finding cycles
	cycleRoot     *module // speaks for its cycle
	order         int     // among those that wait; 0 if it never did
	waitingFor    int
	waiters       []*module
	promises      []func(failure error)
}

// evaluate runs m and what it imports, as far as that goes without awaiting.
func (k *Linker) evaluate(m *module) (err error) {
	var stack []*module
	returned := false
	defer func() {
		// A cancellation or a storage fault is nobody's result, so all that it touched loads afresh.
		if !returned || err != nil && k.host.Thrown(err) == nil {
			k.dropUnfinished(m)
		}
	}()
	err = k.visit(m, &stack)
	if returned = true; err == nil {
		return nil
	}
	if thrown := k.host.Thrown(err); thrown != nil {
		k.explainScope(m, thrown)
		err = k.rethrowable(err, thrown)
		for _, failed := range stack {
			failed.status, failed.failure, failed.cycleRoot = evaluated, err, failed
			k.host.ForgetFailed(failed.Filename)
		}
	}
	return err
}

// rethrowable returns an error that is the same value each time it is thrown.
func (k *Linker) rethrowable(err error, thrown goja.Value) error {
	if _, ok := err.(*goja.Exception); ok { //nolint:errorlint // a wrapped one would be thrown as a new error
		return err
	}
	return k.vm.Try(func() { panic(thrown) })
}

func (k *Linker) dropUnfinished(root *module) {
	for pending := []*module{root}; len(pending) > 0; pending = pending[1:] {
		if m := pending[0]; m.status < awaiting && k.modules[m.URL] == m {
			k.drop(m)
			pending = append(pending, m.requested...)
		}
	}
}

func (k *Linker) visit(m *module, stack *[]*module) error {
	if m.status >= evaluating {
		if m.cycleRoot != nil && m.failure == nil {
			return m.cycleRoot.failure
		}
		return m.failure
	}
	k.clock++
	m.status, m.index, m.lowest = evaluating, k.clock, k.clock
	*stack = append(*stack, m)
	for _, next := range m.requested {
		if err := k.visit(next, stack); err != nil {
			return err
		}
		if next.status == evaluating {
			m.lowest = min(m.lowest, next.lowest)
		} else {
			next = next.cycleRoot
		}
		if next.order > 0 && next.status != evaluated {
			m.waitingFor++
			next.waiters = append(next.waiters, m)
		}
	}
	if m.waitingFor > 0 || m.info != nil && m.info.Async {
		k.clock++
		m.order = k.clock
	}
	if m.waitingFor == 0 {
		if err := k.run(m); err != nil {
			return err
		}
	}
	if m.lowest == m.index {
		first := len(*stack) - 1
		for (*stack)[first] != m {
			first--
		}
		for _, member := range (*stack)[first:] {
			if member.status, member.cycleRoot = evaluated, m; member.order > 0 {
				member.status = awaiting
			}
		}
		*stack = (*stack)[:first]
	}
	return nil
}

// run runs a module's body, up to its first await.
func (k *Linker) run(m *module) error {
	var err error
	thrown := k.vm.Try(func() {
		switch {
		case m.info == nil:
			err = k.runOtherKind(m)
		case m.wasm != nil:
			k.runWasm(m)
		case m.info.Async:
			k.check(k.settleImports(m))
			k.call(k.script("runtime.js").Get("drive"), m.generator,
				k.procedure(func(goja.Value) { k.fulfil(m) }),
				k.procedure(func(reason goja.Value) { k.reject(m, k.rethrowable(nil, reason)) }))
		default:
			k.check(k.settleImports(m))
			_, err = k.resume(m)
		}
	})
	if m.generator = nil; thrown != nil {
		return thrown
	}
	return err
}

func (k *Linker) runOtherKind(m *module) (err error) {
	if m.exports != nil {
		return nil
	}
	if m.exports, err = k.host.Exports(m.Target, m.Loaded); err != nil {
		return err
	}
	// Named imports of CommonJS keep the values of this moment.
	for name := range m.offered {
		k.read(binding{module: m, name: name})
	}
	return nil
}

func (k *Linker) fulfil(m *module) {
	if m.status == evaluated {
		return
	}
	k.finish(m, nil)
	ready := k.gatherReady(m, nil)
	slices.SortFunc(ready, func(a, b *module) int { return a.order - b.order })
	for _, next := range ready {
		if next.status == evaluated {
			continue
		}
		if err := k.run(next); err != nil {
			thrown := k.host.Thrown(err)
			if thrown == nil {
				k.host.Throw(err)
			}
			k.reject(next, k.rethrowable(err, thrown))
		} else if !next.info.Async {
			k.finish(next, nil)
		}
	}
}

// gatherReady lists the importers that m's end lets run, and theirs too unless they await.
func (k *Linker) gatherReady(m *module, ready []*module) []*module {
	for _, waiter := range m.waiters {
		if waiter.failure != nil || waiter.cycleRoot.failure != nil {
			continue
		}
		if waiter.waitingFor--; waiter.waitingFor == 0 {
			if ready = append(ready, waiter); !waiter.info.Async {
				ready = k.gatherReady(waiter, ready)
			}
		}
	}
	return ready
}

func (k *Linker) reject(m *module, failure error) {
	if m.status == evaluated {
		return
	}
	k.host.ForgetFailed(m.Filename)
	k.finish(m, failure)
	for _, waiter := range m.waiters {
		k.reject(waiter, failure)
	}
}

func (k *Linker) finish(m *module, failure error) {
	m.status, m.failure = evaluated, failure
	for _, settle := range m.promises {
		settle(failure)
	}
	m.promises = nil
}

// completion returns a promise of the end of a module that evaluate has started.
func (k *Linker) completion(m *module) *goja.Promise {
	promise, resolve, reject := k.vm.NewPromise()
	settle := func(failure error) {
		if failure != nil {
			thrown := k.host.Thrown(failure)
			k.explainScope(m, thrown)
			k.check(reject(thrown))
		} else {
			k.check(resolve(goja.Undefined()))
		}
	}
	if root := m.cycleRoot; root != nil && root.status == awaiting {
		root.promises = append(root.promises, settle)
	} else {
		settle(m.failure)
	}
	return promise
}
