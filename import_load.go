package cjs

import (
	"cmp"
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/programs"
	"github.com/cjs/cjs/internal/seam"
)

func (e *esModules) LoadImport(target seam.Target, request seam.Request) (_ *seam.Loaded, err error) {
	l := e.l
	if err := l.Context().Err(); err != nil {
		return nil, err
	}
	loaded := &seam.Loaded{Source: seam.Source{Filename: cmp.Or(target.Filename, target.URL), Format: target.Format}}
	if l.api.HasHooks() {
		loaded.Text, loaded.Format, err = l.api.ReadImport(target, request, func(url string, declared seam.Format, attributes map[string]string) (string, seam.Format, error) {
			if err := checkAttributeNames(attributes); err != nil {
				return "", "", err
			}
			text, format, err := e.readHooked(url, target, declared)
			if err == nil {
				err = l.checkAttributes(url, format, attributes)
			}
			return text, format, err
		})
	} else {
		if err = checkAttributeNames(request.Attributes); err == nil && target.Format != seam.Builtin {
			loaded.Text, loaded.Format, err = e.read(target.URL, target.Filename, target.Format)
		}
		if err == nil {
			err = l.checkAttributes(target.URL, loaded.Format, request.Attributes)
		}
	}
	if err == nil {
		err = e.classify(loaded)
	}
	if err != nil {
		l.forgetFailed(target.Filename)
		return nil, err
	}
	return loaded, nil
}

