package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs/cmd/cjs/internal/survey"
)

type graphFlags struct {
	treeFlags
	format string
}

func newGraphCommand() *cobra.Command {
	var flags graphFlags
	formats := []string{"tree", "dot", "json"}
	command := &cobra.Command{
		Use:   "graph [flags] ENTRY",
		Short: "Show the packages that an entry loads",
		Long: `Show the packages that ENTRY leads to, with the size of the files that it uses of
each, those that are there twice, and the files that require each other. Nothing
is run, so computed requests are not followed.`,
		Example: "  cjs graph src/main.js\n  cjs graph --format dot src/main.js | dot -Tsvg > graph.svg",
		Args: cobra.MatchAll(oneArgument("ENTRY"), func(*cobra.Command, []string) error {
			if !slices.Contains(formats, flags.format) {
				return fmt.Errorf("--format is one of %s, not %q", strings.Join(formats, ", "), flags.format)
			}
			return nil
		}),
		RunE: flags.withTree(flags.graph),
	}
	flags.addRules(command)
	flags.addRoot(command)
	flags.addExternals(command)
	command.Flags().StringVar(&flags.format, "format", "tree", "print as `FORMAT`: tree, dot or json")
	complete(command, "format", formats...)
	return command
}

type graph struct {
	tree       *tree
	packages   []*survey.Package
	duplicates [][]*survey.Package
	cycles     [][]*survey.File
}

func (f *graphFlags) graph(command *cobra.Command, t *tree, args []string) error {
	found, err := surveyEntry(command, t, args[0])
	if err != nil {
		return err
	}
	if failures := found.Failures(); failures > 0 {
		fmt.Fprintf(command.ErrOrStderr(), "cjs: the graph may lack parts: 'cjs check' finds %s\n", count(failures, "failure"))
	}
	g := graph{tree: t, packages: found.Packages(), cycles: found.Cycles()}
	g.duplicates = survey.Duplicates(g.packages)
	switch out := newScreen(command.OutOrStdout()); f.format {
	case "json":
		return printJSON(out, g.report())
	case "dot":
		g.printDot(out)
	default:
		g.printTree(out)
	}
	return nil
}

func (g graph) isDuplicate(p *survey.Package) bool {
	return slices.ContainsFunc(g.duplicates, func(copies []*survey.Package) bool { return copies[0].Name == p.Name })
}

func title(p *survey.Package) string {
	if p.Version == "" {
		return printable(p.Name)
	}
	return printable(p.Name + "@" + p.Version)
}

func weight(files int, bytes int64) string { return count(files, "file") + ", " + size(bytes) }

func (g graph) printTree(out screen) {
	shown, open := map[*survey.Package]bool{}, map[*survey.Package]bool{}
	var branch func(p *survey.Package, lead, indent string)
	branch = func(p *survey.Package, lead, indent string) {
		switch line := lead + title(p); {
		case open[p]:
			fmt.Fprintln(out, line, out.paint(yellow, "(cycle)"))
			return
		case shown[p]:
			fmt.Fprintln(out, line, out.paint(dim, "(above)"))
			return
		case g.isDuplicate(p):
			fmt.Fprintln(out, line, out.paint(dim, weight(len(p.Files), p.Size)), out.paint(yellow, "(duplicate)"))
		default:
			fmt.Fprintln(out, line, out.paint(dim, weight(len(p.Files), p.Size)))
		}
		shown[p], open[p] = true, true
		for i, required := range p.Requires {
			if i < len(p.Requires)-1 {
				branch(required, indent+"├── ", indent+"│   ")
			} else {
				branch(required, indent+"└── ", indent+"    ")
			}
		}
		open[p] = false
	}
	branch(g.packages[0], "", "")

	if len(g.duplicates) > 0 {
		fmt.Fprintf(out, "\n%s\n", out.paint(bold, "Duplicates"))
	}
	for _, p := range slices.Concat(g.duplicates...) {
		fmt.Fprintf(out, "  %s in %s\n", title(p), g.tree.show(p.Dir))
	}
	if len(g.cycles) > 0 {
		fmt.Fprintf(out, "\n%s\n", out.paint(bold, "Cycles"))
	}
	for _, cycle := range g.cycles {
		fmt.Fprintf(out, "  %s\n", printable(strings.Join(each(cycle, g.fileName), " > ")))
	}
	files, bytes := 0, int64(0)
	for _, p := range g.packages {
		files, bytes = files+len(p.Files), bytes+p.Size
	}
	fmt.Fprintf(out, "\n%s, %s\n", count(len(g.packages), "package"), weight(files, bytes))
}

func (g graph) printDot(out io.Writer) {
	// Graphviz reads backslash sequences and HTML entities in a label.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	fmt.Fprintln(out, "digraph packages {\n  rankdir=LR;\n  node [shape=box];")
	for i, p := range g.packages {
		colour := ""
		if g.isDuplicate(p) {
			colour = ", color=orange"
		}
		fmt.Fprintf(out, "  p%d [label=\"%s\\n%s\"%s];\n", i, escape(title(p)), weight(len(p.Files), p.Size), colour)
		for _, required := range p.Requires {
			fmt.Fprintf(out, "  p%d -> p%d;\n", i, slices.Index(g.packages, required))
		}
	}
	fmt.Fprintln(out, "}")
}

func (g graph) fileName(file *survey.File) string   { return g.tree.relative(file.Name) }
func (g graph) packageDir(p *survey.Package) string { return g.tree.relative(p.Dir) }

// graphReport refers to packages by their folders, and to files by their names.
type graphReport struct {
	Packages   []packageReport `json:"packages"`
	Duplicates [][]string      `json:"duplicates"`
	Cycles     [][]string      `json:"cycles"`
}

type packageReport struct {
	Name     string       `json:"name"`
	Version  string       `json:"version,omitempty"`
	Dir      string       `json:"dir"`
	Bytes    int64        `json:"bytes"`
	Requires []string     `json:"requires"`
	Files    []fileReport `json:"files"`
}

type fileReport struct {
	Name     string   `json:"name"`
	Bytes    int64    `json:"bytes"`
	Requires []string `json:"requires"`
}

func (g graph) report() graphReport {
	describe := func(file *survey.File) fileReport {
		return fileReport{g.fileName(file), file.Size, each(file.Requires, g.fileName)}
	}
	return graphReport{
		Packages: each(g.packages, func(p *survey.Package) packageReport {
			return packageReport{p.Name, p.Version, g.packageDir(p), p.Size, each(p.Requires, g.packageDir), each(p.Files, describe)}
		}),
		Duplicates: each(g.duplicates, func(copies []*survey.Package) []string { return each(copies, g.packageDir) }),
		Cycles:     each(g.cycles, func(cycle []*survey.File) []string { return each(cycle, g.fileName) }),
	}
}
