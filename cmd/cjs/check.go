package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs/cmd/cjs/internal/survey"
)

type checkFlags struct {
	treeFlags
	json bool
}

func newCheckCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check [flags] ENTRY",
		Short: "Find what would stop an entry from loading, without running it",
		Long: `Follow the requests of ENTRY, a file or a package, and run nothing. List missing
modules, core modules that are left out, native addons, syntax and globals that
goja lacks, and computed requests. Say which of esm, node, web, intl and wasm the
Go program needs, with the globals and modules that each supplies, whether typeof
or try guards their use, and those that nothing supplies.

The exit status is 1 if there is a failure. These are only notes: whatever is
reached through a try block, a computed request, and a left-out module or a
global that an installed package names but may never use.`,
		Example: "  cjs check src/main.js\n  cjs check --json --external db plugin.ts",
		Args:    oneArgument("ENTRY"),
		RunE:    flags.withTree(flags.check),
	}
	flags.addRules(command)
	flags.addRoot(command)
	flags.addExternals(command)
	command.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	return command
}

func surveyEntry(command *cobra.Command, t *tree, name string) (*survey.Survey, error) {
	entry, err := t.entry(name)
	if err != nil {
		return nil, err
	}
	return survey.Take(command.Context(), survey.Config{FS: t.fs, Options: t.options, Entries: []string{entry}})
}

func (f *checkFlags) check(command *cobra.Command, t *tree, args []string) error {
	found, err := surveyEntry(command, t, args[0])
	if err != nil {
		return err
	}
	if can, err := found.CanDropESM(command.Context(), t.fs); err != nil {
		return err
	} else if can {
		found.NeedsESM = nil
	}
	if out := newScreen(command.OutOrStdout()); f.json {
		err = printJSON(out, checkReportOf(t, found))
	} else {
		printFindings(out, t, found.Findings)
		printNeeds(out, t, found, found.Uses)
		fmt.Fprintf(out, "%s: %s, %s\n", count(len(found.Files), "file"), count(found.Failures(), "failure"), count(len(found.Findings)-found.Failures(), "note"))
	}
	if err == nil && found.Failures() > 0 {
		return &exit{status: exitFailure}
	}
	return err
}

type checkReport struct {
	Entry    string                  `json:"entry"`
	Files    int                     `json:"files"`
	Failures int                     `json:"failures"`
	Needs    map[string]*survey.Need `json:"needs"`
	Uses     []survey.Use            `json:"uses"`
	Findings []survey.Finding        `json:"findings"`
}

func checkReportOf(t *tree, found *survey.Survey) checkReport {
	report := checkReport{
		Entry: t.relative(found.Files[0].Name), Files: len(found.Files), Failures: found.Failures(),
		Needs: map[string]*survey.Need{}, Findings: []survey.Finding{},
	}
	report.Uses = each(found.Uses, func(use survey.Use) survey.Use { use.File = t.relative(use.File); return use })
	needs := map[string]*survey.Need{"esm": found.NeedsESM}
	for supplier, need := range found.Needs {
		needs[string(supplier)] = need
	}
	for name, need := range needs {
		if need != nil {
			report.Needs[name] = &survey.Need{What: need.What, File: t.relative(need.File), Line: need.Line, Maybe: need.Maybe}
		}
	}
	for _, finding := range found.Findings {
		finding.File, finding.Chain = t.relative(finding.File), each(finding.Chain, t.relative)
		report.Findings = append(report.Findings, finding)
	}
	return report
}

// printFindings puts the failures last, where a terminal still shows them.
func printFindings(out screen, t *tree, findings []survey.Finding) {
	for _, severity := range []survey.Severity{survey.Note, survey.Failure} {
		label := out.paint(map[survey.Severity]style{survey.Note: yellow, survey.Failure: red}[severity], string(severity)+":")
		for _, finding := range findings {
			if finding.Severity != severity {
				continue
			}
			fmt.Fprintf(out, "%s: %s %s\n", out.paint(bold, place(t, finding.File, finding.Line, finding.Column)), label, printable(finding.Message))
			if !slices.Equal(finding.Chain, []string{finding.File}) {
				fmt.Fprintln(out, out.paint(dim, "    via "+strings.Join(each(finding.Chain, t.show), " > ")))
			}
			if finding.Hint != "" && severity == survey.Failure {
				fmt.Fprintln(out, "    Hint:", printable(finding.Hint))
			}
		}
	}
}

func place(t *tree, filename string, numbers ...int) string {
	text := t.show(filename)
	for _, number := range numbers {
		if number > 0 {
			text += fmt.Sprint(":", number)
		}
	}
	return text
}

// each never returns nil, which JSON would print as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
