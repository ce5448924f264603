package syntax_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestCases(t *testing.T) {
	casetest.RunArchives(t, "testdata", asnode.Runner(), casetest.Gaps{
		"gap-assignment-after-await": {Cause: "after an error, goja's parser takes parentheses for a sequence", Shows: "SyntaxError"},
		"gap-boxed-bigint":           {Cause: "goja converts to a number where the result is not used", Shows: "TypeError"},
		"gap-computed-names":         {Cause: "goja names a value once it is made, and never a field's", Shows: `["","key"]`},
		"gap-early-parameter":        {Cause: "goja copies only the arguments before the first that is mentioned early", Shows: "undefined"},
		"gap-operand-order":          {Cause: "goja finds a callee missing when it calls, and converts a key once", Shows: "argument,key"},
		"gap-own-name-constant":      {Cause: "goja drops the scope of a name that nothing reads, and takes own for sloppy", Shows: "ignored"},
		"gap-own-name-target":        {Cause: "goja leaves the value on its stack", Shows: "undefined"},
		"gap-primitive-target":       {Cause: "goja writes to the primitive's wrapper", Shows: "ignored ignored"},
	})
}
