package cjs

import (
	"github.com/cjs/cjs/internal/seam"
)

// formatScript is a global script, with no wrapper.
const formatScript seam.Format = "script"

func (h host) RunScript(filename string) (err error) {
	found := &resolution{request: filename, filename: filename, invented: true}
	if err := h.allow(found, h.root); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			h.distrust(filename)
		}
	}()
	h.root.dependOn(found)
	content, err := h.readAdmitted(filename)
	if err != nil {
		return err
	}
	compiled, err := h.compile(seam.Source{Filename: filename, Text: content.text, Format: formatScript}, true)
	if err != nil {
		return err
	}
	if compiled.Program.LastMatch && h.platform != nil {
		h.platform.TrackMatches()
	}
	return compiled.Program.Run(h.vm)
}
