package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/sandbox"
	"github.com/cjs/cjs/web"
)

// byteSize is the value of --memory. Its zero stands for no flag.
type byteSize struct {
	bytes int64
	text  string
}

func (s *byteSize) String() string { return s.text }
func (*byteSize) Type() string     { return "size" }

func (s *byteSize) Set(text string) error {
	const least = 16e6 // also catches a number without its unit
	bytes, err := humanize.ParseBytes(text)
	switch {
	case err != nil || bytes > math.MaxInt64:
		return errors.New("want a size such as 256MB or 1GiB")
	case bytes < least:
		return fmt.Errorf("want at least %s", humanize.Bytes(least))
	}
	*s = byteSize{int64(bytes), text}
	return nil
}

// runInSandbox is runMain in a worker, whose side is in worker.go.
func (f *runFlags) runInSandbox(ctx context.Context, command *cobra.Command, t *tree, script script, network web.Config) error {
	box, err := sandbox.Start(ctx, sandbox.Config{
		Fs: t.fs, Memory: f.memory.bytes, Workers: 1, Transport: network.Transport,
		Modules: map[string]map[string]any{stdioModule: serveStdio(command)},
	})
	if err != nil {
		return err
	}
	defer box.Close()
	work := job{
		Script: script, Env: os.Environ(), Zone: zoneRules(), Dir: t.dir, Conditions: f.conditions, Bundler: f.bundler,
		Network: network.Transport != nil, Colour: newScreen(command.ErrOrStderr()).colour,
	}
	if t.isHost() {
		for _, folder := range globalFolders() {
			work.GlobalFolders = append(work.GlobalFolders, t.path(folder))
		}
	}
	status, err := sandbox.Call[int](ctx, box, jobModule, "", work)
	switch {
	case errors.Is(err, sandbox.ErrMemory):
		return fmt.Errorf("the script ran out of memory (--memory %s)", f.memory.text)
	case err != nil:
		return err
	}
	return &exit{status: status}
}

// serveStdio takes the place of sandbox.Config's streams, which have no input, a limit, and no order between them.
func serveStdio(command *cobra.Command) map[string]any {
	writeTo := func(w io.Writer) func([]byte) error {
		return func(data []byte) error {
			_, err := w.Write(data)
			return err
		}
	}
	read := func(most uint32) ([]byte, error) {
		data := make([]byte, min(most, stdioChunk))
		n, err := command.InOrStdin().Read(data)
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return data[:n], err
	}
	return map[string]any{"stdin": bind.Async(read), "stdout": writeTo(command.OutOrStdout()), "stderr": writeTo(command.ErrOrStderr())}
}

// zoneRules reads the file that Go takes the local zone from, unless TZ gives a name. A worker can open none.
func zoneRules() []byte {
	file := "/etc/localtime"
	if name, set := os.LookupEnv("TZ"); set {
		if file = strings.TrimPrefix(name, ":"); !strings.HasPrefix(file, "/") {
			return nil
		}
	}
	rules, _ := os.ReadFile(file) // Go does without it too.
	return rules
}
