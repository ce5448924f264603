package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cjs": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup:               shareGoEnvironment,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// shareGoEnvironment lets a script build a program against this module, which is in $MODULE.
func shareGoEnvironment(env *testscript.Env) error {
	output, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOMOD").Output()
	if err != nil {
		return err
	}
	values := strings.Split(string(output), "\n")
	env.Vars = append(env.Vars, "GOCACHE="+values[0], "GOMODCACHE="+values[1], "GOPROXY="+values[2], "MODULE="+filepath.Dir(values[3]), "GOFLAGS=-buildvcs=false")
	return nil
}

// exits is the script command "exits STATUS PROGRAM [ARG...]": "! exec" with an exact status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// Not a script, because the signal must wait until the program has started.
func TestCtrlCStopsTheScript(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("os.Process.Signal cannot send an interrupt on Windows")
	}
	file := filepath.Join(t.TempDir(), "spin.js")
	source := `for (;;) try { console.log('started'); for (;;) {} } catch {}`
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "cjs", "run", file)
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatalf("the script did not start: %v\n%s", command.Wait(), &stderr)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	err = command.Wait()
	if command.ProcessState.ExitCode() != exitInterrupted || stderr.Len() > 0 {
		t.Errorf("got %v and %q, want exit status %d and silence", err, &stderr, exitInterrupted)
	}
}
