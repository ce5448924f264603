// Command generate writes data.bin from CLDR, as published on npm. It needs npm.
//
//	go run ./generate [-packages NODE_MODULES] [TABLE...]
//
// With names, it writes those tables and keeps the others.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// The packages that have no release 48.0, which is Node's, are taken at 48.2.
// So are the dates, whose corrections Node has.
var packages = []string{
	"cldr-core@48.0.0", "cldr-dates-full@48.2.0", "cldr-localenames-full@48.0.0", "cldr-misc-full@48.0.0",
	"cldr-numbers-full@48.0.0", "cldr-units-full@48.0.0",
	"cldr-bcp47@48.2.0", "cldr-cal-hebrew-full@48.2.0", "cldr-cal-islamic-full@48.2.0", "cldr-rbnf@48.2.0",
}

// tables has a line for each file of this folder that reads CLDR.
var tables = []table{
	localesTable,
	aliasesTable, likelyTable, regionsTable,
	datesTable, gregorianDatesTable, genericDatesTable, hebrewDatesTable, islamicDatesTable,
	namesTable,
	numbersTable, currenciesTable, unitsTable, numberingTable,
	zonesTable,
	zoneNamesTable,
	intervalsTable,
	pluralsTable,
	listsTable,
	relativeTable,
}

func main() {
	installed := flag.String("packages", "", "a node_modules `folder` that has the packages already")
	flag.Parse()
	if err := generate(*installed, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func generate(installed string, only []string) error {
	if installed == "" {
		scratch, err := os.MkdirTemp("", "cldr")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		npm := exec.Command("npm", append([]string{"install", "--prefix", scratch, "--ignore-scripts", "--legacy-peer-deps", "--no-audit"}, packages...)...)
		npm.Stderr = os.Stderr
		if err := npm.Run(); err != nil {
			return fmt.Errorf("installing CLDR: %w", err)
		}
		installed = filepath.Join(scratch, "node_modules")
	}
	from, entries := newSource(installed), map[string][]byte{}
	for _, t := range tables {
		if len(only) == 0 || slices.Contains(only, t.name) {
			entries[t.name] = encode(t.records(from))
			fmt.Printf("%-16s %8d bytes\n", t.name, len(entries[t.name]))
		}
	}
	if len(entries) < len(only) {
		return fmt.Errorf("not all of %q are tables", only)
	}
	return writeArchive("data.bin", entries, len(only) > 0)
}

// must ends the program, since any fault in the data spoils the whole file.
func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}
