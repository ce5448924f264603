package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

const (
	engineCJS        = "cjs"
	engineGojaNodejs = "goja_nodejs"

	// childCommand, followed by an engine and an entry point, makes this program run one script.
	childCommand = "run-script"
)

// inChild runs each script in a process of its own, so that a crash or a hang costs one case.
func inChild(engine string, timeout time.Duration) (casetest.Runner, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, script casetest.Script) int {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		child := exec.CommandContext(ctx, self, childCommand, engine, script.Main)
		child.Dir, child.Stdout, child.Stderr = script.Root, script.Stdout, script.Stderr
		for name, value := range script.Env {
			child.Env = append(child.Env, name+"="+value)
		}
		err := child.Run()
		status := child.ProcessState.ExitCode()
		if status < 0 {
			if ctx.Err() != nil {
				err = ctx.Err()
			}
			_, _ = fmt.Fprintln(script.Stderr, "the script did not finish:", err)
		}
		return status
	}, nil
}

// runAsChild runs main in this process's folder and environment, and returns its exit status.
func runAsChild(engine, main string) int {
	if engine == engineGojaNodejs {
		return runWithGojaNodejs(main)
	}
	dir, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	env := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	script := casetest.Script{FS: afero.NewOsFs(), Root: filepath.ToSlash(dir), Main: main, Env: env, Stdout: os.Stdout, Stderr: os.Stderr}
	return asnode.Runner(esm.Support())(context.Background(), script)
}
