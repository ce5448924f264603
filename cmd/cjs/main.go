// Cjs runs JavaScript with Node's require(), without Node, and packs it for Go programs.
//
// Usage:
//
//	cjs run FILE [ARG...]
//	cjs test [PATH...]
//	cjs why REQUEST
//	cjs check ENTRY
//	cjs graph ENTRY
//	cjs pack ENTRY... -o OUT
//	cjs webpack DIR SCRIPT...
//
// Run "cjs help COMMAND" for a command's flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/sandbox"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitTimeout     = 124 // as timeout(1)
	exitInterrupted = 130 // what a shell reports after SIGINT
)

// exit is returned by a command that chooses its own status.
type exit struct {
	status int
	cause  error // to print; may be nil
}

func (e *exit) Error() string { return fmt.Sprintf("exit status %d", e.status) }

func main() {
	sandbox.Main(setUpWorker)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	// The engine cannot stop inside a built-in such as BigInt's **, so a
	// second Ctrl-C gets its usual effect back.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:]))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:           "cjs",
		Short:         "Run JavaScript with Node's require(), without Node, and pack it for Go programs",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newRunCommand(), newTestCommand(), newWhyCommand(), newCheckCommand(), newGraphCommand(), newPackCommand(), newWebpackCommand())
	root.SetArgs(args)

	// Cobra gets this far only when it has accepted the command line.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	command, err := root.ExecuteContextC(ctx)
	chosen, hasStatus := errors.AsType[*exit](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	case hasStatus:
		if chosen.cause != nil {
			printFailure(root.ErrOrStderr(), chosen.cause)
		}
		return chosen.status
	case !started:
		fmt.Fprintf(root.ErrOrStderr(), "cjs: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	default:
		printFailure(root.ErrOrStderr(), err)
		return exitFailure
	}
}

// version is the module's, which Go stamps into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printFailure(w io.Writer, err error) { newScreen(w).printFailure(err) }

func (s screen) printFailure(err error) {
	failure, ok := errors.AsType[*cjs.Error](err)
	if !ok {
		fmt.Fprintln(s, s.paint(red, "cjs:"), err)
		return
	}
	headline, _, _ := strings.Cut(failure.Error(), "\n")
	for line := range strings.SplitSeq(failure.Detail(), "\n") {
		switch {
		case line == headline, strings.TrimSpace(line) == "^":
			line = s.paint(red, line)
		case strings.HasPrefix(line, "    at "):
			line = s.paint(dim, line)
		case strings.HasPrefix(line, "Hint: "):
			line = s.paint(yellow, line)
		}
		fmt.Fprintln(s, line)
	}
}
