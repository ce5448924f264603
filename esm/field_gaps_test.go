package esm_test

import "github.com/cjs/cjs/internal/casetest"

// fieldGaps has the cases of testdata/conformance/field that still fail.
func fieldGaps() casetest.Gaps {
	return casetest.Gaps{
		"language-stack-overflow-caught": {Cause: "the limit is 3,000 frames, and a script cannot catch goja's overflow", Shows: "the limit is 3000 frames"},
	}
}
