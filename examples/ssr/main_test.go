package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestPage(t *testing.T) {
	site, err := newSite()
	if errors.Is(err, errNotInstalled) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer site.runtimes.Close()
	for query, want := range map[string]string{"/": "<h1>Hello, world!</h1>", "/?name=<b>": "<h1>Hello, &lt;b&gt;!</h1>"} {
		response := httptest.NewRecorder()
		site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, query, nil))
		if body := response.Body.String(); !strings.HasPrefix(body, "<!DOCTYPE html>") || !strings.Contains(body, want) {
			t.Errorf("%s: got %d %q, want %q in it", query, response.Code, body, want)
		}
	}
	if stats := site.runtimes.Stats(); stats.Prepared != 1 {
		t.Errorf("the runtime was not used again: %+v", stats)
	}
}
