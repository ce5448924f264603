package gojafields

import "github.com/dop251/goja"

// known holds the tables of the types whose layout is as this package expects. The others are nil, which no value has.
var known = probe()

type tables struct {
	stringTables
	objectTables
	regExpTables
	templateTables
}

func probe() (found tables) {
	if !enabled {
		return found
	}
	vm := goja.New()
	found.stringTables = probeStrings(vm)
	if found.objectTables = probeObjects(vm); found.property != nil {
		found.regExpTables = probeRegExps(vm)
		found.templateTables = probeTemplates(vm)
	}
	return found
}
