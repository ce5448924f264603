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
	base     *url.URL // ends in a slash, and is also the page's own URL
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
	return site{dir: dir, base: origin.ResolveReference(given), absolute: given.Host != ""}, nil
}

// resolve is what reading an element's src does.
func (s site) resolve(reference string) string {
	if resolved, err := s.base.Parse(strings.ReplaceAll(reference, `\`, "/")); err == nil {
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
