// Package cjstest runs JavaScript tests, written with node:test, under go test.
package cjstest

import (
	"path"
	"strings"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/testrun"
	"github.com/cjs/cjs/node"
)

// Run makes a subtest of each test file in dir, and below it one of each JavaScript test.
// It finds files as `node --test` does, and fails if there are none. dir is a path as scripts see it.
//
// newLoader returns a new Loader that has had [node.Enable]. It is called once for the search and
// once for each file, and Run closes each [node.Process].
//
// A file runs whole before its tests are reported, so -run saves the time of files only.
func Run(t *testing.T, dir string, newLoader func(*testing.T) *cjs.Loader) {
	t.Helper()
	open := func(t *testing.T) *cjs.Loader {
		t.Helper()
		loader := newLoader(t)
		if process := node.From(loader); process != nil {
			t.Cleanup(process.Close)
		}
		return loader
	}
	searcher := open(t)
	files, err := testrun.Find(t.Context(), searcher, dir)
	if err != nil {
		t.Fatal(err)
	}
	if !path.IsAbs(dir) {
		dir = path.Join(seam.Of(searcher).Node().Dir(), dir)
	}
	for _, file := range files {
		t.Run(strings.TrimPrefix(strings.TrimPrefix(file, path.Clean(dir)), "/"), func(t *testing.T) {
			var results tree
			if err := testrun.Run(t.Context(), open(t), file, path.Base(file), results.add); err != nil {
				t.Fatal(err)
			}
			results.root.replay(t)
		})
	}
}

// result is a test that has ended, or the file.
type result struct {
	testrun.Data
	notes    []string
	children []*result
}

type tree struct {
	root result
	path []*result // the test that started last, and those around it
}

func (t *tree) add(event testrun.Event) {
	depth := event.Data.Nesting
	switch event.Type {
	case testrun.Start:
		parent, test := &t.root, &result{Data: event.Data}
		if depth > 0 {
			parent = t.path[depth-1]
		}
		parent.children, t.path = append(parent.children, test), append(t.path[:depth], test)
	case testrun.Pass, testrun.Fail:
		t.path[depth].Data = event.Data
	case testrun.Diagnostic:
		about := &t.root
		if event.Data.File != "" {
			about = t.path[depth]
		}
		about.notes = append(about.notes, event.Data.Message)
	}
}

func (r *result) replay(t *testing.T) {
	t.Helper()
	todo := r.Todo != nil
	for _, note := range r.notes {
		t.Log(note)
	}
	for _, child := range r.children {
		t.Run(child.Name, func(t *testing.T) { child.replay(t) })
	}
	switch failure := r.Details.Error; {
	case failure != nil && !todo && r.Skip == nil:
		t.Errorf("%s:%d:%d: %s", r.File, r.Line, r.Column, failure.Shown)
	case todo:
		t.Skip("todo:", r.Todo)
	case r.Skip != nil:
		t.Skip("skip:", r.Skip)
	}
}
