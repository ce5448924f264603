package bench

import (
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/sandbox"
)

// echoArgument makes this binary a bare process, which repeats its input.
const echoArgument = "-echo"

func TestMain(m *testing.M) {
	sandbox.Main(func(fsys afero.Fs) (*cjs.Loader, error) {
		loader, err := cjs.NewRegistry(fsys).Enable(goja.New())
		if err == nil {
			_, err = node.Enable(loader, node.Config{})
		}
		return loader, err
	})
	if len(os.Args) == 2 && os.Args[1] == echoArgument {
		for message := make([]byte, 64); ; {
			size, err := os.Stdin.Read(message)
			if err != nil {
				return
			}
			must(os.Stdout.Write(message[:size]))
		}
	}
	m.Run()
}

// startEcho returns once the process has answered.
func startEcho(b *testing.B) (roundTrip, stop func()) {
	b.Helper()
	command := exec.CommandContext(b.Context(), must(os.Executable()), echoArgument)
	in, out := must(command.StdinPipe()), must(command.StdoutPipe())
	must(0, command.Start())
	message := make([]byte, 32)
	roundTrip = func() {
		must(in.Write(message))
		must(io.ReadFull(out, message))
	}
	roundTrip()
	return roundTrip, func() {
		must(0, in.Close())
		must(0, command.Wait())
	}
}

// startSandbox returns once a script has answered.
func startSandbox(b *testing.B) (call, stop func()) {
	b.Helper()
	fsys := afero.NewMemMapFs()
	writeFile(fsys, "/add.js", "exports.add = (a, b) => a + b")
	box := must(sandbox.Start(b.Context(), sandbox.Config{Fs: fsys, Memory: 256 << 20}))
	call = func() {
		if sum := must(sandbox.Call[int](b.Context(), box, "/add.js", "add", 1, 2)); sum != 3 {
			b.Fatalf("got %d, want 3", sum)
		}
	}
	call()
	return call, func() { box.Close() }
}

// A sandbox's start and first call, over the start and first answer of the same binary.
func BenchmarkRatioSandboxStart(b *testing.B) {
	starting := func(start func(*testing.B) (use, stop func())) func() time.Duration {
		return func() time.Duration {
			began := time.Now()
			_, stop := start(b)
			defer stop()
			return time.Since(began)
		}
	}
	reportRatio(b, starting(startSandbox), starting(startEcho))
}

// 1,000 calls into a sandbox, over as many round trips to a process on a pipe.
func BenchmarkRatioSandboxCall(b *testing.B) {
	using := func(use func()) func() time.Duration {
		return func() time.Duration {
			began := time.Now()
			for range 1000 {
				use()
			}
			return time.Since(began)
		}
	}
	call, closeBox := startSandbox(b)
	defer closeBox()
	roundTrip, stopEcho := startEcho(b)
	defer stopEcho()
	reportRatio(b, using(call), using(roundTrip))
}
