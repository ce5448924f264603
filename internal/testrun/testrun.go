// Package testrun finds and runs files that use node:test, and hands their events to Go.
// Every Loader that it is given must have had node.Enable.
package testrun

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

// The types of Event that Go makes or reads.
const (
	Start      = "test:start"
	Pass       = "test:pass"
	Fail       = "test:fail"
	Diagnostic = "test:diagnostic"
	Stdout     = "test:stdout"
)

// An Event is what Node gives a reporter. node/internal/test/relay.js is the other end.
type Event struct {
	Type string `json:"type"`
	Data Data   `json:"data"`
}

// FailsRun reports whether the event is a failure that counts: one of a test that is neither skipped nor still to do.
func (e Event) FailsRun() bool { return e.Type == Fail && e.Data.Todo == nil && e.Data.Skip == nil }

// Data has the fields of every type of Event.
type Data struct {
	Name       string `json:"name"`
	Nesting    int    `json:"nesting"`
	TestNumber int    `json:"testNumber"`
	Count      int    `json:"count"`
	Message    string `json:"message"`
	File       string `json:"file,omitempty"`
	Line       int    `json:"line"`
	Column     int    `json:"column"`
	// Each of these three is nil, true or a reason.
	Skip          any     `json:"skip"`
	Todo          any     `json:"todo"`
	ExpectFailure any     `json:"expectFailure"`
	Details       Details `json:"details"`
}

// Details is how a test ended.
type Details struct {
	Milliseconds float64  `json:"duration_ms"`
	Type         string   `json:"type"`
	Error        *Failure `json:"error,omitempty"`
}

// Failure is why a test failed.
type Failure struct {
	Message string            `json:"message"`
	Code    string            `json:"code"`
	Type    string            `json:"failureType"`
	Shown   string            `json:"shown"`
	Cause   map[string]string `json:"cause"`
}

// Call calls one of the functions that node:test keeps for this package.
func Call(ctx context.Context, loader *cjs.Loader, name string, arguments ...any) (goja.Value, error) {
	if node.From(loader) == nil {
		return nil, errors.New("node:test needs a Loader that has had node.Enable")
	}
	exports, err := loader.Require(ctx, "node:test")
	if err != nil {
		return nil, err
	}
	vm := loader.Runtime()
	key, err := loader.Call(ctx, vm.Get("Symbol"), "for", "cjs.testRun")
	if err != nil {
		return nil, err
	}
	functions, err := loader.Call(ctx, vm.Get("Reflect"), "get", exports, key)
	if err != nil {
		return nil, err
	}
	return loader.Call(ctx, functions, name, arguments...)
}

// Find returns the test files among paths, which are files, globs and folders. A path that has none is an error.
func Find(ctx context.Context, loader *cjs.Loader, paths ...string) (files []string, err error) {
	arguments := make([]any, len(paths))
	for i, path := range paths {
		arguments[i] = path
	}
	found, err := Call(ctx, loader, "find", arguments...)
	if err != nil {
		return nil, err
	}
	err = loader.Runtime().ExportTo(found, &files)
	return files, err
}

// Run runs file as the main module. The file counts as a test of its own, called name,
// if it has no tests, or fails in a way that none of them explains.
func Run(ctx context.Context, loader *cjs.Loader, file, name string, report func(Event)) error {
	var tested, failed bool
	_, err := Call(ctx, loader, "sendTo", func(text string) error {
		var event Event
		if err := json.Unmarshal([]byte(text), &event); err != nil {
			return err
		}
		tested = tested || event.Type == Start
		failed = failed || event.FailsRun()
		report(event)
		return nil
	})
	if err != nil {
		return err
	}
	began := time.Now()
	status, err := node.From(loader).Run(ctx, file)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil && status != 0 && !failed {
		err = fmt.Errorf("the file exited with status %d", status)
	}
	if err == nil && tested {
		return nil
	}
	result := Event{Pass, Data{Name: name, File: file, Line: 1, Column: 1}}
	result.Data.Details = Details{Milliseconds: float64(time.Since(began)) / float64(time.Millisecond), Type: "test"}
	if err != nil {
		result.Type, result.Data.Details.Error = Fail, failureOf(err)
	}
	report(Event{Start, result.Data})
	report(result)
	return nil
}

func failureOf(err error) *Failure {
	failure := &Failure{Message: err.Error(), Code: "ERR_TEST_FAILURE", Type: "testCodeFailure", Shown: err.Error()}
	if thrown, ok := errors.AsType[*cjs.Error](err); ok {
		failure.Shown = thrown.Detail()
	}
	return failure
}
