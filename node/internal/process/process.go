// Package process is the Go side of the process object.
package process

import (
	"maps"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	vm := r.VM
	bindings := realm.Bindings{
		"changesPending": func(goja.FunctionCall) goja.Value { return r.VM.ToValue(r.Files != nil && r.Files.Pending()) },
		"environment":    func(goja.FunctionCall) goja.Value { return vm.NewDynamicObject(newEnvironment(r)) },
		// The scripts below process are handed it, as Node's own are. See package internal.
		"current":  func(goja.FunctionCall) goja.Value { return r.Require("process/index.js") },
		"identity": func(goja.FunctionCall) goja.Value { return identity(r) },
		"argv": func(goja.FunctionCall) goja.Value {
			var argv []any
			if entry := r.Entry(); entry != "" {
				argv = append(argv, entry)
			}
			for _, argument := range r.Config.Args {
				argv = append(argv, argument)
			}
			return vm.NewArray(argv...)
		},
		"cwd": func(goja.FunctionCall) goja.Value { return vm.ToValue(r.Cwd) },
		"setCwd": func(call goja.FunctionCall) goja.Value {
			r.Cwd = call.Argument(0).String()
			return goja.Undefined()
		},
		"nanoseconds": func(goja.FunctionCall) goja.Value { return vm.ToValue(time.Since(r.Loop.Origin()).Nanoseconds()) },
		"heap":        func(goja.FunctionCall) goja.Value { return heap(r) },
		"usage":       func(goja.FunctionCall) goja.Value { return usage(r) },
		"loaded":      func(goja.FunctionCall) goja.Value { return vm.ToValue(r.CoreNames) },
		"loopUsage": func(goja.FunctionCall) goja.Value {
			idle, active := r.Loop.Usage()
			return vm.NewArray(idle.Seconds()*1000, active.Seconds()*1000)
		},
		"activeTimers": func(goja.FunctionCall) goja.Value {
			timeouts, immediates := r.Loop.Active()
			return vm.NewArray(timeouts, immediates)
		},
		"mainModule": func(goja.FunctionCall) goja.Value { return r.Host.Main() },
		"builtin": func(call goja.FunctionCall) goja.Value {
			exports, err := r.Host.Builtin(call.Argument(0).String())
			if r.Check(err); exports == nil {
				return goja.Undefined()
			}
			return exports
		},
		"listen": func(call goja.FunctionCall) goja.Value {
			r.Loop.Listeners = loop.Listeners{
				Uncaught: r.Function(call.Argument(0)), Unhandled: r.Function(call.Argument(1)), HandledLate: r.Function(call.Argument(2)),
			}
			return goja.Undefined()
		},
		"exit": func(call goja.FunctionCall) goja.Value {
			r.Exit(int(call.Argument(0).ToInteger()))
			return goja.Undefined()
		},
	}
	maps.Copy(bindings, stdioBindings(r))
	return bindings
}

// Platform returns process.platform and process.arch. Scripts see POSIX paths
// everywhere, so Windows is never reported: packages would build paths for it.
func Platform(r *realm.Realm) (platform, arch string) {
	platform, arch = "linux", "x64"
	if !r.Config.RevealHost {
		return platform, arch
	}
	if runtime.GOOS != "windows" {
		platform = runtime.GOOS
	}
	return platform, strings.NewReplacer("amd64", "x64", "386", "ia32", "ppc64le", "ppc64").Replace(runtime.GOARCH)
}

func identity(r *realm.Realm) goja.Value {
	platform, arch := Platform(r)
	pid, parent, executable := 1, 0, "/usr/local/bin/node"
	const nobody = 65534
	user, group := nobody, nobody
	if r.Config.RevealHost {
		pid, parent, user, group = os.Getpid(), os.Getppid(), os.Getuid(), os.Getgid()
		if own, err := os.Executable(); err == nil {
			executable = r.Host.Files().FromHost(own)
		}
	}
	return r.VM.NewArray(platform, arch, pid, parent, executable, user, group, r.Host.SupportsModules())
}

// usage returns what the whole Go program has used, or nothing if that is not revealed.
func usage(r *realm.Realm) goja.Value {
	if !r.Config.RevealHost {
		return r.VM.NewArray()
	}
	numbers, err := hostUsage()
	r.Check(err)
	return r.VM.NewArray(numbers...)
}

// heap returns the bytes obtained and in use. They are the whole Go program's, and so are the host's to reveal.
func heap(r *realm.Realm) goja.Value {
	var stats runtime.MemStats
	if r.Config.RevealHost {
		runtime.ReadMemStats(&stats)
	}
	return r.VM.NewArray(stats.Sys, stats.HeapSys, stats.HeapAlloc)
}
