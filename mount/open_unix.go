//go:build unix

package mount

import "syscall"

// openWithoutWaiting makes opening a pipe return at once. Regular files ignore it.
const openWithoutWaiting = syscall.O_NONBLOCK
