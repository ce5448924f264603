package lower

import (
	"slices"

	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/seam"
)

// placeholder names a default export while it is parsed.
const placeholder = "$d"

// statements is a text whose import and export syntax has been noted and overwritten in place.
// Each statement leaves ";;" where it began. The first may end the statement before; by the
// second, the parser's tree confirms it.
type statements struct {
	edited            []byte
	firstModuleSyntax int // or -1

	info     seam.ModuleInfo
	exported map[string]exportedName
	marks    map[int]mark // by the offset of the second ";"
	keywords map[int]bool // the offsets of import( and import.meta
	usings   map[int]bool // the offsets of using declarations, and whether each awaits
	awaits   bool
}

type exportedName struct {
	local string
	at    int
}

// mark says what the statement after a ";" is.
type mark uint8

const (
	unrelated mark = iota
	exportedDeclaration
	namedDefault
	anonymousDefault
)

// reader reads one import or export statement.
type reader struct {
	*job
	*statements
	i   int
	err error
}

func (j *job) findStatements() (*statements, error) {
	found := &statements{
		edited: []byte(j.text), firstModuleSyntax: -1,
		info:     seam.ModuleInfo{Imports: map[string]seam.Import{}, Locals: map[string]seam.Local{}, Forwards: map[string]seam.Import{}},
		exported: map[string]exportedName{}, marks: map[int]mark{}, keywords: map[int]bool{}, usings: map[int]bool{},
	}
	r := &reader{job: j, statements: found}
	for r.i < len(j.tokens) && r.err == nil {
		t := r.take()
		if t.Kind != lex.Word || j.tokens.IsMember(r.i-1) {
			continue
		}
		moduleSyntax := false
		switch {
		case t.Text == "import" && (r.sees("(") || r.sees(". meta")):
			moduleSyntax = r.sees(".")
			found.keywords[t.Start()], found.edited[t.Start()] = true, '$'
		case (t.Text == "import" || t.Text == "export") && t.Depth == 0:
			moduleSyntax = true
			r.statement(t)
		case t.Text == "await":
			found.awaits = true
		case t.Text == "using":
			r.markUsing(r.i - 1)
		}
		if moduleSyntax && found.firstModuleSyntax < 0 {
			found.firstModuleSyntax = t.Start()
		}
	}
	return found, r.err
}

func (r *reader) sees(pattern string) bool { return r.tokens.Match(r.i, pattern) }

func (r *reader) take() lex.Token {
	r.i++
	return r.tokens.At(r.i - 1)
}

func (r *reader) skips(text string) bool {
	ok := r.err == nil && r.sees(text)
	if ok {
		r.i++
	}
	return ok
}

func (r *reader) expect(patterns ...string) lex.Token {
	if !slices.ContainsFunc(patterns, r.sees) {
		r.fail(r.tokens.At(min(r.i, len(r.tokens)-1)), "Unexpected token %s", r.tokens.At(r.i).Text)
	}
	return r.take()
}

func (r *reader) fail(at lex.Token, format, name string) {
	if r.err == nil {
		r.err = r.syntaxError(at.Start(), format, name)
	}
}

func (r *reader) statement(keyword lex.Token) {
	if r.isBody(r.i - 1) {
		r.fail(keyword, "Unexpected token %s", keyword.Text)
	}
	kind, replacement := unrelated, ""
	switch {
	case keyword.Text == "import":
		r.importClause()
	case r.sees("*"), r.sees("{"):
		r.exportClause()
	case r.skips("default"):
		kind, replacement = r.exportDefault()
	default:
		kind = exportedDeclaration
	}
	if next := r.tokens.At(r.i); kind == unrelated && next.Kind != lex.End && next.Text != ";" && !next.NewLine {
		r.expect(";")
	}
	if r.err != nil {
		return
	}
	r.marks[keyword.Start()+1] = kind
	span := r.edited[keyword.Start():r.tokens.At(r.i-1).End()]
	for i := copy(span, ";;"+replacement); i < len(span); i++ {
		span[i] = ' '
	}
}

// isBody reports whether the statement at i belongs to an if, a loop or a label, which its ";;" would hide.
func (r *reader) isBody(i int) bool {
	if !r.tokens.Match(i-1, ")") {
		return r.tokens.Match(i-1, ":") || r.tokens.Match(i-1, "else") && !r.tokens.IsMember(i-1)
	}
	for i -= 2; r.tokens.At(i).Depth > 0; {
		i--
	}
	return (r.tokens.Match(i-1, "if") || r.tokens.Match(i-1, "for")) && !r.tokens.IsMember(i-1)
}