func unsupportedAttribute(name, value string) error {
	return fault.New(fault.TypeError, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", `Import attribute "%s" with value "%s" is not supported`, name, value)
}

// checkAttributeNames is the part that needs no format, and so comes before reading.
func checkAttributeNames(attributes map[string]string) error {
	for name, value := range attributes {
		if name != "type" {
			return unsupportedAttribute(name, value)
		}
	}
	return nil
}

func (l *Loader) checkAttributes(url string, format seam.Format, attributes map[string]string) error {
	if value, ok := attributes["type"]; ok && value != "json" {
		return unsupportedAttribute("type", value)
	}
	switch isJSON := format == seam.JSON; {
	case isJSON && len(attributes) == 0 && !l.resolver.bundler():
		return fault.New(fault.TypeError, "ERR_IMPORT_ATTRIBUTE_MISSING", `Module "%s" needs an import attribute of "type: json"`, url)
	case !isJSON && len(attributes) > 0:
		return fault.New(fault.TypeError, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "%s" is not of type "json"`, url)
	}
	return nil
}

// readHooked is the last load hook. Hooks expect it to say which kind of module a source is.
func (e *esModules) readHooked(url string, resolved seam.Target, declared seam.Format) (string, seam.Format, error) {
	if resolved.Format == seam.Builtin && url == resolved.URL {
		return "", seam.Builtin, nil
	}
	l := e.l
	filename, _, _ := fileurl.ToPath(url)
	if filename != resolved.Filename {
		if err := l.allow(nil, l.api.Chosen(url, l.api.FilenameOf(url))); err != nil {
			return "", "", err
		}
	}
	text, declared, err := e.read(url, filename, declared)
	if err == nil && declared == "" {
		declared = seam.CommonJS
		if compiled, err := l.compile(seam.Source{Filename: filename, Text: text}, true); err == nil && compiled.Module != nil {
			declared = seam.ESModule
		}
	}
	return text, declared, err
}

func (e *esModules) read(url, filename string, declared seam.Format) (_ string, _ seam.Format, err error) {
	l := e.l
	switch scheme := fileurl.Scheme(url); {
	case scheme == "data":
		return readDataURL(url)
	case filename == "":
		return "", "", fault.New(fault.Error, "ERR_UNSUPPORTED_ESM_URL_SCHEME",
			"Only URLs with a scheme in: file, data, and node are supported. Received protocol '%s:'", scheme)
	case declared == "":
		if declared, err = l.importFormat(filename); err != nil || declared == seam.Custom {
			return "", declared, err
		}
	}
	// A file that require has read is not read again, but one that import asks for twice is.
	rec := l.files.record(filename)
	if rec.source == nil || rec.imported {
		l.files.loads++
		rec.order = l.files.loads
		if _, err := l.readAdmitted(filename); err != nil {
			return "", "", err
		}
	}
	if rec.imported = true; declared == seam.Wasm {
		return rec.source.Raw, declared, nil
	}
	return rec.source.Text, declared, nil
}

// importFormat refuses an unknown extension, which require would take for JavaScript.
func (l *Loader) importFormat(filename string) (seam.Format, error) {
	known, handler := l.registry.fileTypes.typeOf(filename), l.registry.fileTypes.handlerOf(filename)
	switch extension := path.Ext(filename); {
	case known != nil && !known.isCode():
		return known.format, nil
	case extension != ".js" && handler.byHost && handler.extension != ".js":
		return seam.Custom, nil
	case known != nil:
		return l.formatOf(filename)
	case extension == ".wasm":
		return seam.Wasm, nil
	default:
		failure := fault.New(fault.TypeError, "ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "%s" for %s`, extension, filename)
		if extension == ".tsx" || extension == ".jsx" {
			failure = failure.Hinting("JSX needs esm.WithBundlerRules().")
		}
		return "", failure
	}
}

func readDataURL(url string) (string, seam.Format, error) {
	switch media, content, err := fileurl.DecodeData(url); {
	case err != nil:
		return "", "", err
	case media == "text/javascript", media == "application/javascript":
		return string(files.Text(content)), seam.ESModule, nil
	case media == "application/json":
		return string(files.Text(content)), seam.JSON, nil
	case media == "application/wasm":
		return string(content), seam.Wasm, nil
	default:
		return "", "", fault.New(fault.RangeError, "ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for URL %.80s", media, url)
	}
}

// classify compiles an ES module, and finds the names that a CommonJS module offers.
func (e *esModules) classify(loaded *seam.Loaded) error {
	switch plain, _ := loaded.Format.Untyped(); plain {
	case seam.Builtin, seam.JSON, seam.Custom, seam.Wasm:
		return nil
	case "", seam.ESModule:
		compiled, err := e.l.compile(loaded.Source, false)
		if err != nil || compiled.Module != nil {
			loaded.Unit = compiled
			return err
		}
	case seam.CommonJS:
	default:
		return fault.New(fault.RangeError, "ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for %s", loaded.Format, loaded.Filename)
	}
	return e.addExportNames(loaded, loaded.Source, false, map[string]bool{})
}

func (e *esModules) addExportNames(loaded *seam.Loaded, from seam.Source, trusted bool, seen map[string]bool) error {
	l := e.l
	from.Format, seen[from.Filename] = programs.ExportNames, true
	scanned, err := l.compile(from, trusted)
	if err != nil {
		return err
	}
	loaded.Names = append(loaded.Names, scanned.Names...)
	for _, request := range scanned.Reexports {
		if l.isBuiltin(request) || request == "" || !path.IsAbs(from.Filename) {
			continue
		}
		// What fails here fails again, with a better stack, when the module runs.
		parent := l.api.StandIn(from.Filename)
		found, err := l.resolver.resolve(l.Context(), fscache.Request{Dir: parent.Dir(), Specifier: request})
		if err == nil && !seen[found.Filename] && l.registry.fileTypes.handlerOf(found.Filename).isCode() && l.allow(parent, found) == nil {
			var content *fscache.Source
			if content, err = l.resolver.cache.Source(l.Context(), found.Filename); err == nil {
				err = e.addExportNames(loaded, seam.Source{Filename: found.Filename, Text: content.Text}, true, seen)
			}
		}
		if isFatal(err) {
			return err
		}
	}
	return nil
}

func (e *esModules) Exports(target seam.Target, loaded *seam.Loaded) (goja.Value, error) {
	l := e.l
	if loaded.Format == seam.Builtin {
		name, ok := l.builtinName(l.api.FilenameOf(target.URL))
		if !ok {
			return nil, fault.New(fault.Error, "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", target.URL)
		}
		return l.loadBuiltin(name)
	}
	// JSON with a query is a copy of its own, while CommonJS has one instance whatever the URL.
	if loaded.Format == seam.JSON && target.URL != fileurl.FromPath(target.Filename) {
		return l.parseJSON(loaded.Source)
	}
	if cached := l.api.Cached(loaded.Filename); cached != nil {
		return cached.Exports(), nil
	}
	load := &load{imported: true, found: &fscache.Resolution{Filename: loaded.Filename}}
	if loaded.Format != seam.Custom {
		load.supplied = loaded
	}
	return l.module(nil, nil).loadChild(load)
}
