package survey

import (
	"cmp"
	"slices"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// What a runtime has is asked of a real one. Which package that comes from is in corenames.

// globals are those of Node's that a Loader alone lacks.
type globals struct {
	watched  map[string]bool
	supplied []string // by the packages that the command turns on
}

func sortGlobals(loader *cjs.Loader, bare []string) globals {
	sorted := globals{watched: map[string]bool{}, supplied: loader.Runtime().GlobalObject().GetOwnPropertyNames()}
	for _, name := range seam.Of(loader).Tools().Platform().NodeGlobals() {
		sorted.watched[name] = !slices.Contains(bare, name)
	}
	return sorted
}

// checkGlobal gives a file that tests for the global somewhere the benefit of the doubt: it is only a note.
func (s *surveyor) checkGlobal(file *File, use globalUse, tested bool) {
	if slices.Contains(syntax.WrapperParameters(), use.name) {
		if !tested {
			s.report(Global, file, use.site, "%s is not defined in an ES module", use.name)
		}
		return
	}
	supplier, supplied := corenames.SupplierOfGlobal(use.name), slices.Contains(s.globals.supplied, use.name)
	if supplied && supplier == "" {
		supplier = corenames.Node
	}
	if s.use(use.name, supplier, file, use.site, use.guarded); use.guarded {
		return
	}
	reason := needOf("the global "+use.name, file, use.site)
	reason.Maybe = reason.Maybe || tested
	s.need(supplier, reason)
	if !supplied {
		finding := s.report(Global, file, use.site, "the global %s is not defined in this runtime", use.name)
		if finding.Hint = supplier.Hint(use.name); tested {
			finding.Severity = Note
		}
	}
}

func (s *surveyor) checkLocale(file *File, call localeCall) {
	s.use("."+call.method+"()", corenames.Intl, file, call.site, false)
	reason := needOf("a locale or options in "+call.method, file, call.site)
	reason.Maybe = reason.Maybe || !call.sure
	s.need(corenames.Intl, reason)
}

func (s *surveyor) checkWasm(file *File, at site) {
	s.use("*.wasm", corenames.Wasm, file, at, false)
	s.need(corenames.Wasm, needOf("a .wasm file", file, at))
}

func (s *surveyor) checkCore(file *File, asked request, name string) {
	if s.host.HasGoModule(name) {
		return
	}
	supplier, leftOut := corenames.SupplierOfLeftOut(name), s.host.Platform().LeftOut(name)
	if supplier == "" && !leftOut {
		supplier = corenames.Node
	}
	s.use(corenames.URL(name), supplier, file, asked.site, false)
	// Even one that is left out needs node to load.
	s.need(cmp.Or(supplier, corenames.Node), needOf("the core module "+name, file, asked.site))
	if leftOut {
		finding := s.report(LeftOut, file, asked.site, "the core module %s is left out: it loads, and throws when it is used", name)
		finding.Request, finding.Hint = asked.specifier, supplier.Hint(name)
	}
}
