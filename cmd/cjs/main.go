// Cjs runs JavaScript with Node's require(), without Node.
//
// Usage:
//
//	cjs run [--conditions NAME] FILE [ARG...]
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

	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	// The engine cannot stop inside a built-in such as a regexp match, so a
	// second Ctrl-C gets its usual effect back.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:]))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:           "cjs",
		Short:         "Run JavaScript with Node's require(), without Node",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newRunCommand(), newWebpackCommand())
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

func printFailure(w io.Writer, err error) {
	if failure, ok := errors.AsType[*cjs.Error](err); ok {
		fmt.Fprintln(w, failure.Detail())
		return
	}
	fmt.Fprintln(w, "cjs:", err)
}
