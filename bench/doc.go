// Package bench measures cjs beside goja_nodejs and beside the engine's floor, in one process.
// docs/performance.md has the commands and the results.
package bench
