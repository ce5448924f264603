package node_test

import "testing"

func TestImportCallbackIsRefusedWhereItWouldBeCalled(t *testing.T) {
	for call, want := range map[string]string{
		`new vm.Script('import("a")', options)`:                  "ERR_NOT_SUPPORTED",
		`vm.runInNewContext('import /**/ ("a")', {}, options)`:   "ERR_NOT_SUPPORTED",
		`vm.compileFunction('return import ("a")', [], options)`: "ERR_NOT_SUPPORTED",
		`vm.runInThisContext('"important"', options)`:            "important",
	} {
		if got := gapOutcome(t, `const vm = require('vm'), options = { importModuleDynamically() {} }; return `+call); got != want {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}
