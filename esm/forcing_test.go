package esm_test

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// unusedGenerator is beyond goja, so a file that ends with it has to be lowered.
const unusedGenerator = "\n;async function* unusedByAnyCase() {}\n"

// typedEngine takes all valid JavaScript that it is given for TypeScript, without renaming it.
type typedEngine struct{ seam.Engine }

func (e typedEngine) Compile(source seam.Source, options syntax.Options) (*seam.Unit, error) {
	unit, err := e.Engine.Compile(source, options)
	if _, typed := source.Format.Untyped(); err != nil || typed || source.Format == seam.GlobalScript || strings.Contains(source.Filename, "/node_modules/") {
		return unit, err
	}
	source.Format = source.Format.Typed()
	return e.Engine.Compile(source, options)
}

func TestForcedLoweringKeepsOutput(t *testing.T) {
	casetest.SkipIfShort(t)
	for name, support := range map[string]cjs.Option{
		"generator":  esm.Support(),
		"typescript": seam.ModuleSupport{Engine: typedEngine{esm.Support().(seam.ModuleSupport).Engine}},
	} {
		for dir, gaps := range map[string]casetest.Gaps{
			"testdata/lowering":              nil,
			"../testdata/conformance/esm":    nil,
			"../testdata/conformance/loader": {"patch-prototype-compile": {Cause: "the case prints its files", Shows: "unusedByAnyCase"}},
		} {
			t.Run(name+"/"+path.Base(dir), func(t *testing.T) {
				if path.Base(dir) == "loader" && !casetest.Long {
					t.Skip("needs the build tag long")
				}
				casetest.RunArchives(t, dir, withUnusedGenerators(asnode.Runner(support)), gaps)
			})
		}
	}
}

func withUnusedGenerators(run casetest.Runner) casetest.Runner {
	return func(ctx context.Context, script casetest.Script) int {
		err := afero.Walk(script.FS, script.Root, func(name string, info fs.FileInfo, err error) error {
			if err != nil || !info.Mode().IsRegular() || !slices.Contains([]string{".js", ".cjs", ".mjs"}, path.Ext(name)) {
				return err
			}
			text, err := afero.ReadFile(script.FS, name)
			if err != nil {
				return err
			}
			return afero.WriteFile(script.FS, name, append(text, unusedGenerator...), info.Mode())
		})
		if err != nil {
			_, _ = fmt.Fprintln(script.Stderr, err)
			return 1
		}
		return run(ctx, script)
	}
}

func TestLoweredSyntax(t *testing.T) {
	casetest.RunArchives(t, "testdata/lowering", asnode.Runner(esm.Support()), nil)
}
