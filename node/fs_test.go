package node_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

func fsEvaluate(t *testing.T, fsys afero.Fs, config node.Config, source string) (string, *node.Process) {
	t.Helper()
	prelude := "const fs = require('fs'); const failure = (f) => { try { f() } catch (e) { return e } };"
	if err := afero.WriteFile(fsys, "/main.js", []byte(prelude+source), 0o644); err != nil {
		t.Fatal(err)
	}
	loader, err := cjs.NewRegistry(fsys).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	exports, err := loader.Require(t.Context(), "./main")
	if err != nil {
		t.Fatal(err)
	}
	return exports.String(), process
}

func TestFSIsReadOnlyByDefault(t *testing.T) {
	for _, call := range []string{
		"writeFileSync('x', '')", "appendFileSync('main.js', 'x')", "openSync('main.js', 'r+')", "openSync('main.js', fs.constants.O_TRUNC)",
		"truncateSync('main.js')", "mkdirSync('a/b', { recursive: true })", "mkdtempSync('t')", "rmSync('main.js')", "rmdirSync('/')",
		"renameSync('main.js', 'x')", "copyFileSync('main.js', 'x')", "cpSync('main.js', 'x')", "symlinkSync('main.js', 'x')",
		"linkSync('main.js', 'x')", "chmodSync('main.js', 0)", "fchmodSync(fs.openSync('main.js'), 0)", "chownSync('main.js', 1, 1)",
		"utimesSync('main.js', 1, 1)", "accessSync('main.js', fs.constants.W_OK)",
	} {
		if got, _ := fsEvaluate(t, afero.NewMemMapFs(), node.Config{}, "module.exports = failure(() => fs."+call+")?.code"); got != "EROFS" {
			t.Errorf("%s: got %s, want EROFS", call, got)
		}
	}
}

func TestFSWritesInvalidateTheRegistry(t *testing.T) {
	got, _ := fsEvaluate(t, afero.NewMemMapFs(), node.Config{Writable: true}, `
		fs.mkdirSync('a');
		fs.writeFileSync('a/index.js', 'module.exports = 1');
		const before = require('./a');
		delete require.cache['/a/index.js'];
		fs.writeSync(fs.openSync('a.js', 'w'), 'module.exports = 2');
		module.exports = [before, require('./a')];`)
	if got != "1,2" {
		t.Errorf("got %s, want 1,2", got)
	}
}

func TestFSShowsNoHostPath(t *testing.T) {
	base := t.TempDir()
	if err := os.Symlink(filepath.Join(base, "main.js"), filepath.Join(base, "link")); err != nil {
		t.Skip(err)
	}
	got, _ := fsEvaluate(t, afero.NewBasePathFs(afero.NewOsFs(), base), node.Config{},
		`module.exports = [fs.readlinkSync('link'), fs.realpathSync('link'), failure(() => fs.statSync('none')).message]`)
	if want := "/main.js,/main.js,ENOENT: no such file or directory, stat 'none'"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFSStandardDescriptorsAreTheConfigs(t *testing.T) {
	var stdout, stderr strings.Builder
	fsEvaluate(t, afero.NewMemMapFs(), node.Config{Stdin: strings.NewReader("in"), Stdout: &stdout, Stderr: &stderr},
		`fs.writeSync(1, fs.readFileSync(0, 'utf8')); fs.writeFileSync(2, failure(() => fs.fstatSync(3)).code)`)
	if stdout.String() != "in" || stderr.String() != "EBADF" {
		t.Errorf("got %q and %q, want in and EBADF", &stdout, &stderr)
	}
}

// fsSpy keeps the last file opened, and passes off /pipe as a FIFO.
type fsSpy struct {
	afero.Fs
	last afero.File
}

type fsPipeInfo struct{ os.FileInfo }

func (fsPipeInfo) Mode() os.FileMode { return os.ModeNamedPipe | 0o644 }

func (s *fsSpy) Open(name string) (file afero.File, err error) {
	s.last, err = s.Fs.Open(name)
	return s.last, err
}

func (s *fsSpy) Stat(name string) (os.FileInfo, error) {
	if name == "/pipe" {
		info, err := s.Fs.Stat("/main.js")
		return fsPipeInfo{info}, err
	}
	return s.Fs.Stat(name)
}

func TestFSRefusesAFIFO(t *testing.T) {
	got, _ := fsEvaluate(t, &fsSpy{Fs: afero.NewMemMapFs()}, node.Config{}, `module.exports = failure(() => fs.readFileSync('pipe')).code`)
	if got != "EACCES" {
		t.Errorf("got %s, want EACCES", got)
	}
}

func TestFSCloseClosesDescriptors(t *testing.T) {
	spy := &fsSpy{Fs: afero.NewMemMapFs()}
	_, process := fsEvaluate(t, spy, node.Config{}, `fs.openSync('main.js')`)
	if _, err := spy.last.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	process.Close()
	if _, err := spy.last.Read(make([]byte, 1)); err == nil {
		t.Error("the file is still open")
	}
}
