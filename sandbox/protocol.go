package sandbox

const (
	// workerMarker is a worker's whole environment.
	workerMarker = "CJS_SANDBOX_WORKER"
	// greeting is the line with which a worker says that it has reached Main. Messages follow it.
	greeting = "cjs sandbox worker\n"
)

// The parent makes the first two calls, in order, and the worker the third.
const (
	callConfine = "sandbox.confine" // the memory limit, answered by the protections
	callSetUp   = "sandbox.setup"   // the description of the host's modules
	callPrint   = "sandbox.print"   // an output
)

type output struct {
	Stderr bool
	Data   []byte
}

type nothing struct{}
