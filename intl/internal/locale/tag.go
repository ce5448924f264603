package locale

import (
	"maps"
	"slices"
	"strings"
)

// An ID is UTS 35's unicode_language_id.
type ID struct {
	Language, Script, Region string
	Variants                 []string
}

// A Tag is UTS 35's unicode_locale_id.
type Tag struct {
	ID
	// Keywords are those of the extension u. A key alone has the value "true".
	Keywords map[string]string

	attributes []string          // of the extension u
	source     ID                // of the extension t
	fields     map[string]string // of the extension t
	others     []string          // whole extensions
	private    string
}

const (
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits        = "0123456789"
	alphanumerics = letters + digits
)

func spelled(text, alphabet string, least, most int) bool {
	return len(text) >= least && len(text) <= most && strings.Trim(text, alphabet) == ""
}

// IsLanguage reports whether text is a language subtag.
func IsLanguage(text string) bool { return len(text) != 4 && spelled(text, letters, 2, 8) }

// IsScript reports whether text is a script subtag.
func IsScript(text string) bool { return spelled(text, letters, 4, 4) }

// IsRegion reports whether text is a region subtag.
func IsRegion(text string) bool { return spelled(text, letters, 2, 2) || spelled(text, digits, 3, 3) }

func isVariant(text string) bool {
	return spelled(text, alphanumerics, 5, 8) || spelled(text, alphanumerics, 4, 4) && spelled(text[:1], digits, 1, 1)
}

// AreVariants reports whether text is variant subtags, with none twice.
func AreVariants(text string) bool {
	return every(text, isVariant) && distinct(strings.Split(strings.ToLower(text), "-"))
}

// IsValue reports whether text can follow an extension's key.
func IsValue(text string) bool { return every(text, isValueSubtag) }

func isValueSubtag(text string) bool { return spelled(text, alphanumerics, 3, 8) }

func isKeywordKey(text string) bool { return len(text) == 2 && spelled(text[1:], letters, 1, 1) }

func isFieldKey(text string) bool {
	return len(text) == 2 && spelled(text[:1], letters, 1, 1) && spelled(text[1:], digits, 1, 1)
}

func every(text string, is func(string) bool) bool {
	for subtag := range strings.SplitSeq(text, "-") {
		if !is(subtag) {
			return false
		}
	}
	return true
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func distinct(list []string) bool { return len(list) < 2 || len(sortedSet(list)) == len(list) }

// subtags are those still to be parsed, in lower case.
type subtags []string

// take returns "" if the next is of another kind.
func (s *subtags) take(is func(string) bool) (subtag string) {
	if len(*s) > 0 && is((*s)[0]) {
		subtag, *s = (*s)[0], (*s)[1:]
	}
	return subtag
}

func (s *subtags) takeAll(is func(string) bool) (taken []string) {
	for subtag := s.take(is); subtag != ""; subtag = s.take(is) {
		taken = append(taken, subtag)
	}
	return taken
}

func (s *subtags) takeID() (id ID) {
	if id.Language = s.take(IsLanguage); id.Language == "" {
		return id
	}
	if script := s.take(IsScript); script != "" {
		id.Script = strings.ToUpper(script[:1]) + script[1:]
	}
	id.Region = strings.ToUpper(s.take(IsRegion))
	id.Variants = s.takeAll(isVariant)
	return id
}

// takePairs keeps the first value of a key. bare reports that some key had none.
func (s *subtags) takePairs(isKey func(string) bool) (pairs map[string]string, bare bool) {
	pairs = map[string]string{}
	for key := s.take(isKey); key != ""; key = s.take(isKey) {
		value := strings.Join(s.takeAll(isValueSubtag), "-")
		if value == "" {
			value, bare = "true", true
		}
		if pairs[key] == "" {
			pairs[key] = value
		}
	}
	return pairs, bare
}

// Parse reads a tag, if ECMA-402 calls it structurally valid. It replaces no alias.
func Parse(text string) (tag Tag, ok bool) {
	if !every(text, func(subtag string) bool { return spelled(subtag, alphanumerics, 1, 8) }) {
		return tag, false
	}
	rest := subtags(strings.Split(strings.ToLower(text), "-"))
	if tag.ID = rest.takeID(); tag.Language == "" || !distinct(tag.Variants) {
		return tag, false
	}
	for seen := ""; len(rest) > 0; {
		singleton := rest.take(func(subtag string) bool { return len(subtag) == 1 })
		if singleton == "x" {
			tag.private = strings.Join(rest, "-")
			return tag, len(rest) > 0
		}
		if singleton == "" || strings.Contains(seen, singleton) || !tag.parseExtension(singleton, rest.takeAll(func(subtag string) bool { return len(subtag) > 1 })) {
			return tag, false
		}
		seen += singleton
	}
	return tag, true
}

func (t *Tag) parseExtension(singleton string, body subtags) bool {
	if len(body) == 0 {
		return false
	}
	switch singleton {
	case "u":
		t.attributes = sortedSet(body.takeAll(isValueSubtag))
		t.Keywords, _ = body.takePairs(isKeywordKey)
		return len(body) == 0
	case "t":
		var bare bool
		t.source = body.takeID()
		t.fields, bare = body.takePairs(isFieldKey)
		return len(body) == 0 && !bare && distinct(t.source.Variants)
	}
	t.others = append(t.others, singleton+"-"+strings.Join(body, "-"))
	return true
}

// join leaves out what is empty.
func join(subtags ...string) string {
	return strings.Join(slices.DeleteFunc(subtags, func(subtag string) bool { return subtag == "" }), "-")
}

func (id ID) String() string {
	return join(id.Language, id.Script, id.Region, strings.Join(id.Variants, "-"))
}

func (t Tag) String() string {
	unicode, transform := slices.Clone(t.attributes), []string{strings.ToLower(t.source.String())}
	for _, key := range slices.Sorted(maps.Keys(t.Keywords)) {
		if unicode = append(unicode, key); t.Keywords[key] != "true" {
			unicode = append(unicode, t.Keywords[key])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(t.fields)) {
		transform = append(transform, key, t.fields[key])
	}
	extensions := append(slices.Clone(t.others), extension("t", join(transform...)), extension("u", join(unicode...)))
	slices.Sort(extensions)
	return join(t.ID.String(), join(extensions...), extension("x", t.private))
}

func extension(singleton, body string) string {
	if body == "" {
		return ""
	}
	return singleton + "-" + body
}
