package sandbox

import "github.com/cjs/cjs/sandbox/internal/confine"

// Protections is a set of what the operating system enforces on a worker, even on one whose Go code is subverted.
type Protections uint

// The protections, which combine with |.
const (
	Memory    = Protections(confine.Memory)    // it cannot pass [Config].Memory
	Files     = Protections(confine.Files)     // it cannot open the host's files
	Network   = Protections(confine.Network)   // it cannot use the network
	Processes = Protections(confine.Processes) // it cannot start processes
)

// String lists the protections by name.
func (p Protections) String() string { return confine.Protections(p).String() }
