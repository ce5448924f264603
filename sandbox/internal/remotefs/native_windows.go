package remotefs

import "syscall"

type nativeInfo = syscall.Win32FileAttributeData
