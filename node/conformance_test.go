package node_test

import (
	"path/filepath"
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/node", asnode.Runner(), nil)
}

// Each folder of testdata holds further cases for one module, recorded under Node in the same way.
func TestModules(t *testing.T) {
	folders, err := filepath.Glob("testdata/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { casetest.RunArchives(t, folder, asnode.Runner(), nil) })
	}
}
