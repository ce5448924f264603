package survey

import (
	"cmp"
	"slices"

	"github.com/cjs/cjs/internal/corenames"
)

// A Guard is what lets code go on where something is missing.
type Guard string

// The guards, as "cjs check --json" spells them.
const (
	Unguarded Guard = "none"
	ByTry     Guard = "try"
	ByTypeof  Guard = "typeof"
)

// Guards returns them from the most exposed to the least.
func Guards() []Guard { return []Guard{Unguarded, ByTry, ByTypeof} }

// A Use is the most exposed place that names something which the root package does not supply.
type Use struct {
	// Name is a global's, or has the form "node:fs", ".toLocaleString()" or "*.wasm".
	Name     string             `json:"name"`
	Supplier corenames.Supplier `json:"package,omitempty"`
	Guard    Guard              `json:"guard"`
	File     string             `json:"file"`
	Line     int                `json:"line,omitempty"`
}

// A Need is a reason to turn a package on.
type Need struct {
	What string `json:"what"`
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Maybe is set if that code may never run, or may fail: it is in a try block, or in a package's function or branch.
	Maybe bool `json:"maybe,omitempty"`

	inTry bool
}

// use keeps Uses in the order of their names.
func (s *surveyor) use(name string, supplier corenames.Supplier, file *File, at site, tested bool) {
	found := Use{Name: name, Supplier: supplier, Guard: Unguarded, File: file.Name, Line: at.place.Line}
	if tested {
		found.Guard = ByTypeof
	} else if max(file.reach, at.reach) == optional {
		found.Guard = ByTry
	}
	i, known := slices.BinarySearchFunc(s.Uses, name, func(use Use, name string) int { return cmp.Compare(use.Name, name) })
	if !known {
		s.Uses = slices.Insert(s.Uses, i, found)
	} else if slices.Index(Guards(), found.Guard) < slices.Index(Guards(), s.Uses[i].Guard) {
		s.Uses[i] = found
	}
}

func (s *surveyor) need(supplier corenames.Supplier, reason *Need) {
	if supplier == corenames.Web {
		s.need(corenames.Node, reason) // which web rests on
	}
	if supplier != "" {
		s.Needs[supplier] = better(s.Needs[supplier], reason)
	}
}

func needOf(what string, file *File, at site) *Need {
	reach := max(file.reach, at.reach)
	return &Need{
		What: what, File: file.Name, Line: at.place.Line,
		Maybe: reach == optional || reach == possible && InstalledDir(file.Name) != "", inTry: reach == optional,
	}
}

// better keeps the first of the best reasons.
func better(best, found *Need) *Need {
	if best == nil || found.weakness() < best.weakness() {
		return found
	}
	return best
}

func (n *Need) weakness() (weakness int) {
	if n.Maybe {
		weakness += 2
	}
	if n.inTry {
		weakness += 2
	}
	// Many programs bring a console of their own.
	if n.What == "the global console" {
		weakness++
	}
	return weakness
}
