package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	const want = `first: db is at 192.0.2.1
first: there is no service "mail"
second: cache is at 192.0.2.2
`
	var out strings.Builder
	if err := run(t.Context(), &out, findService); err != nil {
		t.Fatal(err)
	}
	if out.String() != want {
		t.Errorf("printed\n%s\nwant\n%s", &out, want)
	}
}

func TestCloseEndsALookup(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := false
	err := run(ctx, io.Discard, func(open context.Context, _ string) (string, error) {
		cancel()
		<-open.Done()
		ended = true
		return "", open.Err()
	})
	if !errors.Is(err, context.Canceled) || !ended {
		t.Errorf("run gave %v, and the lookup has ended: %v", err, ended)
	}
}
