package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func TestPages(t *testing.T) {
	site, err := newSite()
	if errors.Is(err, errNotBuilt) {
		t.Skip(err)
	}
	get := func(path string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		return response
	}
	for path, title := range map[string]string{"/": "Home", "/about": "About"} {
		page := get(path).Body.String()
		preloads := regexp.MustCompile(`rel="preload" as="script" href="(.*)"`).FindAllStringSubmatch(page, -1)
		if len(preloads) != 1 || !strings.Contains(page, "<h1>"+title) || !strings.Contains(get(preloads[0][1]).Body.String(), "<h1>"+title) {
			t.Errorf("%s does not preload just its own chunk:\n%s", path, page)
		}
	}
	if status := get("/absent").Code; status != http.StatusNotFound {
		t.Errorf("got status %d", status)
	}
}
