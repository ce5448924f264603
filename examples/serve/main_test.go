package main

import (
	"bufio"
	"errors"
	"io"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/cjs/cjs/web"
)

func TestSite(t *testing.T) {
	counted := make(chan struct{})
	runtimes, err := newPool(func(string) int { <-counted; return 7 })
	if errors.Is(err, errNotInstalled) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	server, finishCounting := httptest.NewServer(web.Handler(runtimes, "./server.js")), sync.OnceFunc(func() { close(counted) })
	t.Cleanup(func() { finishCounting(); runtimes.Close(); server.Close() })
	get := func(path string) *bufio.Reader {
		response, err := server.Client().Get(server.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = response.Body.Close() })
		return bufio.NewReader(response.Body)
	}

	page := get("/?item=%3Cb%3E")
	for shell := ""; !strings.Contains(shell, "<h1>&lt;b&gt;</h1>"); {
		tag, err := page.ReadString('>')
		if shell += tag; err != nil {
			t.Fatalf("got %q and %v, want the heading before the stock is known", shell, err)
		}
	}
	finishCounting()
	if rest, err := io.ReadAll(page); !strings.Contains(string(rest), "<p>7 in stock</p>") || err != nil {
		t.Errorf("got %q and %v, want the stock", rest, err)
	}
	if answer, err := io.ReadAll(get("/api/stock/tea")); string(answer) != `{"stock":7}` || err != nil {
		t.Errorf("got %q and %v from the API", answer, err)
	}
}
