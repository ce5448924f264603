package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

// runBody returns what a function's body gives, and the helpers that it took.
func runBody(t *testing.T, body string) (goja.Value, []string) {
	t.Helper()
	script, err := CompileFunction("/a.js", body, Options{MaxDepth: 40})
	if err != nil {
		t.Fatalf("%s: %v", body, err)
	}
	run, err := script.Function(goja.New(), nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := run(goja.Undefined())
	if err != nil {
		t.Fatalf("%s: %v", body, err)
	}
	return result, script.helpers
}

// sameAsGoja runs a function's body rewritten and as it stands, and returns the helpers that it took.
func sameAsGoja(t *testing.T, body string) []string {
	t.Helper()
	want, err := goja.New().RunString("(function () {" + body + "})()")
	if err != nil {
		t.Fatalf("%s: %v", body, err)
	}
	got, helpers := runBody(t, body)
	if !got.StrictEquals(want) {
		t.Fatalf("%s\ngot  %v\nwant %v", body, got, want)
	}
	return helpers
}

func randomSwitch(random *rand.Rand, nested bool) string {
	bodies := []string{
		"", "", "", "log += #;", "log += #; break;", "log += #; continue;", "log += #; continue outer;",
		"if (false) break; log += #;", "if (true) log += #; else continue;", "while (false) { break outer; } log += #;",
		"{ let own = #; log += (() => own)(); break; }", "try { break; } finally { log += #; }", "log += yield #;", "var v = #; log += v;",
	}
	if random.IntN(4) == 0 {
		bodies = append(bodies, "let v# = #; log += v#;")
	}
	if nested {
		bodies = append(bodies, randomSwitch(random, false))
	}
	cases := 5 + random.IntN(60)
	text, otherwise := "switch (log += '?', yield subject) {", random.IntN(2*cases)
	for i := range cases {
		if i == otherwise {
			text += "default:"
		} else {
			text += fmt.Sprintf([]string{"case %d:", "case '%d':"}[random.IntN(2)], random.IntN(30))
		}
		text += strings.ReplaceAll(bodies[random.IntN(len(bodies))], "#", fmt.Sprint(i))
	}
	return text + "}"
}

func TestTabulatedSwitchesKeepTheirMeaning(t *testing.T) {
	random, tabulated := rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		helpers := sameAsGoja(t, `
			let log = '';
			const subjects = [-0, NaN, 1.5, Infinity, 1n, null, undefined, true, '', 'é', '\ud800', Symbol(), Object(1), Object('1'), { valueOf() { throw 1; } }];
			for (let i = 0; i < 30; i++) subjects.push(i, String(i), (i + 0.5) - 0.5);
			function* run() { outer: for (const subject of subjects) for (let turn = 0; turn < 2; turn++) { `+randomSwitch(random, true)+` log += ';'; } }
			for (let steps = run(), step = steps.next(); !step.done;) step = steps.next(step.value);
			return log;`)
		if slices.Contains(helpers, branchHelper) {
			tabulated++
		}
	}
	if tabulated < 20 {
		t.Errorf("only %d were rewritten", tabulated)
	}
}

func TestSwitchesThatNoTableHolds(t *testing.T) {
	const cases = "case 1: case 2: case 3: case 4: case 5: case 6: case 7: case 8: case 9: case 10:"
	for _, body := range []string{
		"switch (0.5) {" + cases + "case 0.5: return 1 }",
		"switch ('é') {" + cases + "case 'é': return 1 }",
		"switch (1n) {" + cases + "return 0; case 1n: return 1 }",
		"switch (9007199254740992) {" + cases + "case 9007199254740993: return 1 }",
		"let n = 0; switch (0) {" + cases + "case ++n: } return n",
		"with (new Proxy({}, { has: () => true })) switch (1) {" + cases + "return 1 }",
	} {
		if helpers := sameAsGoja(t, body); len(helpers) > 0 {
			t.Errorf("%s was rewritten", body)
		}
	}
}

func TestLinkedTemplatesKeepTheirMeaning(t *testing.T) {
	for _, statement := range []string{
		"s = `${s}`", "s = `${s}${s}`", "s = `<${noisy('a')}${s}${noisy('b')}>`", "s = `${s}${s = 2}`", "s = log ? 0 : `é${s}\\n`",
		"const o = { get s() { log += 'get'; return s; }, set s(v) { s = v; } }; o.s = `${o.s}${1}`",
		"const a = [s]; s = a[0] = `${1}${a[0]}`",
		"s = [1, 2].reduce((all, one) => `${all}${one}`, s)",
		"s = [1, 2].reduceRight(function (all, one) { return `${one}${all}`; }, s)",
	} {
		helpers := sameAsGoja(t, `
			let log = '', results = [];
			const noisy = (name) => (log += name, { toString() { log += name + '!'; return name; }, valueOf() { return 0; } });
			for (let s of ['', 'x'.repeat(50), 1, 1.5, 1n, null, undefined, true, [1], Symbol(), noisy('s'), Object.create(null),
				{ toString: () => 7 }, { toString: () => Symbol() }, { [Symbol.toPrimitive]: (hint) => hint }]) {
				log = '';
				try { `+statement+`; results.push(typeof s, s); } catch (error) { results.push(error.name); }
				results.push(log);
			}
			return results.join();`)
		if !slices.Contains(helpers, substituteHelper) {
			t.Errorf("%s was not rewritten", statement)
		}
	}
}
