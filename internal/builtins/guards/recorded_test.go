package guards_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/bare"
)

func TestAsRecordedFromNode(t *testing.T) {
	casetest.RunArchives(t, "testdata", bare.Run, casetest.Gaps{
		"gap-abandoned-return":  {Cause: "goja keeps one pending result for each call", Shows: "abandoned"},
		"gap-aggregate-keys":    {Cause: "goja defines errors before cause", Shows: "errors,cause"},
		"gap-far-accessor":      {Cause: "goja does not count the property whose definition makes an array sparse", Shows: "-1"},
		"gap-function-shape":    {Cause: "goja makes prototype first, and names a bound function in its text", Shows: `["prototype","function bound f()`},
		"gap-inherited-element": {Cause: "goja's map counts holes as elements, and indexOf trusts the count", Shows: "-1"},
		"gap-numeric-text":      {Cause: "goja trims as Go does, and compares the text as an integer", Shows: `["1",false]`},
		"gap-proxy-keys":        {Cause: "goja takes a value that the target lacks for a deleted property", Shows: "{}"},
		"gap-shrinking-index":   {Cause: "goja reads the length before it converts the index", Shows: "slice bounds out of range"},
		"gap-unicode":           {Cause: "the tables are Go's, and so is the limit on combining marks", Shows: ",41]"},
	})
}
