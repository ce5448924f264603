package cjs

import "fmt"

// Step is one thing that resolution tried, as [WithTrace] reports it.
type Step struct {
	Request string // as it was written
	Dir     string // the folder of the module that asked
	Path    string // the file, folder or package.json that was looked at
	Detail  string // what came of it, worded for people
}

// WithTrace reports every step of every resolution, on the goroutine that asked for it.
// A resolution that the Registry remembers is one step.
func WithTrace(trace func(Step)) Option {
	return registryOption{apply: func(r *Registry) { r.trace = trace }}
}

func (q *query) note(path, format string, args ...any) {
	if trace := q.registry.trace; trace != nil && !q.silent {
		trace(Step{Request: q.request, Dir: q.dir, Path: path, Detail: fmt.Sprintf(format, args...)})
	}
}
