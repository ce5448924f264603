package esm_test

import "github.com/cjs/cjs/internal/casetest"

// fieldGaps has the cases of testdata/conformance/field that still fail.
func fieldGaps() casetest.Gaps {
	return casetest.Gaps{
		"core-frozen-prototypes":         {Cause: "stream and buffer assign to properties that a frozen Object.prototype makes read-only", Shows: "stream TypeError"},
		"core-url-hosts":                 {Cause: "a host's numbers may have a sign, and a non-ASCII name may not have an underscore", Shows: "255.255.255.255"},
		"core-write-before-exit":         {Cause: "an asynchronous write is dropped if the process exits first", Shows: "\"\""},
		"core-zlib-dictionary":           {Cause: "deflate with a dictionary spoils data that does not compress, and a small window compresses nothing", Shows: "false\nfalse"},
		"intl-date-locale-methods":       {Cause: "without Intl, only en-US dates can be formatted", Shows: "ERR_NO_INTL"},
		"language-stack-overflow-caught": {Cause: "the limit is 3,000 frames, and a script cannot catch goja's overflow", Shows: "the limit is 3000 frames"},
		"web-http-agent-at-load":         {Cause: "the Agent of http and https only throws", Shows: "http threw Error"},
	}
}
