package cjs

import (
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// Locate and Inspect are the halves of a load that run nothing, for tools.

func (h host) Locate(request, from string, importing bool) (seam.Target, error) {
	parent := &Module{loader: h.Loader, filename: from, dir: dirOf(from)}
	var found *resolution
	var err error
	if importing {
		found, err = h.resolveImport(request, parent, nil)
	} else if err = checkRequest(request); err == nil {
		found, err = h.callResolveFilename(request, parent, resolveOptions{loading: true})
	}
	if err != nil {
		return seam.Target{}, publish(err)
	}
	return h.importTarget(found), nil
}

func (h host) Format(target seam.Target, imported *seam.Request) (format seam.Format, err error) {
	switch extension := h.registry.extensionOf(target.Filename); {
	case imported != nil:
		if format, err = h.importFormat(target.Filename); err == nil {
			err = h.checkAttributes(target.URL, format, imported.Attributes)
		}
	case extension == ".json":
		format = seam.JSON
	case extension == ".node", h.registry.isHostType(target.Filename):
		format = seam.Custom
	default:
		format, err = h.formatOf(target.Filename)
	}
	if err != nil {
		return "", publish(err)
	}
	return format, nil
}

func (h host) Inspect(filename string, format seam.Format, observe func(*syntax.Tree)) (seam.Source, *seam.Unit, error) {
	source := seam.Source{Filename: filename, Format: format}
	content, err := h.registry.read(filename)
	if err != nil {
		return source, nil, publish(err)
	}
	source.Text = content.text
	compiled, err := h.registry.buildObserved(source, observe)
	if err != nil {
		return source, nil, publish(err)
	}
	return source, compiled, nil
}
