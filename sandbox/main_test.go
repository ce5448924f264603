package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/sandbox"
)

func TestMain(m *testing.M) {
	fmt.Print(preamble())
	switch os.Getenv("ACT") {
	case "forget Main":
		_, err := sandbox.Start(context.Background(), sandbox.Config{})
		fmt.Print(err)
		return
	case "abandon a worker":
		sandbox.Main(setUp)
		abandonWorker()
	}
	sandbox.Main(setUp)
	os.Exit(m.Run())
}

// preamble has every worker print before Main, as an init function might.
func preamble() string {
	if os.Getenv("CJS_SANDBOX_WORKER") != "" {
		return "starting\nup"
	}
	return ""
}

// setUp also gives scripts the module "worker", which tells of their process.
func setUp(fsys afero.Fs) (*cjs.Loader, error) {
	if text, err := afero.ReadFile(fsys, "/broken"); err == nil {
		return nil, errors.New(string(text))
	}
	loader, err := cjs.NewRegistry(fsys, cjs.WithModule("worker", bind.Module(map[string]any{
		"pid":     os.Getpid,
		"environ": os.Environ,
		"exit":    os.Exit,
		"start": func() error {
			_, err := sandbox.Start(context.Background(), sandbox.Config{})
			return err
		},
		"get": func(url string) (string, error) {
			response, err := (&http.Client{Transport: sandbox.Transport()}).Get(url)
			if err != nil {
				return "", err
			}
			body, err := io.ReadAll(response.Body)
			return string(body), errors.Join(err, response.Body.Close())
		},
	}))).Enable(goja.New())
	if err != nil {
		return nil, err
	}
	_, err = node.Enable(loader, node.Config{Stdout: os.Stdout, Stderr: os.Stderr, Writable: true})
	return loader, err
}

func files(name, text string) afero.Fs {
	fsys := afero.NewMemMapFs()
	if err := afero.WriteFile(fsys, name, []byte(text), 0o644); err != nil {
		panic(err)
	}
	return fsys
}

func evaluator() afero.Fs {
	return files("/eval.js", `module.exports = (code) => Function('require', code)(require)`)
}

func start(t *testing.T, config sandbox.Config) *sandbox.Sandbox {
	t.Helper()
	if config.Fs == nil {
		config.Fs = evaluator()
	}
	box, err := sandbox.Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(box.Close)
	return box
}

// run runs a function's body in a worker.
func run[T any](ctx context.Context, box *sandbox.Sandbox, body string) (T, error) {
	return sandbox.Call[T](ctx, box, "/eval.js", "", body)
}

func pid(t *testing.T, box *sandbox.Sandbox) int {
	t.Helper()
	id, err := run[int](t.Context(), box, `return require('worker').pid()`)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

// abandonWorker prints the id of a worker, and exits while that is in an endless loop.
func abandonWorker() {
	box, err := sandbox.Start(context.Background(), sandbox.Config{Fs: evaluator(), Modules: map[string]map[string]any{
		"host": {"leave": bind.Async(func(pid int) { fmt.Print(pid); os.Exit(0) })},
	}})
	if err == nil {
		_, err = run[any](context.Background(), box, `require('host').leave(require('worker').pid()); for (;;);`)
	}
	panic(err)
}
