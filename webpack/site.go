package webpack

import (
	"net/url"
	"path"
	"strings"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
)

// site maps URLs to the files of one folder.
type site struct {
	dir      string
	base     *url.URL // ends in a slash
	page     *url.URL // what relative URLs start from
	absolute bool     // the host named the origin
}

func newSite(dir, publicPath string) (site, error) {
	if publicPath == "auto" {
		publicPath = ""
	}
	given, err := url.Parse(strings.TrimSuffix(publicPath, "/") + "/")
	if err != nil || given.Opaque != "" || given.RawQuery != "" || given.Fragment != "" {
		return site{}, fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", `The public path %q is not a path such as "/static/", nor the URL of one`, publicPath)
	}
	origin := &url.URL{Scheme: "https", Host: "localhost", Path: "/"}
	s := site{dir: dir, base: origin.ResolveReference(given), page: origin, absolute: given.Host != ""}
	if path.IsAbs(given.Path) {
		s.page = s.base
	}
	return s, nil
}

// location is the page's URL in parts. webpack reads its origin when output.crossOriginLoading is set.
func (s site) location() map[string]string {
	return map[string]string{
		"href": s.page.String(), "origin": s.page.Scheme + "://" + s.page.Host, "protocol": s.page.Scheme + ":",
		"host": s.page.Host, "hostname": s.page.Hostname(), "port": s.page.Port(), "pathname": s.page.EscapedPath(), "search": "", "hash": "",
	}
}

// resolve is what reading an element's src does.
func (s site) resolve(reference string) string {
	if resolved, err := s.page.Parse(strings.ReplaceAll(reference, `\`, "/")); err == nil {
		return resolved.String()
	}
	return reference
}

// locate returns the file at an absolute URL, unless that is on another origin or outside the folder.
func (s site) locate(address string) (Chunk, bool) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != s.base.Scheme || !strings.EqualFold(parsed.Host, s.base.Host) || strings.Contains(parsed.Path, `\`) {
		return Chunk{}, false
	}
	// The path is decoded by now, so an escaped ".." is cleaned away as well.
	name, public := path.Clean("/"+parsed.Path), path.Clean(s.base.Path)
	if !files.Within(name, public) {
		return Chunk{}, false
	}
	link := url.URL{Path: name, RawQuery: parsed.RawQuery}
	if s.absolute {
		link.Scheme, link.Host = parsed.Scheme, parsed.Host
	}
	return Chunk{URL: link.String(), Filename: path.Join(s.dir, name[len(public):])}, true
}
