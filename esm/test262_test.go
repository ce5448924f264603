//go:build differential

package esm_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

var (
	frontMatter  = regexp.MustCompile(`(?s)/\*---.*?---\*/`)
	flagList     = regexp.MustCompile(`flags: \[(.*)\]`)
	includeList  = regexp.MustCompile(`includes: \[(.*)\]`)
	negativeType = regexp.MustCompile(`negative:\s+phase: \w+\s+type: (\w+)`)
)

// suite is a checkout of test262. Its tests run as modules, and its harness as global scripts.
type suite struct {
	*testing.T
	root    string
	harness map[string]*goja.Program
}

type suiteCase struct {
	name, source    string
	flags, includes []string
	throws          string
}

func openSuite(t *testing.T) *suite {
	t.Helper()
	if os.Getenv("TEST262") == "" {
		t.Skip("set TEST262 to a checkout of test262")
	}
	t.Parallel()
	return &suite{T: t, root: os.Getenv("TEST262"), harness: map[string]*goja.Program{}}
}

func (s *suite) read(name string) string {
	text, err := os.ReadFile(filepath.Join(s.root, name))
	if err != nil {
		s.Fatal(err)
	}
	return string(text)
}

// each visits the tests under dirs, except those that need a second realm or another file.
func (s *suite) each(dirs []string, visit func(suiteCase)) {
	for _, dir := range dirs {
		err := fs.WalkDir(os.DirFS(filepath.Join(s.root, "test")), dir, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".js") || strings.Contains(name, "_FIXTURE") {
				return err
			}
			if source := s.read("test/" + name); !strings.Contains(source, "$262") && !strings.Contains(source, "_FIXTURE") {
				visit(parseCase(name, source))
			}
			return nil
		})
		if err != nil {
			s.Fatal(err)
		}
	}
}

func parseCase(name, source string) suiteCase {
	field := func(pattern *regexp.Regexp) string {
		if match := pattern.FindStringSubmatch(frontMatter.FindString(source)); match != nil {
			return match[1]
		}
		return ""
	}
	list := func(pattern *regexp.Regexp) []string {
		return strings.Fields(strings.ReplaceAll(field(pattern), ",", " "))
	}
	c := suiteCase{name: name, source: source, flags: list(flagList), throws: field(negativeType)}
	c.includes = append([]string{"assert.js", "sta.js", "doneprintHandle.js"}, list(includeList)...)
	if slices.Contains(c.flags, "onlyStrict") {
		c.source = `"use strict";` + source
	}
	return c
}

// run returns nil if the test passes with that extension, "js" or "ts", and that text appended.
func (s *suite) run(c suiteCase, extension, appended string) error {
	name := "case.c" + extension
	if slices.Contains(c.flags, "module") {
		name = "case.m" + extension
	}
	loader := newLoader(s.T, tree{name: c.source + appended}.registry())
	vm, printed := loader.Runtime(), ""
	err := vm.Set("print", func(text string) { printed += text })
	for _, include := range c.includes {
		if s.harness[include] == nil && err == nil {
			s.harness[include], err = goja.Compile(include, s.read("harness/"+include), false)
		}
		if err == nil {
			_, err = vm.RunProgram(s.harness[include])
		}
	}
	if err != nil {
		return fmt.Errorf("harness: %w", err)
	}
	ctx, cancel := context.WithTimeout(s.Context(), 10*time.Second)
	defer cancel()
	err = loader.RunMain(ctx, "./"+name)
	failure, _ := errors.AsType[*cjs.Error](err)
	switch {
	case c.throws != "" && failure != nil && strings.Contains(failure.Error(), c.throws):
		return nil
	case c.throws != "" && err == nil:
		return fmt.Errorf("no %s", c.throws)
	case err == nil && slices.Contains(c.flags, "async") && printed != "Test262:AsyncTestComplete":
		return fmt.Errorf("printed %q", printed)
	}
	return err
}

// check fails for a test that is no known gap and fails, or is one and passes or fails in another way.
// The gaps go by a pattern for the name.
func (s *suite) check(name string, err error, gaps casetest.Gaps) {
	for pattern, gap := range gaps {
		if !regexp.MustCompile(pattern).MatchString(name) {
			continue
		}
		if err == nil {
			s.Errorf("%s passes now: remove it from the known gaps (%s)", name, gap.Cause)
		} else if gap.Shows == "" || !strings.Contains(err.Error(), gap.Shows) {
			s.Errorf("known gap %s fails in another way, without %q: %v", name, gap.Shows, err)
		}
		return
	}
	if err != nil {
		s.Errorf("%s: %s", name, strings.SplitN(err.Error(), "\n", 2)[0])
	}
}

func TestForcedLoweringOfTest262(t *testing.T) {
	s, total, plain, differing := openSuite(t), 0, 0, 0
	s.each([]string{"language/statements", "language/expressions"}, func(c suiteCase) {
		if total++; s.run(c, "js", "") != nil {
			return
		}
		plain++
		for way, err := range map[string]error{"generator": s.run(c, "js", unusedGenerator), "typescript": s.run(c, "ts", "")} {
			if s.check(way+" "+c.name, err, nil); err != nil {
				differing++
			}
		}
	})
	t.Logf("%d of %d pass as JavaScript; %d forced runs of those differ", plain, total, differing)
}

func TestLoweredSyntaxOfTest262(t *testing.T) {
	s := openSuite(t)
	for _, dir := range []string{
		"language/statements/async-generator", "language/expressions/async-generator", "language/statements/for-await-of",
		"language/statements/using", "language/statements/await-using", "built-ins/AsyncGeneratorFunction",
		"built-ins/AsyncGeneratorPrototype", "built-ins/AsyncIteratorPrototype", "built-ins/AsyncFromSyncIteratorPrototype",
	} {
		total, passed := 0, 0
		s.each([]string{dir}, func(c suiteCase) {
			err := s.run(c, "js", "")
			if total++; err == nil {
				passed++
			}
			s.check(c.name, err, syntaxGaps())
		})
		t.Logf("%s: %d of %d pass", dir, passed, total)
	}
}

func syntaxGaps() casetest.Gaps {
	return casetest.Gaps{
		`unscopables-with`:                          {Cause: "the test must run as a global script", Shows: "The value of globalThis.v is 1"},
		`/using-not-allowed-at-top-level-of-script`: {Cause: "the test must run as a global script", Shows: "This statement should not be evaluated"},
		`async-generator/default-proto`: {
			Cause: "a function whose prototype property is no object makes plain generators",
			Shows: "SameValue(«[object Generator]», «[object AsyncGenerator]»)",
		},
		`using/cptn-value`: {
			Cause: "a block with using gives eval undefined as its result, as the try statement that it becomes does",
			Shows: "SameValue(«undefined», «4»)",
		},
	}
}
