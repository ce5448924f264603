package programs

import (
	"crypto/sha256"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/seam"
)

// A Store holds compiled code by content, for any number of Compilers.
type Store struct {
	originals *memo.Table[key, *original]
	embedded  sync.Map     // name to func() (*syntax.Script, error)
	compilers atomic.Int64 // numbers them, since a pointer would keep a tenant alive
}

// NewStore returns a Store that draws on budget.
func NewStore(budget *memo.Budget) *Store {
	return &Store{originals: memo.NewTable[key, *original](budget)}
}

// key is all that a program depends on.
type key struct {
	config Config
	format seam.Format
	digest [sha256.Size]byte // of the text
	name   string            // as much of the filename as matters
}

// original is a program under the name that it was first compiled for.
type original struct {
	unit     *seam.Unit
	filename string
	compiler int64
	lent     atomic.Bool // another Compiler has used it
}

// contentKey leaves out the part of the filename that renamed can change.
func (c *Compiler) contentKey(source seam.Source, digest [sha256.Size]byte) key {
	name := path.Ext(source.Filename)
	_, typed := source.Format.Untyped()
	// A global script's import() has its URL compiled in, and Node strips no types in a package.
	if source.Format == seam.GlobalScript || !gojafields.CanRename() {
		name = source.Filename
	} else if typed && strings.Contains(source.Filename, "/node_modules/") {
		name = "/node_modules/*" + name
	}
	return key{c.Config, source.Format, digest, name}
}

// renamed returns unit as it would have compiled for filename.
func renamed(unit *seam.Unit, filename string) *seam.Unit {
	copied := *unit
	if unit.Script != nil {
		copied.Script = unit.Script.Renamed(filename)
	}
	copied.Literal = gojafields.Renamed(unit.Literal, filename)
	return &copied
}
