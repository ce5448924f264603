package lex

// Nesting estimates how deep a parser would recurse: the deepest brackets, and
// the longest run of operators, calls and else-ifs that no statement or comma ends.
func (tokens Tokens) Nesting() (brackets, chain int) {
	runs := []int{0} // for each open bracket
	total := 0
	for i, t := range tokens {
		for int(t.Depth) >= len(runs) {
			runs = append(runs, 0)
		}
		for int(t.Depth) < len(runs)-1 {
			total -= runs[len(runs)-1]
			runs = runs[:len(runs)-1]
		}
		switch {
		case tokens.startsAfresh(i):
			total -= runs[t.Depth]
			runs[t.Depth] = 0
		case t.Kind == Punctuation && !isCloser(t), t.Kind == Word && precedesOperand(t.Text), t.Text != "" && t.Text[0] == '`':
			total++
			runs[t.Depth]++
		}
		brackets, chain = max(brackets, int(t.Depth)), max(chain, total)
	}
	return brackets, chain
}

func isCloser(t Token) bool { return t.Text == ")" || t.Text == "]" || t.Text == "}" }

func (tokens Tokens) startsAfresh(i int) bool {
	t, previous := tokens[i], tokens.At(i-1)
	switch {
	case t.Text == "else" || t.Text == "in" || t.Text == "instanceof":
		return false
	case previous.Text == ";" || previous.Text == "," || t.Text == "case":
		return true
	}
	endsOperand := previous.Kind != Punctuation && !precedesOperand(previous.Text) || previous.Text == "]" || previous.Text == ")" && t.Text != "if"
	return t.Kind == Word && (previous.Text == "}" || t.NewLine && endsOperand)
}
