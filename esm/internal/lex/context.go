package lex

// This file judges from the tokens so far whether an operand comes next.

func precedesOperand(word string) bool {
	switch word {
	case "return", "typeof", "instanceof", "in", "new", "delete", "void", "throw", "case", "do", "else", "yield", "await", "default", "extends":
		return true
	}
	return false
}

func (s *scanner) word(start int) {
	word, member := s.source[start:s.at], s.tokens.IsMember(len(s.tokens))
	if !member && (word == "function" || word == "class") && s.startsExpression() {
		s.bodies = append(s.bodies, len(s.open))
	}
	loopOf := word == "of" && !s.operand && s.innermost().header
	s.emit(Word, start, !member && (loopOf || precedesOperand(word)))
}

func (s *scanner) innermost() bracket {
	if len(s.open) == 0 {
		return bracket{statement: true}
	}
	return s.open[len(s.open)-1]
}

// startsExpression reports whether a function or class that begins here is surely not a declaration.
func (s *scanner) startsExpression() bool {
	i := len(s.tokens) - 1
	if s.tokens.At(i).Text == "async" {
		i--
	}
	switch previous := s.tokens.At(i); previous.Text {
	case ";", "{", "}", ")", "]", "++", "--", "else", "do", "default":
		return false
	case ":":
		return !s.amongStatements()
	default:
		return previous.Kind == Punctuation || previous.Kind == Word && precedesOperand(previous.Text) && !s.newLine
	}
}

func (s *scanner) amongStatements() bool {
	open := s.innermost()
	return open.statement && !open.header || open.body
}

// endsImport reports whether the string that has just been read is the last of an import or export statement.
func (s *scanner) endsImport() bool {
	last := len(s.tokens) - 1
	return len(s.open) == 0 && (s.tokens.Match(last, "import") || s.tokens.Match(last, "from") && !s.newLine) && !s.tokens.IsMember(last)
}

// takeBody reports whether a brace here opens the body of a function or class expression.
func (s *scanner) takeBody() bool {
	last := len(s.bodies) - 1
	if last < 0 || s.bodies[last] != len(s.open) {
		return false
	}
	s.bodies = s.bodies[:last]
	return true
}
