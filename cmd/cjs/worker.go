package main

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/sandbox"
	"github.com/cjs/cjs/web"
)

const (
	jobModule   = "[job]"   // the worker's: a function that runs a job
	stdioModule = "[stdio]" // the parent's
	stdioChunk  = 1 << 20   // the most bytes in one read or write
)

// A job is all that a worker is told of the command line and its surroundings.
type job struct {
	Script          script
	Env             []string
	Zone            []byte // in the TZif format
	Dir             string
	GlobalFolders   []string
	Conditions      []string
	Bundler         bool
	Network, Colour bool
}

// stdio is the exports of stdioModule.
type stdio struct {
	Stdin  func(most int) ([]byte, error) `json:"stdin"`
	Stdout func([]byte) error             `json:"stdout"`
	Stderr func([]byte) error             `json:"stderr"`
}

// A remoteReader returns nothing at the end of its input.
type remoteReader func(most int) ([]byte, error)

func (read remoteReader) Read(p []byte) (int, error) {
	data, err := read(min(len(p), stdioChunk))
	if err == nil && len(data) == 0 && len(p) > 0 {
		err = io.EOF
	}
	return copy(p, data), err
}

type remoteWriter func([]byte) error

func (write remoteWriter) Write(p []byte) (n int, err error) {
	for chunk := range slices.Chunk(p, stdioChunk) {
		if err := write(chunk); err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}

// setUpWorker makes a runtime that only talks to the parent. The script gets another, once the job says how to make it.
func setUpWorker(fsys afero.Fs) (*cjs.Loader, error) {
	return cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New(), cjs.WithModule(jobModule, func(m *cjs.Module) error {
		streams, err := m.Require(stdioModule)
		if err != nil {
			return err
		}
		// Async leaves this runtime free to serve a write while a read waits.
		run, err := bind.Value(m.Loader(), bind.Async(func(ctx context.Context, streams stdio, j job) (int, error) {
			return j.run(ctx, fsys, streams)
		}))
		if err != nil {
			return err
		}
		bound, err := m.Loader().Call(m.Loader().Context(), run, "bind", goja.Undefined(), streams)
		if err == nil {
			m.SetExports(bound)
		}
		return err
	}))
}

// run prints what the script threw, and returns its exit status.
func (j job) run(ctx context.Context, fsys afero.Fs, streams stdio) (int, error) {
	j.adoptSurroundings()
	rules := treeFlags{conditions: j.Conditions, bundler: j.Bundler}
	registry := cjs.NewRegistry(fsys, append(rules.options(), cjs.WithDir(j.Dir), cjs.WithGlobalFolders(j.GlobalFolders...))...)
	config := node.Config{
		Stdin: remoteReader(streams.Stdin), Stdout: remoteWriter(streams.Stdout), Stderr: remoteWriter(streams.Stderr),
		Env: j.Env, Args: j.Script.Args, Writable: true,
	}
	network := web.Config{Listen: refuseListen}
	if j.Network {
		network.Transport = sandbox.Transport()
	}
	err := runMain(ctx, registry, nil, j.Script.Entry, config, network, j.Script.options()...)
	ended, ok := errors.AsType[*exit](err)
	if !ok || ctx.Err() != nil {
		return 0, err
	}
	if ended.cause != nil {
		screen{config.Stderr, j.Colour}.printFailure(ended.cause)
	}
	return ended.status, nil
}

// adoptSurroundings gives this process the parent's locale and time zone.
func (j job) adoptSurroundings() {
	for _, entry := range j.Env {
		name, value, _ := strings.Cut(entry, "=")
		_ = os.Setenv(name, value) // Windows has entries without a name, which are neither.
	}
	zone, err := time.LoadLocationFromTZData("Local", j.Zone)
	if name, set := os.LookupEnv("TZ"); set && err != nil {
		zone, err = time.LoadLocation(strings.TrimPrefix(name, ":"))
	}
	if err == nil {
		time.Local = zone
	}
}

func refuseListen(string, string) (net.Listener, error) {
	return nil, &cjs.Error{Name: "Error", Code: "ERR_ACCESS_DENIED", Message: "A script cannot listen under --memory, since a sandbox has no sockets"}
}
