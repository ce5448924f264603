package main

import (
	"cmp"
	"fmt"
	"path"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
)

type whyFlags struct {
	treeFlags
	from      string
	importing bool
}

func newWhyCommand() *cobra.Command {
	var flags whyFlags
	command := &cobra.Command{
		Use:   "why [flags] REQUEST",
		Short: "Show how a request is resolved",
		Long: `Show every path, package.json field and condition that require(REQUEST) tries,
and the result. The exit status is 1 if it does not resolve.`,
		Example: "  cjs why react/jsx-runtime\n  cjs why --import --from src/main.js '#config'",
		Args:    oneArgument("REQUEST"),
		RunE:    flags.withTree(flags.why),
	}
	flags.addRules(command)
	flags.addRoot(command)
	command.Flags().StringVar(&flags.from, "from", ".", "the `FILE` or folder that makes the request")
	command.Flags().BoolVar(&flags.importing, "import", false, "follow the rules of import, not of require")
	return command
}

func (f *whyFlags) why(command *cobra.Command, t *tree, args []string) error {
	out, lastPath := newScreen(command.OutOrStdout()), ""
	loader, err := t.registry(cjs.WithTrace(func(step cjs.Step) {
		if step.Path == lastPath {
			fmt.Fprintf(out, "    %s\n", printable(step.Detail))
		} else {
			fmt.Fprintf(out, "  %s: %s\n", t.show(step.Path), out.paint(dim, printable(step.Detail)))
		}
		lastPath = step.Path
	})).Enable(goja.New())
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		return err
	}
	defer process.Close()
	if err := web.Enable(loader, web.Config{}); err != nil {
		return err
	}

	// A module asks from its real path, which decides what a pnpm package can see.
	host := seam.Of(loader).Tools()
	from, _, err := host.Files().RealPath(t.path(f.from))
	if err != nil {
		return err
	}
	verb := "require"
	if f.importing {
		verb = "import"
	}
	fmt.Fprintf(out, "%s(%q) from %s\n", verb, args[0], t.show(from))
	if isDir, _ := afero.IsDir(t.fs, host.Files().Native(from)); isDir {
		from = path.Join(from, "[why]")
	}
	target, err := host.Locate(args[0], from, f.importing)
	if err != nil {
		return withoutRequireStack(err)
	}
	result := printable(cmp.Or(target.Filename, target.URL))
	if name, core := corenames.Canonical(target.URL); core && host.Platform().LeftOut(name) {
		result += ", a core module that is left out"
	} else if core {
		result += ", a core module"
	}
	fmt.Fprintln(out, out.paint(green, "Resolved:"), result)
	return nil
}
