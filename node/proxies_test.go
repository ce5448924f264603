package node_test

import "testing"

func TestInspectShowsTheHandlerOfAFunctionsProxy(t *testing.T) {
	const want = "{ apply: [Function: apply], mark: 1 }"
	got := gapOutcome(t, `const text = require('util').inspect(new Proxy(function f() {}, { apply() {}, mark: 1 }), { showProxy: true });
		return text.slice(text.indexOf('{'), text.indexOf('}') + 1)`)
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
