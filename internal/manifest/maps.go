package manifest

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
)

const codeInvalidTarget = "ERR_INVALID_PACKAGE_TARGET"

// Lookup holds what a match depends on besides the manifest.
type Lookup struct {
	Conditions []string
	Trace      func(detail string) // may be nil
	// Package resolves a target of "imports" that names another package.
	Package func(request string) (string, error)
}

// Export returns the target of a subpath such as "." or "./x": a URL reference that starts with "./".
func (m *Manifest) Export(subpath string, lookup Lookup) (string, error) {
	exports, err := m.exports()
	if err != nil {
		return "", m.invalid(err.Error())
	}
	search := match{Lookup: lookup, manifest: m, field: "exports"}
	if target, err := search.find(exports, subpath); target != "" || err != nil {
		return target, err
	}
	message := fmt.Sprintf(`Package subpath '%s' is not defined by "exports"`, subpath)
	if subpath == "." {
		message = `No "exports" main defined`
	}
	failure := fault.New(fault.Error, "ERR_PACKAGE_PATH_NOT_EXPORTED", "%s in %s", message, m.Filename)
	failure.Hint = func() string { return search.hint(exports) }
	return "", failure
}

// Import returns the target of a "#" name: a URL reference that starts with "./",
// or what lookup.Package gave. m may be nil.
func (m *Manifest) Import(name string, lookup Lookup) (string, error) {
	if name == "#" || strings.HasSuffix(name, "/") {
		return "", fault.New(fault.TypeError, fault.CodeInvalidSpecifier, `Invalid module "%s" is not a valid internal imports specifier name`, name)
	}
	failure := fault.New(fault.TypeError, "ERR_PACKAGE_IMPORT_NOT_DEFINED", `Package import specifier "%s" is not defined`, name)
	if m != nil {
		failure.Message += " in package " + m.Filename
	}
	if m.HasImports() {
		imports, _ := m.imports()
		search := match{Lookup: lookup, manifest: m, field: "imports"}
		if target, err := search.find(imports, name); target != "" || err != nil {
			return target, err
		}
		failure.Hint = func() string { return search.hint(imports) }
	}
	return "", failure
}

// subpaths spells out the short forms of "exports", which all describe ".".
func subpaths(exports value) (object, error) {
	o := exports.object()
	dotted := 0
	for _, key := range o.keys {
		if strings.HasPrefix(key, ".") {
			dotted++
		}
	}
	switch {
	case exports.isObject() && dotted == len(o.keys):
		return o, nil
	case dotted == 0:
		return object{keys: []string{"."}, values: map[string]value{".": exports}}, nil
	}
	return o, errors.New(`"exports" mixes subpaths, which start with ".", and conditions, which do not`)
}

// match is one search of one map.
type match struct {
	Lookup
	manifest *Manifest
	field    string
	key      string // the key that matched
	star     string // what its "*" stands for
	skipped  []string
}

func (s *match) trace(format string, args ...any) {
	if s.Trace != nil {
		s.Trace(fmt.Sprintf(format, args...))
	}
}

// find returns "" if the map has nothing for name.
func (s *match) find(entries object, name string) (string, error) {
	if _, ok := entries.values[name]; ok && !strings.Contains(name, "*") && !strings.HasSuffix(name, "/") {
		s.key = name
	} else {
		s.pickPattern(entries.keys, name)
	}
	if s.key == "" {
		s.trace("%q has no key for %q", s.field, name)
		return "", nil
	}
	s.trace("%q key %q matches", s.field, s.key)
	target, _, err := s.target(entries.values[s.key])
	return target, err
}

// pickPattern prefers the longest text before the star, then the longest key.
func (s *match) pickPattern(keys []string, name string) {
	longest := -1
	for _, key := range keys {
		prefix, suffix, ok := strings.Cut(key, "*")
		if !ok || strings.Contains(suffix, "*") || len(name) < len(key) || !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix) {
			continue
		}
		if len(prefix) > longest || len(prefix) == longest && len(key) > len(s.key) {
			longest, s.key, s.star = len(prefix), key, name[len(prefix):len(name)-len(suffix)]
		}
	}
}

