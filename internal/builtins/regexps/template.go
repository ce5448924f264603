package regexps

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// template is a replacement's text, with its $ references found.
type template struct {
	text   goja.String
	pieces []piece // up to rest, from where the text is plain
	rest   int
}

// piece is some plain text, and the reference after it.
type piece struct {
	from, to  int
	reference int // a group's number, or one of the constants
	name      string
}

const (
	noReference = -1 - iota
	textBefore
	textAfter
	namedGroup
)

// parse depends on the pattern, since a reference to nothing is plain text.
func (t *template) parse(groups int, named bool) {
	t.pieces, t.rest = t.pieces[:0], 0
	for i := 0; i+1 < t.text.Length(); i++ {
		if t.text.CharAt(i) != '$' {
			continue
		}
		found, size := piece{from: t.rest, to: i}, 2
		switch t.text.CharAt(i + 1) {
		case '$':
			found.to, found.reference = i+1, noReference
		case '&':
		case '`':
			found.reference = textBefore
		case '\'':
			found.reference = textAfter
		case '<':
			found.reference = namedGroup
			found.name, size = t.nameAt(i, named)
		default:
			found.reference, size = t.numberAt(i, groups)
		}
		if size > 0 {
			t.pieces, t.rest, i = append(t.pieces, found), i+size, i+size-1
		}
	}
}

func (t *template) nameAt(dollar int, named bool) (name string, size int) {
	for end := dollar + 2; named && end < t.text.Length(); end++ {
		if t.text.CharAt(end) == '>' {
			return t.text.Substring(dollar+2, end).String(), end + 1 - dollar
		}
	}
	return "", 0
}

// numberAt takes two digits if they name a group, and otherwise one.
func (t *template) numberAt(dollar, groups int) (number, size int) {
	value := 0
	for i := dollar + 1; i < min(dollar+3, t.text.Length()); i++ {
		digit := int(t.text.CharAt(i)) - '0'
		if value = 10*value + digit; digit < 0 || digit > 9 || value > groups {
			break
		}
		if value > 0 {
			number, size = value, i+1-dollar
		}
	}
	return number, size
}

// addDirect adds the template as it reads for one of the matcher's matches.
func (x *replacement) addDirect(p *pattern, offsets []int) {
	s, t := x.subject, &x.template
	for _, piece := range t.pieces {
		x.AddRange(t.text, piece.from, piece.to)
		switch piece.reference {
		case noReference:
		case textBefore:
			x.AddRange(s.value, 0, offsets[0])
		case textAfter:
			x.AddRange(s.value, offsets[1], s.length)
		case namedGroup:
			names := p.Value.compiled.Names()
			if i := slices.IndexFunc(names, func(name parse.Name) bool { return name.Text == piece.name }); i >= 0 {
				for _, number := range names[i].Groups {
					x.AddRange(s.value, offsets[2*number], offsets[2*number+1])
				}
			}
		default:
			x.AddRange(s.value, offsets[2*piece.reference], offsets[2*piece.reference+1])
		}
	}
	x.AddRange(t.text, t.rest, t.text.Length())
}

// expand is GetSubstitution, for a result that a script may have made.
func (x *replacement) expand(groups []goja.Value, position int, named goja.Value) goja.String {
	s, t, out := x.subject, &x.template, ecma.Builder{Realm: x.Realm}
	var byName *goja.Object
	if !goja.IsUndefined(named) {
		byName = named.ToObject(x.Realm.VM)
	}
	t.parse(len(groups)-1, byName != nil)
	for _, piece := range t.pieces {
		out.AddRange(t.text, piece.from, piece.to)
		group := goja.Undefined()
		switch piece.reference {
		case noReference:
		case textBefore:
			out.AddRange(s.value, 0, position)
		case textAfter:
			out.AddRange(s.value, position+groups[0].(goja.String).Length(), s.length)
		case namedGroup:
			group = ecma.Get(byName, piece.name)
		default:
			group = groups[piece.reference]
		}
		if !goja.IsUndefined(group) {
			out.Add(x.Realm.ToString(group))
		}
	}
	out.AddRange(t.text, t.rest, t.text.Length())
	return out.String()
}
