package survey

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cjs/cjs"
)

// Kind is what a Finding is about.
type Kind string

// The kinds, as "cjs check --json" spells them.
const (
	Missing    Kind = "missing"    // a request that does not resolve
	LeftOut    Kind = "left-out"   // a core module that only stands in for Node's
	Addon      Kind = "addon"      // a .node file
	Syntax     Kind = "syntax"     // a file or a regular expression that does not compile
	Global     Kind = "global"     // one that Node has and this runtime lacks
	Computed   Kind = "computed"   // a request that is known only as the code runs
	Unloadable Kind = "unloadable" // a file that cannot be loaded for another reason
)

// Severity tells what must be mended from what may be harmless.
type Severity string

// The severities.
const (
	Failure Severity = "failure"
	Note    Severity = "note"
)

// A Finding is something that may stop the entry from running.
type Finding struct {
	Kind     Kind     `json:"kind"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Code     string   `json:"code,omitempty"`
	Hint     string   `json:"hint,omitempty"`
	Request  string   `json:"request,omitempty"`
	File     string   `json:"file"`
	Line     int      `json:"line,omitempty"`
	Column   int      `json:"column,omitempty"`
	Chain    []string `json:"chain"` // from the entry to the file that has the fault

	Importing bool `json:"-"` // Request is an import's
	Certain   bool `json:"-"` // loading the entry gets here
}

// Failures counts the findings that are not notes.
func (s *Survey) Failures() (count int) {
	for _, finding := range s.Findings {
		if finding.Severity == Failure {
			count++
		}
	}
	return count
}

// report returns the new finding, for the caller to add to at once.
func (s *surveyor) report(kind Kind, file *File, at site, format string, args ...any) *Finding {
	reach := max(file.reach, at.reach)
	finding := Finding{
		Kind: kind, Severity: severity(kind, file, reach), Message: fmt.Sprintf(format, args...),
		File: file.Name, Line: at.place.Line, Column: at.place.Column, Certain: reach == certain,
	}
	for ; file != nil; file = file.parent {
		finding.Chain = append(finding.Chain, file.Name)
	}
	slices.Reverse(finding.Chain)
	s.Findings = append(s.Findings, finding)
	return &s.Findings[len(s.Findings)-1]
}

func severity(kind Kind, file *File, reach reach) Severity {
	// Packages name far more than any one user of theirs calls.
	mayBeUnused := InstalledDir(file.Name) != "" && (kind == LeftOut || kind == Global && reach != certain)
	if reach == optional || kind == Computed || mayBeUnused {
		return Note
	}
	return Failure
}

func (s *surveyor) reportError(kind Kind, file *File, at site, err error) *Finding {
	failure, ok := errors.AsType[*cjs.Error](err)
	if !ok {
		return s.report(kind, file, at, "%v", err)
	}
	if failure.Name == "SyntaxError" {
		kind = Syntax
	}
	message, _, _ := strings.Cut(failure.Message, "\nRequire stack:")
	message = strings.TrimPrefix(message, file.Name+": ")
	finding := s.report(kind, file, at, "%s", strings.TrimSuffix(message, " imported from "+file.Name))
	finding.Code, finding.Hint = failure.Code, failure.Hint
	if failure.Line > 0 {
		finding.File, finding.Line, finding.Column = failure.File, failure.Line, failure.Column
	}
	return finding
}
