package cjs

import (
	"path"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

func (h host) FindFile(name string) (filename string, err error) {
	found, err := h.registry.resolve(h.Context(), h.facts, question{dir: "/", request: fileurl.FromPath(name), importing: true})
	if h.root.dependOn(found); err == nil {
		err = h.allow(&resolution{request: name, filename: found.filename}, h.root)
	}
	if err != nil {
		return "", err
	}
	return found.filename, nil
}

func (h host) ReadScript(filename string) (run func() error, err error) {
	content, err := h.readAdmitted(filename)
	if err != nil {
		return nil, err
	}
	return func() error { return h.runScript(filename, content) }, nil
}

func (h host) runScript(filename string, content *source) (err error) {
	defer func() {
		if err != nil {
			h.distrust(filename)
		}
	}()
	compiled, err := h.compile(seam.Source{Filename: filename, Text: content.text, Format: seam.GlobalScript}, true)
	if failure, ok := causeOf[*fault.Fault](err); ok && failure.Class == fault.SyntaxError && h.registry.engine == nil {
		return failure.Hinting("A bundle runs as it was built. If this is syntax that goja lacks, such as an async generator, have the build lower it. Or: " + esmHint)
	}
	if err == nil && compiled.Lowered {
		err = h.needLinker().DefineHelpers()
	}
	if err != nil {
		return err
	}
	return compiled.Program.Run(h.vm)
}

func (h host) RunText(text string, edit func(*syntax.Tree)) error {
	const name = "[eval]"
	source := seam.Source{Filename: path.Join(h.dir, name), Text: text}
	compiled, err := h.registry.buildObserved(source, edit)
	if err != nil {
		return err
	}
	if h.platform != nil {
		h.platform.Starting("")
	}
	m := h.newModule(source.Filename, nil, false)
	m.id, m.record.source = name, newSource(text)
	if compiled.Module != nil {
		h.main = m // so that it may await
	}
	if err = m.place(source.Filename, h.dir); err == nil {
		_, err = m.start(source, compiled)
	}
	return err
}
