package loop

import "github.com/cjs/cjs/internal/seam"

// Output returns where the running script prints, or nil for the runtime's own writers.
func (l *Loop) Output() *seam.Output {
	if l.RouteOutput != nil {
		return l.RouteOutput()
	}
	output := seam.OutputOf(l.loader.Context())
	if l.standing.running || l.firing != nil && l.firing.output != output {
		return nil // this call only happens to be turning the loop
	}
	return output
}
