package syntax

import (
	"slices"
	"testing"
)

func TestUses(t *testing.T) {
	all := Uses{Require: true, Module: true, Paths: true, Reflection: true}
	for source, want := range map[string]Uses{
		"exports.a = 1; a.module = b.require":                            {},
		"function f() { return arguments }":                              {},
		"module.exports = require('a')":                                  {Require: true, Module: true},
		"if (typeof module == 'object' && module && module['exports']);": {Module: true},
		"module.id":                         all,
		"f(a && module)":                    all,
		"f({ require })":                    all,
		"require.resolve('a')":              all,
		"require?.('a')":                    all,
		"eval('module')":                    all,
		"(() => arguments)()":               all,
		"class A { [module] = 1 }":          all,
		"for (const { a = module } of b);":  all,
		"try {} catch ({ a = require }) {}": all,
	} {
		if script, err := CompileFunction("a.js", source, Options{MaxDepth: 100}); err != nil || script.Uses != want {
			t.Errorf("%s: got %+v, %v; want %+v", source, script, err, want)
		}
	}
}

func TestRequiresAreTheEagerOnes(t *testing.T) {
	script, err := CompileFunction("a.js", "require('a'); require(`b`); require(c); () => require('d'); if (e) require('f'); g && require('h')", Options{MaxDepth: 100})
	if err != nil || !slices.Equal(script.Requires, []string{"a", "b"}) {
		t.Errorf("got %+v, %v", script, err)
	}
}
