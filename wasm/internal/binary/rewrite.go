package binary

import (
	"cmp"
	"slices"
)

// Edits are changes to a module that leave every index as it is.
type Edits struct {
	// ImportName, if set, renames Imports[i].
	ImportName func(i int) (module, name string)
	// Exports, if not nil, replaces the exports. Only Name, Kind and Index are read.
	Exports []Export
	// DropStart leaves the start function uncalled.
	DropStart bool
	// Checkpoints has recursion and tail calls pass through a loop now and then, as wazero heeds a context only there.
	Checkpoints bool
}

// Rewrite returns the module with the edits made, and without its custom sections.
func (m *Module) Rewrite(edits Edits) []byte {
	sections := slices.Clone(m.sections)
	replace := func(id byte, v vector) {
		sections = slices.DeleteFunc(sections, func(s section) bool { return s.id == id })
		if v.length > 0 {
			sections = append(sections, section{id, v.bytes()})
		}
	}
	if edits.ImportName != nil {
		var imports vector
		for i, entry := range m.Imports {
			module, name := edits.ImportName(i)
			imports.add(append(appendSized(appendSized(nil, module), name), entry.description...))
		}
		replace(importSection, imports)
	}
	if edits.Exports != nil {
		var exports vector
		for _, entry := range edits.Exports {
			exports.add(appendExport(nil, entry.Name, entry.Kind, entry.Index))
		}
		replace(exportSection, exports)
	}
	if edits.DropStart {
		replace(startSection, vector{})
	}
	if edits.Checkpoints && slices.ContainsFunc(m.bodies, func(b body) bool { return b.calls }) {
		code, globals := m.withCheckpoints()
		replace(codeSection, code)
		replace(globalSection, globals)
	}
	return encode(sections)
}

// WithImportNames is Rewrite for Edits.ImportName alone.
func (m *Module) WithImportNames(rename func(i int) (module, name string)) []byte {
	return m.Rewrite(Edits{ImportName: rename})
}

func encode(sections []section) []byte {
	slices.SortFunc(sections, func(a, b section) int { return cmp.Compare(rank(a.id), rank(b.id)) })
	out := []byte(header)
	for _, s := range sections {
		out = appendSized(append(out, s.id), s.content)
	}
	return out
}
