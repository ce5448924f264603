package bench

import (
	"math"
	"os"
	"path/filepath"
	stdregexp "regexp"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
	"github.com/dop251/goja_nodejs/require"

	"github.com/cjs/cjs/internal/regexp"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// subject is a text in the form that each engine wants, so that none pays for converting it.
type subject struct {
	text  regexp.Text
	runes []rune
	utf8  string
}

type regexpCall struct {
	*subject
	start, byteStart int
}

// recordedPattern is a pattern with every call that a package made on it.
type recordedPattern struct {
	source string
	flags  parse.Flags
	calls  []regexpCall
}

func newSubject(text string) *subject {
	units := utf16.Encode([]rune(text))
	s := &subject{text: regexp.Text{ASCII: text}, utf8: text}
	if len(units) != len(text) {
		s.text = regexp.Text{Units: units}
	}
	for _, unit := range units {
		s.runes = append(s.runes, rune(unit))
	}
	return s
}

// recordPatterns runs a package on plain goja.
func recordPatterns(b *testing.B, name string) (patterns []*recordedPattern) {
	modules := must(filepath.Abs(filepath.Join(installed(b), "node_modules")))
	vm := goja.New()
	loader := require.NewRegistry().Enable(vm)
	job, _ := goja.AssertFunction(must(loader.Require(must(filepath.Abs("testdata/record-regexps.js")))))
	bySource, subjects := map[string]*recordedPattern{}, map[string]*subject{}
	load := func(path string) goja.Value { return must(loader.Require(filepath.Join(modules, path))) }
	read := func(path string) string { return string(must(os.ReadFile(filepath.Join(modules, path)))) }
	record := func(source, letters, text string, start int) {
		p := bySource[letters+"/"+source]
		if p == nil {
			p = &recordedPattern{source: source}
			p.flags, _ = parse.ParseFlags(letters)
			bySource[letters+"/"+source], patterns = p, append(patterns, p)
		}
		if subjects[text] == nil {
			subjects[text] = newSubject(text)
		}
		if s := subjects[text]; start <= len(s.runes) {
			byteStart := start
			if s.text.Units != nil {
				byteStart = min(len(string(utf16.Decode(s.text.Units[:start]))), len(text))
			}
			p.calls = append(p.calls, regexpCall{s, start, byteStart})
		}
	}
	must(job(nil, vm.ToValue(name), vm.ToValue(load), vm.ToValue(read), vm.ToValue(record)))
	return patterns
}

// finder finds a match with its captures, and reports whether there was one.
type finder func(regexpCall) bool

func (p *recordedPattern) ours() finder {
	re := must(regexp.Compile(utf16.Encode([]rune(p.source)), p.flags))
	m, sticky := &regexp.Matcher{Poll: func() error { return nil }}, p.flags.Has(parse.Sticky)
	return func(c regexpCall) bool { return must(m.Match(re, c.text, c.start, sticky)) != nil }
}

// regexp2 is called as goja calls it, which builds no match object.
func (p *recordedPattern) regexp2() finder {
	options := regexp2.ECMAScript
	for flag, option := range map[parse.Flags]regexp2.RegexOptions{
		parse.IgnoreCase: regexp2.IgnoreCase, parse.Multiline: regexp2.Multiline,
		parse.DotAll: regexp2.Singleline, parse.Unicode: regexp2.Unicode,
	} {
		if p.flags.Has(flag) {
			options |= option
		}
	}
	source := p.source
	if p.flags.Has(parse.Sticky) {
		source = `\G(?:` + source + ")"
	}
	re, err := regexp2.Compile(source, options)
	if err != nil {
		return nil
	}
	return func(c regexpCall) (found bool) {
		err := re.FindRunesMatches(c.runes, c.start, func(regexp2.MatchView) bool {
			found = true
			return false
		})
		return must(found, err)
	}
}

// standard is Go's regexp, which can only start at the beginning of what it is given.
func (p *recordedPattern) standard() finder {
	source := p.source
	if p.flags.Has(parse.Sticky) {
		source = `\A(?:` + source + ")"
	}
	re, err := stdregexp.Compile("(?" + (p.flags & (parse.IgnoreCase | parse.Multiline | parse.DotAll)).String() + ":" + source + ")")
	if err != nil {
		return nil
	}
	return func(c regexpCall) bool { return re.FindStringSubmatchIndex(c.utf8[c.byteStart:]) != nil }
}

func (p *recordedPattern) agree(a, b finder) bool {
	for _, c := range p.calls {
		if a(c) != b(c) {
			return false
		}
	}
	return true
}

// replay returns the nanoseconds that the calls take, at best.
func (p *recordedPattern) replay(find finder) float64 {
	best, rounds := math.Inf(1), 1
	for samples := 0; samples < 5; {
		began := time.Now()
		for range rounds {
			for _, c := range p.calls {
				find(c)
			}
		}
		if took := time.Since(began); took < 200*time.Microsecond {
			rounds *= 2
		} else {
			best = min(best, float64(took)/float64(rounds))
			samples++
		}
	}
	return best
}

// The matches that packages really ask for. "x-geomean" is how many times as long the other engine
// takes, in the geometric mean over patterns, and "x-total" is the same for all calls together.
// A pattern is left out if the other engine refuses it or finds different matches. Use -benchtime=1x.
func BenchmarkRegexp(b *testing.B) {
	for _, name := range []string{"marked", "highlight.js", "semver"} {
		b.Run("package="+name, func(b *testing.B) {
			patterns := recordPatterns(b, name)
			b.Run("against=regexp2", func(b *testing.B) { compareEngines(b, patterns, (*recordedPattern).regexp2) })
			b.Run("against=go", func(b *testing.B) { compareEngines(b, patterns, (*recordedPattern).standard) })
			b.Run("compile", func(b *testing.B) {
				for b.Loop() {
					for _, p := range patterns {
						p.ours()
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(patterns)), "ns/pattern")
			})
		})
	}
}

func compareEngines(b *testing.B, patterns []*recordedPattern, engine func(*recordedPattern) finder) {
	var count, calls, logRatios, ourTotal, theirTotal float64
	for b.Loop() {
		for _, p := range patterns {
			ours, theirs := p.ours(), engine(p)
			if theirs == nil || len(p.calls) == 0 || !p.agree(ours, theirs) {
				continue
			}
			ourTime, theirTime := p.replay(ours), p.replay(theirs)
			count, calls = count+1, calls+float64(len(p.calls))
			logRatios += math.Log(theirTime / ourTime)
			ourTotal, theirTotal = ourTotal+ourTime, theirTotal+theirTime
			if testing.Verbose() {
				b.Logf("%9.0f ns %6.1fx %5d calls /%.150s/%s", ourTime, theirTime/ourTime, len(p.calls), p.source, p.flags)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(count/float64(b.N), "patterns")
	b.ReportMetric(float64(len(patterns))-count/float64(b.N), "left-out")
	b.ReportMetric(ourTotal/calls, "ns/call")
	b.ReportMetric(math.Exp(logRatios/count), "x-geomean")
	b.ReportMetric(theirTotal/ourTotal, "x-total")
}
