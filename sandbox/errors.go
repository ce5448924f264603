package sandbox

import "errors"

// These say why a worker ended, by [errors.Is]. A deadline is its context's own error.
var (
	// ErrMemory is a worker that reached [Config].Memory.
	ErrMemory = errors.New("sandbox: the memory limit was reached")
	// ErrOutput is a call that wrote more than [Config].OutputLimit.
	ErrOutput = errors.New("sandbox: the output limit was reached")
	// ErrCrashed is a worker that overflowed Go's stack, exited, or was killed from outside.
	ErrCrashed = errors.New("sandbox: the worker crashed")
	// ErrProtocol is a worker that sent a garbled message.
	ErrProtocol = errors.New("sandbox: the worker broke the protocol")
	// ErrClosed is a call during or after [Sandbox.Close].
	ErrClosed = errors.New("sandbox: closed")
	// ErrUnprotected is a system that cannot enforce [Config].Require.
	ErrUnprotected = errors.New("sandbox: a required protection does not hold")
)

var (
	errNoMain  = errors.New("sandbox: the program must call sandbox.Main first in main, or in TestMain")
	errRetired = errors.New("sandbox: the worker was retired")
)
