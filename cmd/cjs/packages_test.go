//go:build packages

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

// fromPack packs a case with --run, and runs it from that output alone.
func fromPack(t *testing.T, extension string) casetest.Runner {
	scratch := t.TempDir()
	return func(ctx context.Context, script casetest.Script) int {
		script.MoveRoot("")
		entry := strings.TrimPrefix(script.Main, script.Root+"/")
		out := filepath.Join(scratch, filepath.Base(entry)+extension)
		pack, run := exec.CommandContext(ctx, "cjs", "pack", "--run", entry, "-o", out), exec.CommandContext(ctx, "cjs", "run", "--root", out, entry)
		pack.Dir, run.Dir, run.Stdout = script.Root, scratch, script.Stdout
		for _, command := range []*exec.Cmd{pack, run} {
			for name, value := range script.Env {
				command.Env = append(command.Env, name+"="+value)
			}
			command.Stderr = script.Stderr
			if err := command.Run(); err != nil {
				fmt.Fprintln(script.Stderr, command, err)
				return 1
			}
		}
		return 0
	}
}

func TestPackagesFromTheirZips(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierLoader, casetest.TierESM, casetest.TierNode, casetest.TierESMNode}
	casetest.RunPackages(t, "../../testdata/packages", tiers, fromPack(t, ".zip"), nil)
}

func TestMorePackagesFromTheirZips(t *testing.T) {
	casetest.RunPackages(t, "../../testdata/more-packages", []casetest.Tier{casetest.TierESMNode}, fromPack(t, ".zip"), nil)
}

func TestPackagesInASandbox(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierLoader, casetest.TierESM, casetest.TierNode, casetest.TierESMNode}
	casetest.RunPackages(t, "../../testdata/packages", tiers, func(ctx context.Context, script casetest.Script) int {
		run := exec.CommandContext(ctx, "cjs", "run", "--memory", "1GB", script.Main)
		run.Dir, run.Stdout, run.Stderr = script.Root, script.Stdout, script.Stderr
		for name, value := range script.Env {
			run.Env = append(run.Env, name+"="+value)
		}
		if err := run.Run(); err != nil {
			fmt.Fprintln(script.Stderr, run, err)
		}
		return run.ProcessState.ExitCode()
	}, nil)
}

// Two of the three break if a peer dependency is loaded twice.
func TestPackagesInstalledByPnpm(t *testing.T) {
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS("../../testdata/packages")); err != nil {
		t.Fatal(err)
	}
	keepDependencies(t, filepath.Join(project, "package.json"), "ajv", "ajv-formats", "react", "react-dom", "cheerio")
	// The import takes every version from npm's lock file.
	for _, step := range [][]string{{"import"}, {"install", "--ignore-scripts"}} {
		pnpm := exec.CommandContext(t.Context(), "npx", append([]string{"--yes", "pnpm@10.34.10"}, step...)...)
		pnpm.Dir = project
		if output, err := pnpm.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", pnpm, err, output)
		}
	}
	if _, err := os.Readlink(filepath.Join(project, "node_modules", "react")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"ajv", "react", "cheerio"} {
		want, err := os.ReadFile(filepath.Join(project, "cases", name+".out"))
		if err != nil {
			t.Fatal(err)
		}
		for _, extension := range []string{".zip", ".folder"} {
			var got strings.Builder
			script := casetest.Script{
				Root: project, Main: project + "/cases/" + name + ".js", Env: map[string]string{"TZ": "UTC"},
				Stdout: &got, Stderr: t.Output(), MoveRoot: func(string) {},
			}
			if status := fromPack(t, extension)(t.Context(), script); status != 0 || got.String() != string(want) {
				t.Errorf("%s%s: status %d, printed\n%s", name, extension, status, &got)
			}
		}
	}
}

func keepDependencies(t *testing.T, filename string, names ...string) {
	t.Helper()
	var manifest struct {
		Dependencies map[string]string `json:"dependencies"`
	}
	text, err := os.ReadFile(filename)
	err = errors.Join(err, json.Unmarshal(text, &manifest))
	maps.DeleteFunc(manifest.Dependencies, func(name, _ string) bool { return !slices.Contains(names, name) })
	text, _ = json.Marshal(manifest)
	if err := errors.Join(err, os.WriteFile(filename, text, 0o644)); err != nil {
		t.Fatal(err)
	}
}
