package fscache

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
)

// missingHint says why nothing was found, if that can be known.
func missingHint(system *files.System, request string, probes []probe, denial error) string {
	if denial != nil {
		return fmt.Sprintf("A candidate could not be checked: %v.", denial)
	}
	if name, ok := corenames.Canonical(request); ok {
		return fault.CoreHint(name)
	}
	if strings.Contains(system.FromHost(request), `\`) {
		return fmt.Sprintf("A backslash separates folders only on a Windows disk. Write '%s', which works everywhere.", strings.ReplaceAll(request, `\`, "/"))
	}
	listings := map[string][]string{}
	for _, p := range probes {
		if !p.missing || path.Base(p.path) == "package.json" {
			continue
		}
		if actual := inOtherCase(system, p.path, listings); actual != "" && actual != p.path {
			return fmt.Sprintf("%s differs only in letter case.", actual)
		}
	}
	for _, p := range probes {
		if p.missing && !files.IsHost(system.Fs) && skippedByEmbed(system, p.path, listings) {
			return `If this tree is embedded: go:embed leaves out names that start with "_" or "." unless you write //go:embed all:DIR.`
		}
	}
	return ""
}

// inOtherCase returns the path that equals name apart from case, or "".
func inOtherCase(system *files.System, name string, listings map[string][]string) string {
	if name == "/" {
		return name
	}
	dir := inOtherCase(system, path.Dir(name), listings)
	if dir == "" {
		return ""
	}
	if _, listed := listings[dir]; !listed {
		listings[dir] = system.Names(dir)
	}
	base, names := path.Base(name), listings[dir]
	if slices.Contains(names, base) {
		return path.Join(dir, base)
	}
	if i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, base) }); i >= 0 {
		return path.Join(dir, names[i])
	}
	return ""
}

// skippedByEmbed reports whether name's first absent element is a hidden one, in a folder that has no such names.
func skippedByEmbed(system *files.System, name string, listings map[string][]string) bool {
	hidden := func(base string) bool { return strings.HasPrefix(base, "_") || strings.HasPrefix(base, ".") }
	for ; name != "/"; name = path.Dir(name) {
		if dir := inOtherCase(system, path.Dir(name), listings); dir != "" {
			return hidden(path.Base(name)) && !slices.ContainsFunc(listings[dir], hidden)
		}
	}
	return false
}
