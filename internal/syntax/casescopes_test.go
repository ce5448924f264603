package syntax

import "testing"

func TestSwitchThatDeclaresAndEvaluates(t *testing.T) {
	for cases, want := range map[string]string{
		`case 0: let a; break; case 1: const b = 2; return eval('b')`:                             "2",
		`case 1: const a = 2; return (() => eval('a'))(); default: { const a = 3; return { a } }`: "2",
		`case 1: function f() { return 2 } return eval('f()')`:                                    "2",
		`case 1: const a = 2; case 2: return eval('a')`:                                           sharedCaseScope,
		`case 0: let a = eval('1'); case 1: return { a }`:                                         sharedCaseScope,
		`case 0: function f() {} break; case 1: return eval('f')`:                                 sharedCaseScope,
	} {
		got, _ := runBody(t, `globalThis['%eval'] = (_, text) => text; try { switch (1) {`+cases+`} } catch (e) { return e.message }`)
		if got.String() != want {
			t.Errorf("%s: got %s", cases, got)
		}
	}
}