func (r *reader) importClause() {
	if r.sees("STRING") {
		r.request()
		return
	}
	request, more := len(r.info.Requests), true
	bind := func(local lex.Token, imported seam.Import) {
		if local.Kind != lex.Word || isReserved(local.Value()) {
			r.fail(local, "Unexpected token %s", local.Text)
		}
		if _, taken := r.info.Imports[local.Value()]; taken {
			r.fail(local, "Identifier '%s' has already been declared", local.Value())
		}
		imported.Request = request
		r.info.Imports[local.Value()] = imported
	}
	sourcePhase := r.sees("source NAME from STRING")
	if sourcePhase {
		r.take()
	}
	if r.sees("NAME") {
		local := r.take()
		bind(local, seam.Import{Name: "default", At: r.sourceOffset(local.Start())})
		more = r.skips(",")
	}
	if more && r.skips("*") {
		r.expect("as")
		bind(r.expect("NAME"), seam.Import{Namespace: true})
	} else if more {
		r.list(func(name, alias lex.Token) {
			bind(alias, seam.Import{Name: name.Value(), At: r.sourceOffset(name.Start())})
		})
	}
	r.expect("from")
	r.request()
	r.info.Requests[request].SourcePhase = sourcePhase
}

func isReserved(name string) bool {
	keyword, _ := token.IsKeyword(name)
	return keyword != 0 && name != "async" && name != "of" || name == "eval" || name == "arguments"
}

func (r *reader) exportClause() {
	request := len(r.info.Requests)
	if r.skips("*") {
		if r.skips("as") {
			r.info.Forwards[r.unique(r.expect("NAME", "STRING"))] = seam.Import{Request: request, Namespace: true}
		} else {
			r.info.Stars = append(r.info.Stars, request)
		}
		r.expect("from")
		r.request()
		return
	}
	forwards := r.tokens.Match(r.tokens.Closer(r.i)+1, "from STRING")
	r.list(func(name, alias lex.Token) {
		if forwards {
			r.info.Forwards[r.unique(alias)] = seam.Import{Request: request, Name: name.Value(), At: r.sourceOffset(name.Start())}
		} else if name.Kind == lex.String {
			r.fail(name, "Cannot export %s without a 'from' clause", name.Text)
		} else {
			r.exported[r.unique(alias)] = exportedName{local: name.Value(), at: name.Start()}
		}
	})
	if forwards {
		r.expect("from")
		r.request()
	}
}

func (r *reader) unique(name lex.Token) string {
	if r.exports(name.Value()) {
		r.fail(name, "Duplicate export of '%s'", name.Value())
	}
	return name.Value()
}

func (s *statements) exports(name string) bool {
	_, forwarded := s.info.Forwards[name]
	_, local := s.exported[name]
	return forwarded || local
}

// exportDefault turns whatever follows into a declaration. Each replacement is shorter than what it overwrites.
func (r *reader) exportDefault() (_ mark, replacement string) {
	start := r.i
	if r.sees("async function") && !r.tokens.At(r.i+1).NewLine {
		replacement = r.take().Text + " "
	}
	switch {
	case r.skips("function"):
		if replacement += "function"; r.skips("*") {
			replacement += "*"
		}
	case r.skips("class"):
		replacement = "class"
	default:
		return anonymousDefault, "const " + placeholder + "="
	}
	if r.sees("NAME") && !r.sees("extends") {
		r.i = start
		return namedDefault, ""
	}
	return anonymousDefault, replacement + " " + placeholder
}

func (r *reader) list(each func(name, alias lex.Token)) {
	for r.expect("{"); r.err == nil && !r.skips("}"); {
		name := r.expect("NAME", "STRING")
		alias := name
		if r.skips("as") {
			alias = r.expect("NAME", "STRING")
		}
		if each(name, alias); !r.sees("}") {
			r.expect(",")
		}
	}
}

func (r *reader) request() {
	specifier := r.expect("STRING")
	var attributes map[string]string
	if r.sees("with {") {
		attributes = map[string]string{}
		for r.i += 2; r.err == nil && !r.skips("}"); r.skips(",") {
			name := r.expect("NAME", "STRING")
			if _, taken := attributes[name.Value()]; taken {
				r.fail(name, "Import attribute has duplicate key '%s'", name.Value())
			}
			r.expect(":")
			attributes[name.Value()] = r.expect("STRING").Value()
		}
	}
	r.info.Requests = append(r.info.Requests, seam.Request{Specifier: specifier.Value(), Attributes: attributes, At: r.sourceOffset(specifier.Start())})
}