// target evaluates an entry. A null is decided but empty, and so ends a search through conditions.
func (s *match) target(entry value) (target string, decided bool, err error) {
	switch {
	case entry.isString():
		target, err = s.expand(entry)
		return target, true, err
	case entry.isArray():
		return s.firstValid(entry)
	case entry.isObject():
		return s.firstCondition(entry.object())
	case entry == "null":
		s.trace("target null hides it")
		return "", true, nil
	}
	return "", true, s.invalidTarget(entry)
}

func (s *match) firstValid(alternatives value) (target string, decided bool, err error) {
	empty := true
	for alternative := range alternatives.items() {
		empty = false
		found, ok, failure := s.target(alternative)
		if f, isFault := errors.AsType[*fault.Fault](failure); found != "" || isFault && f.Code != codeInvalidTarget {
			return found, true, failure
		}
		if ok {
			decided, err = true, failure
		}
	}
	return "", decided || empty, err
}

func (s *match) firstCondition(conditions object) (target string, decided bool, err error) {
	if slices.ContainsFunc(conditions.keys, isArrayIndex) {
		return "", true, s.manifest.invalid(`"` + s.field + `" cannot contain numeric property keys`)
	}
	for _, condition := range conditions.keys {
		if condition != "default" && !slices.Contains(s.Conditions, condition) {
			s.trace("condition %q is off", condition)
			s.skipped = append(s.skipped, condition)
			continue
		}
		s.trace("condition %q is on", condition)
		if target, decided, err = s.target(conditions.values[condition]); decided {
			return target, true, err
		}
	}
	return "", false, nil
}

func isArrayIndex(key string) bool {
	n, err := strconv.ParseFloat(key, 64)
	return err == nil && n >= 0 && n < 1<<32-1 && strconv.FormatFloat(n, 'f', -1, 64) == key
}

// expand checks that a target stays inside its package, and fills in its stars.
func (s *match) expand(entry value) (string, error) {
	target := entry.text()
	inside, relative := strings.CutPrefix(target, "./")
	otherPackage := s.field == "imports" && !strings.HasPrefix(target, "../") && !strings.HasPrefix(target, "/") && fileurl.Scheme(target) == ""
	switch {
	case relative && hasForbiddenSegment(inside), !relative && !otherPackage:
		return "", s.invalidTarget(entry)
	case relative && hasForbiddenSegment(s.star):
		return "", fault.New(fault.TypeError, fault.CodeInvalidSpecifier, `Invalid module "%s" request is not a valid match in pattern "%s" for the "%s" resolution of %s`,
			strings.Replace(s.key, "*", s.star, 1), s.key, s.field, s.manifest.Filename)
	case s.star != "":
		target = strings.ReplaceAll(target, "*", s.star)
	}
	s.trace("target %q", target)
	if !relative {
		return s.Package(target)
	}
	return target, nil
}

func hasForbiddenSegment(reference string) bool {
	// URL parsing drops tabs and line breaks, so they could hide a "..".
	for segment := range strings.FieldsFuncSeq(fileurl.StripLineBreaks(reference), isSeparator) {
		if decoded, err := url.PathUnescape(segment); err == nil {
			segment = decoded
		}
		if segment == "." || segment == ".." || strings.EqualFold(segment, "node_modules") {
			return true
		}
	}
	return false
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

func (s *match) invalidTarget(entry value) error {
	return fault.New(fault.Error, codeInvalidTarget, `Invalid "%s" target %s defined for '%s' in the package config %s`, s.field, entry, s.key, s.manifest.Filename).
		Hinting(`A target starts with "./" and has no ".", ".." or "node_modules" segment.`)
}

func (s *match) hint(entries object) string {
	if len(s.skipped) > 0 {
		return fmt.Sprintf("%q is offered under the conditions %s; those in force are %s.", s.key, strings.Join(s.skipped, ", "), strings.Join(s.Conditions, ", "))
	}
	offered := slices.DeleteFunc(slices.Clone(entries.keys), func(key string) bool { return entries.values[key] == "null" })
	const most = 20
	switch {
	case len(offered) == 0:
		return fmt.Sprintf("The package %s nothing.", s.field)
	case len(offered) > most:
		offered = append(offered[:most], fmt.Sprintf("and %d more", len(offered)-most))
	}
	return fmt.Sprintf("The package %s: %s", s.field, strings.Join(offered, ", "))
}
