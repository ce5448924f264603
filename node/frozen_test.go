package node_test

import (
	"testing"

	"github.com/cjs/cjs/node"
)

func TestCoreModulesWorkOverFrozenPrototypes(t *testing.T) {
	got, _ := start(t, `
		for (const Class of [Object, Function, Array, Error, TypeError, RangeError, Promise, Map, Uint8Array, Object.getPrototypeOf(Uint8Array)]) {
			Object.freeze(Class.prototype);
		}
		for (const id of require('module').builtinModules) Object.values(require(id));
		let name;
		try { require('assert').equal(1, 2) } catch (error) { name = error.name }
		module.exports = [name, Buffer.from('hi').toString('hex'), new (require('stream').PassThrough)().write('x')];`, node.Config{})
	if want := "AssertionError,6869,true"; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
