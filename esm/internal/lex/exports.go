package lex

// CommonJSExports finds the names that Node lets import take from a CommonJS file, and the
// requests whose names it offers as well. Node goes by patterns in the text and ignores scope.
func (tokens Tokens) CommonJSExports() (names, reexports []string) {
	s := exportScan{Tokens: tokens, required: map[string]string{}}
	for i, t := range tokens {
		switch {
		case t.Kind != Word:
		case t.Text == "__exportStar" || t.Text == "__export":
			if t.Depth == 0 && tokens.Match(i+1, "(") {
				s.reexport(i + 2)
			}
		case tokens.IsMember(i):
		case t.Text == "exports" || t.Text == "module":
			s.assignment(i)
		case t.Text == "Object":
			s.definition(i)
		case t.Depth == 0 && (t.Text == "var" || t.Text == "const" || t.Text == "let") && tokens.Match(i+1, "NAME ="):
			s.declaration(i)
		}
	}
	return s.names, s.reexports
}

type exportScan struct {
	Tokens
	names, reexports []string
	required         map[string]string // variables that hold a required module
}

// afterExports returns the index after `exports` or `module.exports` at i, or 0.
func (s *exportScan) afterExports(i int) int {
	switch {
	case s.Match(i, "exports"):
		return i + 1
	case s.Match(i, "module . exports"):
		return i + 3
	}
	return 0
}

func (s *exportScan) reexport(i int) bool {
	ok := s.Match(i, "require ( STRING )")
	if ok {
		s.reexports = append(s.reexports, s.At(i+2).Value())
	}
	return ok
}

func (s *exportScan) assignment(start int) {
	switch i := s.afterExports(start); {
	case i == 0:
	case s.Match(i, ". NAME ="), s.Match(i, "[ STRING ] ="):
		s.names = append(s.names, s.At(i+1).Value())
	case i == start+3 && s.Match(i, "="):
		if s.reexports = nil; s.Match(i+1, "{") {
			s.literal(i + 2)
		} else {
			s.reexport(i + 1)
		}
	}
}

// literal reads properties for as long as they are simple.
func (s *exportScan) literal(i int) {
	for ; ; i++ {
		switch {
		case s.Match(i, "...") && s.reexport(i+1):
			i += 5
		case s.Match(i, "... NAME"):
			i += 2
		case s.Match(i, "NAME : NAME"), s.Match(i, "STRING : NAME"):
			s.names = append(s.names, s.At(i).Value())
			i += 3
		case s.Match(i, "NAME") && !s.Match(i+1, ":") && !s.Match(i, "get NAME"):
			s.names = append(s.names, s.At(i).Value())
			i++
		default:
			return
		}
		if !s.Match(i, ",") {
			return
		}
	}
}

func (s *exportScan) definition(start int) {
	// Babel's `export *`.
	if s.Match(start, "Object . keys ( NAME ) . forEach ( function") && s.At(start).Depth == 0 {
		request, ok := s.required[s.At(start+4).Text]
		for i, end := start, s.Closer(start+8); ok && i < end; i++ {
			if s.Match(i, "exports") {
				s.reexports = append(s.reexports, request)
				break
			}
		}
	}
	after := s.afterExports(start + 4)
	if !s.Match(start, "Object . defineProperty (") || after == 0 || !s.Match(after, ", STRING , {") {
		return
	}
	i := after + 4
	if s.Match(i, "enumerable : true ,") {
		i += 4
	}
	if s.Match(i, "value :") || s.isPlainGetter(i) {
		s.names = append(s.names, s.At(after+1).Value())
	}
}

// isPlainGetter accepts only a getter that returns a variable or a member, since import will call it.
func (s *exportScan) isPlainGetter(i int) bool {
	switch {
	case s.Match(i, "get : function NAME"):
		i += 4
	case s.Match(i, "get : function"):
		i += 3
	case s.Match(i, "get"):
		i++
	}
	if !s.Match(i, "( ) { return NAME") {
		return false
	}
	if i += 5; s.Match(i, ". NAME") {
		i += 2
	} else if s.Match(i, "[ STRING ]") {
		i += 3
	}
	return s.Match(i, "}") || s.Match(i, "; }")
}

func (s *exportScan) declaration(start int) {
	i := start + 3
	if s.Match(i, "_interopRequireWildcard (") {
		i += 2
	}
	if s.Match(i, "require ( STRING )") {
		s.required[s.At(start+1).Text] = s.At(i + 2).Value()
	}
}
