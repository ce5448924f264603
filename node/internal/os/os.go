// Package os is the Go side of the os module. It tells nothing of the host unless Config.RevealHost is set.
package os

import (
	"cmp"
	"net"
	"os"
	"os/user"
	"runtime"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/process"
)

// system is what the kernel says of itself.
type system struct {
	release, version, machine string
	totalMemory, freeMemory   uint64
	uptime                    time.Duration
	load                      [3]float64
	priority                  int
}

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	vm, reveal := r.VM, r.Config.RevealHost
	return realm.Bindings{
		"platform": func(goja.FunctionCall) goja.Value {
			platform, arch := process.Platform(r)
			return vm.NewArray(platform, arch)
		},
		"processors": func(goja.FunctionCall) goja.Value {
			if !reveal {
				return vm.ToValue(1)
			}
			return vm.ToValue(runtime.NumCPU())
		},
		"hostname": func(goja.FunctionCall) goja.Value {
			if !reveal {
				return vm.ToValue("localhost")
			}
			name, err := os.Hostname()
			r.Check(err)
			return vm.ToValue(name)
		},
		"user": func(goja.FunctionCall) goja.Value {
			if !reveal {
				return vm.NewArray("nobody", "/")
			}
			current, err := user.Current()
			r.Check(err)
			return vm.NewArray(current.Username, r.Host.Files().FromHost(current.HomeDir))
		},
		"addresses": func(goja.FunctionCall) goja.Value {
			if !reveal {
				return vm.NewArray()
			}
			return addresses(r)
		},
		"system": func(call goja.FunctionCall) goja.Value { return systemFact(r, call.Argument(0).String()) },
	}
}

func systemFact(r *realm.Realm, name string) goja.Value {
	const neutralMemory = 4 << 30
	host := system{
		release: "6.0.0", version: "#1", machine: "x86_64",
		totalMemory: neutralMemory, freeMemory: neutralMemory / 2, uptime: time.Since(r.Loop.Origin()),
	}
	if r.Config.RevealHost {
		r.Check(host.readHost())
	}
	return r.VM.ToValue(map[string]any{
		"release": host.release, "version": host.version, "machine": host.machine,
		"totalmem": host.totalMemory, "freemem": host.freeMemory,
		"uptime": host.uptime.Seconds(), "loadavg": host.load[:], "priority": host.priority,
	}[name])
}

// addresses returns a row for each address of each interface that is up.
func addresses(r *realm.Realm) goja.Value {
	devices, err := net.Interfaces()
	r.Check(err)
	var rows []any
	for _, device := range devices {
		if device.Flags&net.FlagRunning == 0 {
			continue
		}
		assigned, err := device.Addrs()
		r.Check(err)
		for _, address := range assigned {
			network, ok := address.(*net.IPNet)
			if !ok {
				continue
			}
			bits, _ := network.Mask.Size()
			scope := 0
			if network.IP.IsLinkLocalUnicast() {
				scope = device.Index
			}
			mac := cmp.Or(device.HardwareAddr.String(), "00:00:00:00:00:00")
			internal := device.Flags&net.FlagLoopback != 0
			rows = append(rows, r.VM.NewArray(device.Name, network.IP.String(), net.IP(network.Mask).String(), mac, internal, bits, scope))
		}
	}
	return r.VM.NewArray(rows...)
}
