//go:build !windows

package remotefs

import "syscall"

type nativeInfo = syscall.Stat_t
