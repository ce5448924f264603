package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/corenames"
)

// printNeeds says which packages the Go program must turn on, and under each lists those of uses that it supplies.
func printNeeds(out screen, t *tree, found *survey.Survey, uses []survey.Use) {
	suppliedBy := func(supplier corenames.Supplier) []survey.Use {
		return slices.DeleteFunc(slices.Clone(uses), func(use survey.Use) bool { return use.Supplier != supplier })
	}
	printNeed(out, t, "esm", "esm.Support", found.NeedsESM)
	for _, supplier := range corenames.Suppliers() {
		if need, its := found.Needs[supplier], suppliedBy(supplier); need != nil || len(its) > 0 || supplier == corenames.Node {
			printNeed(out, t, string(supplier), supplier.Call(), need)
			printUses(out, its)
		}
	}
	if unsupplied := suppliedBy(""); len(unsupplied) > 0 {
		fmt.Fprintln(out, "Nothing supplies:")
		printUses(out, unsupplied)
	}
}

func printNeed(out screen, t *tree, name, call string, need *survey.Need) {
	if need == nil {
		fmt.Fprintf(out, "Does not need %s.\n", name)
		return
	}
	verb := "Needs"
	if need.Maybe {
		verb = "May need"
	}
	fmt.Fprintf(out, "%s %s (%s) for %s, first in %s.\n", verb, out.paint(bold, name), call, need.What, place(t, need.File, need.Line))
}

func printUses(out screen, uses []survey.Use) {
	labels := map[survey.Guard]string{survey.Unguarded: "unguarded", survey.ByTry: "in try", survey.ByTypeof: "behind typeof"}
	for _, guard := range survey.Guards() {
		var names []string
		for _, use := range uses {
			if use.Guard == guard {
				names = append(names, use.Name)
			}
		}
		if len(names) > 0 {
			fmt.Fprintf(out, "    %s: %s\n", labels[guard], strings.Join(names, ", "))
		}
	}
}
