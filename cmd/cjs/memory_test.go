package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
)

func TestASandboxReachesOnlyWhatIsAllowed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "hello") }))
	defer server.Close()
	const code = `fetch(process.argv.at(-1)).then((r) => r.text(), (e) => e.cause?.code ?? e.code).then(console.log)`
	for flag, want := range map[string]string{
		"--allow-net":             "hello\n",
		"--allow-net=127.0.0.1":   "hello\n",
		"--allow-net=127.0.0.1:1": "ERR_ACCESS_DENIED\n",
		"--allow-net=":            "ERR_ACCESS_DENIED\n",
	} {
		got, err := exec.CommandContext(t.Context(), "cjs", "run", "--memory", "256MB", flag, "-e", code, server.URL).CombinedOutput()
		if err != nil || string(got) != want {
			t.Errorf("%s: got %q and %v, want %q", flag, got, err, want)
		}
	}
}

func TestASandboxPrintsInOrderAndWithoutALimit(t *testing.T) {
	const code = `console.log(1); console.error(2); console.log('x'.repeat(17 << 20)); console.error(3)`
	got, err := exec.CommandContext(t.Context(), "cjs", "run", "--memory", "512MB", "-e", code).CombinedOutput()
	if want := "1\n2\n" + strings.Repeat("x", 17<<20) + "\n3\n"; err != nil || string(got) != want {
		t.Errorf("got %d bytes, %.200q, and %v; want %d", len(got), got, err, len(want))
	}
}
