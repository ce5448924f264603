package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A source is CLDR's JSON packages. Their locale files already hold what they inherit.
type source struct {
	dir     string
	locales []string // those that CLDR rates modern, in order
	parents map[string]string
}

func newSource(dir string) *source {
	s := &source{dir: dir}
	for locale, level := range read[map[string]string](s, "cldr-core/coverageLevels.json", "effectiveCoverageLevels") {
		if level == "modern" {
			s.locales = append(s.locales, locale)
		}
	}
	slices.Sort(s.locales)
	s.parents = supplemental[map[string]string](s, "parentLocales", "parentLocales", "parentLocale")
	return s
}

// read decodes what lies under keys in a file. It returns the zero T if a key is missing.
func read[T any](s *source, file string, keys ...string) (value T) {
	text := json.RawMessage(must(os.ReadFile(filepath.Join(s.dir, file))))
	for _, key := range keys {
		var object map[string]json.RawMessage
		must(0, json.Unmarshal(text, &object))
		if text = object[key]; text == nil {
			return value
		}
	}
	must(0, json.Unmarshal(text, &value))
	return value
}

// supplemental reads a file of cldr-core's.
func supplemental[T any](s *source, name string, keys ...string) T {
	return read[T](s, "cldr-core/supplemental/"+name+".json", append([]string{"supplemental"}, keys...)...)
}

// localized reads a locale's file, as in localized[T](s, "numbers", "de", "currencies", "numbers", "currencies").
func localized[T any](s *source, kind, locale, name string, keys ...string) T {
	return read[T](s, "cldr-"+kind+"-full/main/"+locale+"/"+name+".json", append([]string{"main", locale}, keys...)...)
}

// nearest returns the locale that another inherits from, or else English, which at least has the same keys.
func (s *source) nearest(locale string) string {
	if locale == "en" {
		return ""
	}
	for {
		parent, listed := s.parents[locale]
		if !listed {
			parent = locale[:max(0, strings.LastIndexByte(locale, '-'))]
		}
		if parent == "" {
			return "en"
		}
		if locale = parent; slices.Contains(s.locales, locale) {
			return locale
		}
	}
}
