package esm_test

import "github.com/cjs/cjs/internal/casetest"

// fieldGaps has the cases of testdata/conformance/field that still fail.
func fieldGaps() casetest.Gaps {
	return casetest.Gaps{
		"core-frozen-prototypes":                  {Cause: "stream and buffer assign to properties that a frozen Object.prototype makes read-only", Shows: "stream TypeError"},
		"core-url-hosts":                          {Cause: "a host's numbers may have a sign, and a non-ASCII name may not have an underscore", Shows: "255.255.255.255"},
		"core-write-before-exit":                  {Cause: "an asynchronous write is dropped if the process exits first", Shows: "\"\""},
		"core-zlib-dictionary":                    {Cause: "deflate with a dictionary spoils data that does not compress, and a small window compresses nothing", Shows: "false\nfalse"},
		"intl-date-locale-methods":                {Cause: "goja's locale methods of Date ignore their arguments", Shows: "02/03/2020, 16:05:06"},
		"language-asyncgen-await-using":           {Cause: "a lowered async generator has no Symbol.asyncDispose", Shows: "TypeError"},
		"language-asyncgen-beside-sloppy-syntax":  {Cause: "esbuild lowers the whole file, and refuses await as a name and a top-level new.target", Shows: "./await-name SyntaxError"},
		"language-asyncgen-intrinsics":            {Cause: "an async generator is lowered to a plain function", Shows: "constructor Function"},
		"language-date-spellings":                 {Cause: "goja's Date.parse knows fewer spellings than V8's", Shows: "NaN"},
		"language-function-caller":                {Cause: "goja's functions have no caller", Shows: "undefined"},
		"language-import-in-function-constructor": {Cause: "text given to eval and Function goes straight to goja", Shows: "eval SyntaxError"},
		"language-json-reviver-source":            {Cause: "goja's JSON.parse gives a reviver no context", Shows: "12345678901234567000"},
		"language-math-powers-of-ten":             {Cause: "goja uses Go's math.Log10 and math.Pow, which are not exact", Shows: "14.999999999999998"},
		"language-runaway-recursion":              {Cause: "goja does not count recursion inside its built-ins, which overflows Go's stack", Shows: "fatal error: stack overflow", Fatal: true},
		"language-shadowed-object-typescript":     {Cause: "esbuild's helpers use the file's own Object", Shows: "Cannot access a variable before initialization"},
		"language-shared-array-buffer":            {Cause: "goja has no SharedArrayBuffer", Shows: "SharedArrayBuffer is not defined"},
		"language-stack-format":                   {Cause: "error.stack has goja's format, and ignores stackTraceLimit", Shows: "false\ntrue\nfalse\n6"},
		"language-stack-hook-subclasses":          {Cause: "prepareStackTrace misses classes declared before it, and call sites have no receiver", Shows: "false false false\nnull null"},
		"language-stack-overflow-caught":          {Cause: "the limit is 3,000 frames, and a script cannot catch goja's overflow", Shows: "the limit is 3000 frames"},
		"language-stack-source-maps":              {Cause: "process.setSourceMapsEnabled does not change error.stack", Shows: "false"},
		"language-type-error-messages":            {Cause: "goja words its own TypeErrors", Shows: "Object has no member 'load'"},
		"language-typescript-keeps-meaning":       {Cause: "esbuild moves functions in a switch, adds __name and changes this", Shows: "__name is not defined"},
		"language-yield-star-typescript":          {Cause: "esbuild lowers a synchronous yield* too, with the helper meant for async generators", Shows: "Delegated {"},
		"loader-extensionless-follows-type":       {Cause: "require ignores \"type\" for a file with no extension", Shows: "./module/old { a: 1 }"},
		"loader-init-paths":                       {Cause: "Module._initPaths only throws", Shows: "module._initPaths is not supported"},
		"loader-module-in-es-module":              {Cause: "the ReferenceError gets no hint about ES module scope", Shows: "module is not defined\n"},
		"loader-patched-read-file":                {Cause: "the loader reads source without fs.readFileSync", Shows: "disk disk"},
		"loader-require-as-promise-handler":       {Cause: "goja runs promise jobs in the middle of a module when no script is below require", Shows: "third false"},
		"web-http-agent-at-load":                  {Cause: "the Agent of http and https only throws", Shows: "http threw Error"},
	}
}
