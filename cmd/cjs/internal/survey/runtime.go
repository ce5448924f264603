package survey

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// What a runtime has is asked of a real one, so that no list here can go out of date.

// globals are those of Node's that bare goja lacks.
type globals struct {
	watched  map[string]bool
	supplied []string // by the node package
}

func sortGlobals(loader *cjs.Loader) globals {
	sorted := globals{watched: map[string]bool{}, supplied: loader.Runtime().GlobalObject().GetOwnPropertyNames()}
	bare := goja.New().GlobalObject()
	for _, name := range seam.Of(loader).Tools().Platform().NodeGlobals() {
		sorted.watched[name] = bare.Get(name) == nil
	}
	return sorted
}

func (s *surveyor) checkGlobal(file *File, use globalUse) {
	if slices.Contains(s.globals.supplied, use.name) {
		s.need(&s.NeedsNode, "the global "+use.name, file, use.site)
		return
	}
	if slices.Contains(syntax.WrapperParameters(), use.name) {
		s.report(Global, file, use.site, "%s is not defined in an ES module", use.name)
		return
	}
	s.report(Global, file, use.site, "the global %s is not defined in this runtime", use.name)
}

func (s *surveyor) checkCore(file *File, asked request, name string) {
	if s.host.HasGoModule(name) {
		return
	}
	s.need(&s.NeedsNode, "the core module "+name, file, asked.site)
	if s.host.Platform().LeftOut(name) {
		s.report(LeftOut, file, asked.site, "the core module %s is left out: it loads, and throws when it is used", name).Request = asked.specifier
	}
}
