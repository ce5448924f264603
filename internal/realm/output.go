package realm

import (
	"cmp"
	"io"
)

// Stdout returns the standard output of the running script.
func (r *Realm) Stdout() io.Writer {
	if output := r.Loop.Output(); output != nil {
		return cmp.Or(output.Stdout, r.Config.Stdout)
	}
	return r.Config.Stdout
}

// Stderr returns the standard error of the running script.
func (r *Realm) Stderr() io.Writer {
	if output := r.Loop.Output(); output != nil {
		return cmp.Or(output.Stderr, r.Config.Stderr)
	}
	return r.Config.Stderr
}
