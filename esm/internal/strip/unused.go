package strip

import "strings"

// role is a set of things that a source does with a name.
type role uint8

const (
	refers role = 1 << iota
	binds
	bindsInModule
	bindsType // in a declaration that is erased
	imports
	exportsDefault
)

type mention struct {
	name   string
	offset int
	role   role
}

// clause is an import or export statement with a list of names.
type clause struct {
	span
	before, after      token
	isImport, forwards bool
	specifiers         []specifier
	namespace          span // of `* as name`
}

// specifier's span includes the comma after it.
type specifier struct {
	span
	local token
}

func (p *parser) mention(name token, as role) {
	if !p.options.Bundler || p.failed {
		return
	}
	if as == binds && !p.local {
		as |= bindsInModule
	}
	p.mentions = append(p.mentions, mention{name.text, name.start, as})
}

func (p *parser) keepClause(found clause, start int) {
	if p.options.Bundler && !p.local {
		found.span, found.after = span{start, p.previous.end}, p.token
		p.clauses = append(p.clauses, found)
	}
}

// roles returns what text, the stripped source, does with each name.
func (p *parser) roles(text string) map[string]role {
	roles := map[string]role{}
	for _, m := range p.mentions {
		if strings.HasPrefix(text[m.offset:], m.name) {
			roles[m.name] |= m.role
		} else if m.role&bindsInModule != 0 {
			roles[m.name] |= bindsType
		}
	}
	for _, c := range p.clauses {
		for _, s := range c.specifiers {
			if c.isImport {
				roles[s.local.text] |= imports
			} else if !c.forwards {
				roles[s.local.text] |= refers
			}
		}
	}
	return roles
}

// eraseUnused erases unused imports and the exports of types. It goes by names, and fails where it would take scopes to tell.
func (p *parser) eraseUnused(text string) bool {
	roles := p.roles(text)
	for name, r := range roles {
		shadowedImport := r&imports != 0 && r&refers != 0 && r&binds != 0
		perhapsType := r&bindsType != 0 && r&(bindsInModule|imports) == 0
		if shadowedImport || perhapsType && r&exportsDefault != 0 || strings.Contains(name, `\`) {
			return false
		}
	}
	p.settled = len(p.edits)
	for _, c := range p.clauses {
		kept := 0
		for _, s := range c.specifiers {
			r := roles[s.local.text]
			switch {
			case c.forwards, c.isImport && r&refers != 0, !c.isImport && r&(bindsInModule|imports) != 0:
				kept++
			case !c.isImport && r&binds != 0: // perhaps a `var` in a block
				return false
			case s.span != c.namespace: // `import a, from` would be no statement
				p.erase(s.start, s.end)
			}
		}
		if kept == 0 && (c.isImport || c.forwards) {
			p.eraseStatement(c.span, c.before, c.after)
		}
	}
	return true
}
