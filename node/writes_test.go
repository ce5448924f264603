package node_test

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

// unsoundFs has one fault in renaming or in the files that it opens for writing, and counts open files.
type unsoundFs struct {
	afero.Fs
	fault string
	open  atomic.Int64
}

type unsoundFile struct {
	afero.File
	fs    *unsoundFs
	fault string
}

func (u *unsoundFs) wrap(file afero.File, err error, fault string) (afero.File, error) {
	if err != nil {
		return nil, err
	}
	u.open.Add(1)
	return unsoundFile{file, u, fault}, nil
}

func (u *unsoundFs) Open(name string) (afero.File, error) {
	file, err := u.Fs.Open(name)
	return u.wrap(file, err, "")
}

func (u *unsoundFs) OpenFile(name string, flag int, mode os.FileMode) (afero.File, error) {
	file, err := u.Fs.OpenFile(name, flag, mode)
	if name == "/main.js" {
		return file, err
	}
	return u.wrap(file, err, u.fault)
}

func (u *unsoundFs) Rename(string, string) error { return syscall.EXDEV }

func (f unsoundFile) Write(data []byte) (int, error) {
	switch f.fault {
	case "short":
		data = data[:min(1, len(data))]
	case "stuck":
		return 0, nil
	case "write":
		return 0, syscall.EIO
	}
	return f.File.Write(data)
}

func (f unsoundFile) failing(call string) error {
	if f.fault == call {
		return syscall.EIO
	}
	return nil
}

func (f unsoundFile) Sync() error { return f.failing("sync") }

func (f unsoundFile) Close() error {
	f.fs.open.Add(-1)
	return errors.Join(f.File.Close(), f.failing("close"))
}

func TestWritesAreMadeOrReported(t *testing.T) {
	fsys := &unsoundFs{Fs: afero.NewMemMapFs()}
	registry := cjs.NewRegistry(fsys) // one for all, so that the core modules are compiled once
	endings := map[string]func(*node.Process, *strings.Builder) bool{
		"run": func(p *node.Process, _ *strings.Builder) bool {
			_, err := p.Run(t.Context(), "./main")
			return err != nil
		},
		"exit": func(p *node.Process, _ *strings.Builder) bool {
			_, err := p.Run(t.Context(), "./main")
			return err != nil
		},
		"shutdown": func(p *node.Process, _ *strings.Builder) bool { return p.Shutdown(t.Context()) != nil },
		"close":    func(p *node.Process, stderr *strings.Builder) bool { p.Close(); return stderr.Len() > 0 },
	}
	for _, source := range []string{
		`fs.writeFile('out', 'new', { flush: true }, check)`,
		`fs.promises.appendFile('out', 'new', { flush: true })`,
		`const fd = fs.openSync('out', 'w'); fs.write(fd, 'new', check); fs.fsync(fd, check)`,
		`const s = fs.createWriteStream('out', { flush: true }); s.write('n'); s.end('ew')`,
		`const s = fs.createWriteStream('', { fd: fs.openSync('out', 'w'), flush: true }); s.write('n'); s.end('ew')`,
	} {
		for name, end := range endings {
			for _, fault := range []string{"", "short", "stuck", "write", "sync", "close"} {
				fsys.fault = fault
				if err := fsys.RemoveAll("/out"); err != nil {
					t.Fatal(err)
				}
				main := "const fs = require('fs'), check = (e) => { if (e) throw e };" + source
				if name == "exit" {
					main += "; process.exit()"
				}
				var stderr strings.Builder
				loader, process := writingProcess(t, registry, fsys, main, &stderr)
				if name == "shutdown" || name == "close" {
					if _, err := loader.Require(t.Context(), "./main"); err != nil {
						t.Fatal(err)
					}
				}
				told := end(process, &stderr)
				sound := fault == "" || fault == "short" && !told
				if got, _ := afero.ReadFile(fsys.Fs, "/out"); told == sound || sound && string(got) != "new" {
					t.Errorf("%s, %s, fault %q: the file has %q; reported: %v", source, name, fault, got, told)
				}
			}
		}
	}
}

func writingProcess(t *testing.T, registry *cjs.Registry, fsys afero.Fs, source string, stderr *strings.Builder) (*cjs.Loader, *node.Process) {
	t.Helper()
	if err := afero.WriteFile(fsys, "/main.js", []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	registry.Invalidate("/main.js")
	loader, err := registry.Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{Writable: true, Stderr: stderr})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return loader, process
}

func TestExitWritesWhatAnOpenStreamHolds(t *testing.T) {
	fsys := afero.NewMemMapFs()
	_, process := writingProcess(t, cjs.NewRegistry(fsys), fsys, `const s = require('fs').createWriteStream('out', { start: 0 });
		s.write('a', () => setImmediate(() => { s.write('b'); s.write('c'); process.exit() }))`, &strings.Builder{})
	_, err := process.Run(t.Context(), "./main")
	if got, _ := afero.ReadFile(fsys, "/out"); string(got) != "abc" || err != nil {
		t.Errorf("got %q and %v, want abc", got, err)
	}
}

func TestFailedRenameKeepsItsTarget(t *testing.T) {
	got, _ := fsEvaluate(t, &unsoundFs{Fs: afero.NewMemMapFs()}, node.Config{Writable: true}, `
		fs.mkdirSync('a'); fs.mkdirSync('b', 0o700);
		module.exports = [failure(() => fs.renameSync('a', 'b')).code, fs.statSync('b').mode.toString(8)]`)
	if got != "EXDEV,40700" {
		t.Errorf("got %s, want EXDEV,40700", got)
	}
}

func TestDroppedHandlesAreClosed(t *testing.T) {
	fsys := &unsoundFs{Fs: afero.NewMemMapFs()}
	_, process := fsEvaluate(t, fsys, node.Config{Writable: true}, `(async () => {
		globalThis.kept = await fs.promises.open('main.js');
		for (let i = 0; i < 300; i++) await fs.promises.open('out', 'w');
		for (let i = 0; i < 50; i++) { await fs.promises.open('main.js'); fs.createReadStream('main.js'); }
	})()`)
	if err := process.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	const most = 60 // the written ones since the last collection wait for the next
	for tries := 0; fsys.open.Load() > most && tries < 200; tries++ {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	if open := fsys.open.Load(); open < 1 || open > most {
		t.Errorf("%d files are open, want 1 to %d", open, most)
	}
}

func TestHugeSizesLeaveTheHostAlive(t *testing.T) {
	var stdout strings.Builder
	_, process := fsEvaluate(t, afero.NewMemMapFs(), node.Config{Writable: true, Stdout: &stdout}, `
		const fd = fs.openSync('out', 'w');
		console.log(failure(() => fs.ftruncateSync(fd, 2 ** 40)).code, failure(() => fs.writeSync(fd, 'x', 2 ** 40)).code);
		fs.writeSync(fd, 'new');
		fs.createReadStream('out', { highWaterMark: 2 ** 40, encoding: 'utf8' }).on('data', console.log)`)
	if err := process.Wait(t.Context()); err != nil || stdout.String() != "EFBIG EFBIG\nnew\n" {
		t.Errorf("got %q and %v", &stdout, err)
	}
}
