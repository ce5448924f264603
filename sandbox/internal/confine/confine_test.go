package confine

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

const (
	testMemory = 64 << 20
	workerFlag = "-confine-worker"
)

var kept [][]byte

// tasks are what the test binary does when it runs as a worker.
var tasks = map[string]func(arg string) error{
	"idle":   func(string) error { return nil },
	"read":   func(path string) error { _, err := os.ReadFile(path); return err },
	"stat":   func(path string) error { _, err := os.Stat(path); return err },
	"remove": os.Remove,
	"connect": func(address string) error {
		conn, err := new(net.Dialer).DialContext(context.Background(), "tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	},
	"start": func(binary string) error {
		// No descriptors, so that only the start itself can fail.
		process, err := os.StartProcess(binary, []string{binary, workerFlag, "free", "idle", ""}, &os.ProcAttr{})
		if err != nil {
			return err
		}
		_, err = process.Wait()
		return err
	},
	"grow": func(string) error {
		for range 4 * testMemory >> 20 {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
		}
		return nil
	},
	"grow by small objects": func(string) error {
		for range 4 * testMemory / 64 {
			chain = &link{next: chain}
		}
		return nil
	},
	"leap":    func(string) error { kept = append(kept, make([]byte, 8*testMemory)); return nil },
	"recurse": func(string) error { return fmt.Errorf("reached %d", recurse(1<<30)) },
	"panic":   func(string) error { panic("out of memory") },
	"work":    work,
	"headroom": func(string) error {
		if room := debug.SetMemoryLimit(-1) - int64(usedMemory()); room < testMemory/2 {
			return fmt.Errorf("%d bytes", room)
		}
		return nil
	},
	"wait": func(string) error { time.Sleep(time.Minute); return nil },
}

type link struct {
	next *link
	_    [56]byte
}

var chain *link

func recurse(depth int) int {
	if depth == 0 {
		return 0
	}
	return recurse(depth-1) + 1
}

// work needs new threads, timers, randomness, and more garbage than the limit.
func work(string) error {
	startLocked := func(done chan<- struct{}) {
		runtime.LockOSThread() // Never unlocked, so each takes a thread with it.
		time.Sleep(time.Millisecond)
		done <- struct{}{}
	}
	for range 40 {
		done := make(chan struct{})
		go startLocked(done)
		<-done
	}
	kept = [][]byte{nil, make([]byte, testMemory/4)}
	for range 2 * testMemory >> 20 {
		kept[0] = make([]byte, 1<<20)
	}
	_, err := rand.Read(kept[0])
	return err
}

func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != workerFlag {
		os.Exit(m.Run())
	}
	mode, task, arg := os.Args[2], os.Args[3], os.Args[4]
	var held Protections
	var err error
	switch mode {
	case "confined":
		held, err = Self(testMemory)
	case "large":
		kept = append(kept, make([]byte, testMemory))
		held, err = Self(testMemory)
	case "parent":
		cmd := worker(context.Background(), "confined", task, arg)
		cmd.Stdout = os.Stdout
		runtime.LockOSThread()
		Command(cmd)
		if err = cmd.Start(); err == nil {
			_, _ = io.Copy(io.Discard, os.Stdin)
			os.Exit(0)
		}
	}
	if err != nil {
		panic(err)
	}
	fmt.Println(uint8(held))
	fmt.Print(tasks[task](arg))
	os.Exit(0)
}

func worker(ctx context.Context, mode, task, arg string) *exec.Cmd {
	return exec.CommandContext(ctx, os.Args[0], workerFlag, mode, task, arg)
}

type outcome struct {
	held   Protections
	result string // The task's error, as text.
	stderr []byte
	state  *os.ProcessState
}

const succeeded = "<nil>"

func run(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	Command(cmd)
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	got := outcome{stderr: stderr.Bytes(), state: cmd.ProcessState}
	if _, err := fmt.Fscanln(&stdout, &got.held); err != nil {
		t.Fatalf("the worker did not start: %v\n%s", err, got.stderr)
	}
	got.result = stdout.String()
	return got
}

func (o outcome) need(t *testing.T, protection Protections) {
	t.Helper()
	if o.held&protection == 0 {
		t.Skipf("%v does not hold here; what holds: %v", protection, o.held)
	}
}

func TestRefusals(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	file := filepath.Join(t.TempDir(), "file")
	for _, test := range []struct {
		task, arg  string
		protection Protections
	}{
		{"read", file, Files},
		{"remove", file, Files},
		{"stat", file, Processes}, // Only seccomp refuses this.
		{"connect", listener.Addr().String(), Network},
		{"start", os.Args[0], Processes},
	} {
		t.Run(test.task, func(t *testing.T) {
			if err := os.WriteFile(file, nil, 0o600); err != nil {
				t.Fatal(err)
			}
			got := run(t, worker(t.Context(), "confined", test.task, test.arg))
			got.need(t, test.protection)
			if !strings.Contains(got.result, "not permitted") && !strings.Contains(got.result, "permission denied") {
				t.Errorf("confined: got %q, want a refusal\n%s", got.result, got.stderr)
			}
			if got := run(t, worker(t.Context(), "free", test.task, test.arg)); got.result != succeeded {
				t.Errorf("not confined: %s", got.result)
			}
		})
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, task := range []string{"grow", "grow by small objects", "leap"} {
		t.Run(task, func(t *testing.T) {
			got := run(t, worker(t.Context(), "confined", task, ""))
			if raceDetector && got.held&Memory != 0 {
				t.Fatal("Memory is reported under the race detector")
			}
			got.need(t, Memory)
			if !OutOfMemory(got.state, got.stderr) {
				t.Errorf("got %v, want a lack of memory\n%.2000s", got.state, got.stderr)
			}
		})
	}
}

func TestOtherCrashes(t *testing.T) {
	for task, want := range map[string]string{"recurse": "fatal error: stack overflow", "panic": "panic: out of memory"} {
		got := run(t, worker(t.Context(), "confined", task, ""))
		if !bytes.Contains(got.stderr, []byte(want)) || OutOfMemory(got.state, got.stderr) {
			t.Errorf("%s: want %q, and no lack of memory\n%.2000s", task, want, got.stderr)
		}
	}
}

func TestCollectorFault(t *testing.T) {
	crashed := run(t, worker(t.Context(), "free", "panic", "")).state
	const fault = "SIGSEGV: segmentation violation\nPC=0x4361dd m=11 sigcode=1 addr=0x0\n\ngoroutine 0 gp=0x1 m=11 mp=0x2 [idle]:\n"
	for frame, want := range map[string]bool{"runtime.(*spanQueue).tryDrain(0x1)": true, "runtime.memmove()": false} {
		if got := OutOfMemory(crashed, []byte(fault+frame)); got != want {
			t.Errorf("%s: got %v", frame, got)
		}
	}
}

func TestRuntimeKeepsWorking(t *testing.T) {
	got := run(t, worker(t.Context(), "confined", "work", ""))
	t.Log("what holds:", got.held)
	if got.result != succeeded {
		t.Errorf("got %q, %v\n%.2000s", got.result, got.state, got.stderr)
	}
}

func TestWorkerDiesWithParent(t *testing.T) {
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = output.Close() }()
	parent := worker(t.Context(), "parent", "wait", "")
	parent.Stdout = input
	if _, err := parent.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	_ = input.Close()
	lines := bufio.NewReader(output)
	if _, err := lines.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait()
	// The pipe ends with the worker, which prints a result only if it lives on.
	if rest, err := io.ReadAll(lines); err != nil || len(rest) > 0 {
		t.Errorf("the worker outlived its parent: %q, %v", rest, err)
	}
}

func TestProtectionsString(t *testing.T) {
	for protections, want := range map[Protections]string{0: "none", Files: "files", Memory | Network | Processes: "memory, network, processes"} {
		if got := protections.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheCollectorAllowsForWhatAProgramStartsWith(t *testing.T) {
	if got := run(t, worker(t.Context(), "large", "headroom", "")); got.result != succeeded {
		t.Errorf("it works without a pause after %s\n%s", got.result, got.stderr)
	}
}
