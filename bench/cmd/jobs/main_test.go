package main

import (
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/google/pprof/profile"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
)

func TestEveryJobIsListed(t *testing.T) {
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewOsFs()).Enable(vm)
	if err != nil {
		t.Fatal(err)
	}
	jobs, err := loader.Require(t.Context(), "../../jobs/jobs.js")
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(jobs.ToObject(vm).Keys(), ","); got != allJobs {
		t.Errorf("jobs.js has %s, want %s", got, allJobs)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"-jobs json,mark": `no job is named "mark"`,
		"-large 10":       "-small is 100",
		"json":            `unexpected argument "json"`,
	} {
		if _, err := parse(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", args, err, want)
		}
	}
}

// linear is an engine whose time follows the size.
func linear(digest string, milliseconds float64) engine {
	return func(_ string, size int) (sample, error) {
		return sample{digest, milliseconds * float64(size), int64(size) << 20}, nil
	}
}

func TestTable(t *testing.T) {
	measured, err := engines{linear("a", 1), linear("a", 2), linear("a", 3)}.compare("json", 5, 50)
	if want := "| json | 50 | 2.0 | 10.0 | 3.0 | 50 |"; err != nil || measured.String() != want {
		t.Errorf("got %v, %v, want %s", measured, err, want)
	}
	if got, want := meanRow([]row{measured, {cjs: 8, quickJS: 27}}), "| **Geometric mean** | | **4.0** | | **9.0** | |"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAWrongResultFails(t *testing.T) {
	right, wrong := linear("a", 1), linear("b", 1)
	for _, e := range []engines{{right, wrong, right}, {right, right, wrong}} {
		if _, err := e.compare("json", 1, 10); err == nil || !strings.Contains(err.Error(), "results of json differ") {
			t.Errorf("got %v, want a difference", err)
		}
	}
}

func TestCompactMergesSamplesOfOneCall(t *testing.T) {
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}}, PeriodType: &profile.ValueType{}}
	for i, name := range []string{"callee", "caller", "one", "another"} {
		function := &profile.Function{ID: uint64(i + 1), Name: name, Filename: "/home/me/a.go", StartLine: 10}
		p.Function = append(p.Function, function)
		p.Location = append(p.Location, &profile.Location{ID: function.ID, Line: []profile.Line{{Function: function, Line: 12}}})
	}
	for _, outer := range p.Location[2:] {
		p.Sample = append(p.Sample, &profile.Sample{Location: []*profile.Location{p.Location[0], p.Location[1], outer}, Value: []int64{1}})
	}
	p = compact(p)
	if len(p.Sample) != 1 || p.Sample[0].Value[0] != 2 || strings.Contains(p.String(), "/home") {
		t.Fatalf("got %v, want one sample of 2 and no path", p)
	}
	if call := p.Sample[0].Location[1].Line[0]; call.Function.Name != "caller" || call.Line-call.Function.StartLine != 2 {
		t.Errorf("the call site is lost: %v", p)
	}
}
