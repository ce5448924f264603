package casetest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"
)

// A Tier says what a package case needs beyond the loader.
type Tier string

// The tiers, as tiers.txt spells them.
const (
	TierLoader  Tier = "loader"
	TierESM     Tier = "esm"
	TierNode    Tier = "node"
	TierESMNode Tier = "esm+node"
)

// RunPackages installs the npm project in dir and runs, each as a subtest, the
// cases/NAME.js that its tiers.txt puts in one of tiers. A case must exit with
// status 0 and print cases/NAME.out.
func RunPackages(t *testing.T, dir string, tiers []Tier, run Runner, gaps Gaps) {
	t.Helper()
	names, err := casesInTiers(dir, tiers)
	if err != nil {
		t.Fatal(err)
	}
	if err := gaps.validate(names); err != nil {
		t.Fatal(err)
	}
	root := Install(t, dir)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, err := readPackageCase(dir, name)
			if err != nil {
				t.Fatal(err)
			}
			r.check(t, run, gaps, afero.NewOsFs(), root)
		})
	}
}

// casesInTiers also checks that tiers.txt and the cases folder agree, so that
// no case goes unrun.
func casesInTiers(dir string, tiers []Tier) ([]string, error) {
	names, err := caseNames(filepath.Join(dir, "cases"), ".js")
	if err != nil {
		return nil, err
	}
	table := filepath.Join(dir, "tiers.txt")
	tierOf, err := readTiers(table)
	if err != nil {
		return nil, err
	}
	for name := range tierOf {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s: there is no case %s", table, name)
		}
	}
	var selected []string
	for _, name := range names {
		tier, ok := tierOf[name]
		if !ok {
			return nil, fmt.Errorf("%s: case %s has no tier", table, name)
		}
		if slices.Contains(tiers, tier) {
			selected = append(selected, name)
		}
	}
	if len(selected) == 0 {
		return nil, fmt.Errorf("%s: no case is in the tiers %v", table, tiers)
	}
	return selected, nil
}

func readTiers(filename string) (map[string]Tier, error) {
	text, err := os.ReadFile(filename)
	if err != nil {
		return nil, err
	}
	known := []Tier{TierLoader, TierESM, TierNode, TierESMNode}
	tierOf := map[string]Tier{}
	for i, line := range strings.Split(string(text), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		if len(fields) != 2 || !slices.Contains(known, Tier(fields[1])) {
			return nil, fmt.Errorf("%s:%d: want a case's name and one of %v", filename, i+1, known)
		}
		tierOf[fields[0]] = Tier(fields[1])
	}
	return tierOf, nil
}
