package cjs

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/seam"
)

func (i importer) LoadImport(target seam.Target, request seam.Request) (_ *seam.Loaded, err error) {
	if err := i.Context().Err(); err != nil {
		return nil, err
	}
	loaded := &seam.Loaded{Source: seam.Source{Filename: cmp.Or(target.Filename, target.URL), Format: target.Format}}
	if i.hasHooks() && target.Format != seam.Builtin {
		context := i.mirror.newHookContext(i.registry.importConditions, i.attributesValue(request))
		loaded.Text, loaded.Format, err = i.mirror.runLoadHooks(target.URL, target.Format, context, func(url string) (string, seam.Format, error) {
			text, format, err := i.readHookedImport(url, target, seam.Format(stringOr(context.Get("format"), "")))
			if err == nil {
				err = i.checkAttributes(url, format, i.attributesIn(context))
			}
			return text, format, err
		})
	} else {
		if target.Format != seam.Builtin {
			loaded.Text, loaded.Format, err = i.readImport(target.URL, target.Filename, target.Format)
		}
		if err == nil {
			err = i.checkAttributes(target.URL, loaded.Format, request.Attributes)
		}
	}
	if err == nil {
		err = i.classify(loaded)
	}
	if err != nil {
		i.distrust(target.Filename)
		return nil, err
	}
	return loaded, nil
}

func (l *Loader) checkAttributes(url string, format seam.Format, attributes map[string]string) error {
	for name, value := range attributes {
		if name != "type" || value != "json" {
			return fault.New(fault.TypeError, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", `Import attribute "%s" with value "%s" is not supported`, name, value)
		}
	}
	switch isJSON := format == seam.JSON; {
	case isJSON && len(attributes) == 0 && !l.registry.bundler():
		return fault.New(fault.TypeError, "ERR_IMPORT_ATTRIBUTE_MISSING", `Module "%s" needs an import attribute of "type: json"`, url)
	case !isJSON && len(attributes) > 0:
		return fault.New(fault.TypeError, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "%s" is not of type "json"`, url)
	}
	return nil
}

// readHookedImport is the last load hook. Hooks expect it to say which kind of module a source is.
func (l *Loader) readHookedImport(url string, resolved seam.Target, declared seam.Format) (string, seam.Format, error) {
	filename, _, _ := fileurl.ToPath(url)
	if filename != resolved.Filename {
		if err := l.allow(l.invent(url, l.filenameOf(url)), nil); err != nil {
			return "", "", err
		}
	}
	text, declared, err := l.readImport(url, filename, declared)
	if err == nil && declared == "" {
		declared = seam.CommonJS
		if compiled, err := l.compile(seam.Source{Filename: filename, Text: text}, true); err == nil && compiled.Module != nil {
			declared = seam.ESModule
		}
	}
	return text, declared, err
}

func (l *Loader) readImport(url, filename string, declared seam.Format) (_ string, _ seam.Format, err error) {
	switch scheme := fileurl.Scheme(url); {
	case scheme == "data":
		return decodeDataURL(url)
	case filename == "":
		return "", "", fault.New(fault.Error, "ERR_UNSUPPORTED_ESM_URL_SCHEME",
			"Only URLs with a scheme in: file, data, and node are supported. Received protocol '%s:'", scheme)
	case declared == "":
		if declared, err = l.importFormat(filename); err != nil || declared == seam.Custom {
			return "", declared, err
		}
	}
	// A file that require has read is not read again, but one that import asks for twice is.
	rec := l.recordOf(filename)
	if rec.source == nil || rec.imported {
		l.loads++
		rec.order = l.loads
		if _, err := l.readAdmitted(filename); err != nil {
			return "", "", err
		}
	}
	rec.imported = true
	return rec.source.text, declared, nil
}

func (l *Loader) importFormat(filename string) (seam.Format, error) {
	custom := func(extension string) bool { return slices.Contains(l.registry.hostExtensions, extension) }
	switch extension := path.Ext(filename); {
	case extension == ".json":
		return seam.JSON, nil
	case extension == ".node", extension != ".js" && longestExtension(filename, custom) != ".js":
		return seam.Custom, nil
	case extension == "":
		within, err := l.registry.scopeOf(l.Context(), l.facts, dirOf(filename))
		if l.recordOf(filename).scope = within; err != nil || within.manifest == nil {
			return "", err
		}
		return seam.Format(within.manifest.Type), nil
	case slices.Contains([]string{".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"}, extension), l.registry.handlers[extension] != nil:
		return l.formatOf(filename)
	default:
		failure := fault.New(fault.TypeError, "ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "%s" for %s`, extension, filename)
		if extension == ".tsx" || extension == ".jsx" {
			failure = failure.Hinting("JSX needs esm.WithBundlerRules().")
		}
		return "", failure
	}
}

func decodeDataURL(href string) (string, seam.Format, error) {
	href, _, _ = strings.Cut(href, "#")
	header, body, ok := strings.Cut(href[len("data:"):], ",")
	text, err := url.PathUnescape(body)
	if err != nil {
		text, err = body, nil // a stray "%" stands for itself
	}
	if strings.HasSuffix(header, ";base64") {
		var decoded []byte
		decoded, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		text = string(decoded)
	}
	if !ok || err != nil {
		return "", "", fault.New(fault.TypeError, "ERR_INVALID_URL", "Invalid URL: %.80s", href)
	}
	switch media, _, _ := strings.Cut(strings.ToLower(header), ";"); strings.TrimSpace(media) {
	case "text/javascript", "application/javascript":
		return string(files.Text([]byte(text))), seam.ESModule, nil
	case "application/json":
		return string(files.Text([]byte(text))), seam.JSON, nil
	default:
		return "", "", fault.New(fault.RangeError, "ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for URL %.80s", media, href)
	}
}

// classify compiles an ES module, and finds the names that a CommonJS module offers.
func (l *Loader) classify(loaded *seam.Loaded) error {
	switch plain, _ := loaded.Format.Untyped(); plain {
	case seam.Builtin, seam.JSON, seam.Custom:
		return nil
	case "", seam.ESModule:
		compiled, err := l.compile(loaded.Source, l.isFileContent(loaded.Text, loaded.Filename))
		if err != nil || compiled.Module != nil {
			loaded.Unit = compiled
			return err
		}
	case seam.CommonJS:
	default:
		return fault.New(fault.RangeError, "ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for %s", loaded.Format, loaded.Filename)
	}
	return l.addExportNames(loaded, loaded.Source, l.isFileContent(loaded.Text, loaded.Filename), map[string]bool{})
}

func (l *Loader) addExportNames(loaded *seam.Loaded, from seam.Source, shared bool, seen map[string]bool) error {
	from.Format, seen[from.Filename] = formatNames, true
	scanned, err := l.compile(from, shared)
	if err != nil {
		return err
	}
	loaded.Names = append(loaded.Names, scanned.Names...)
	for _, request := range scanned.Reexports {
		if l.isBuiltin(request) || request == "" || !path.IsAbs(from.Filename) {
			continue
		}
		// What fails here fails again, with a better stack, when the module runs.
		parent := l.moduleAt(l.urlOf(from.Filename))
		found, err := l.registry.resolve(l.Context(), l.facts, question{dir: parent.dir, request: request})
		if err == nil && !seen[found.filename] && !slices.Contains([]string{".json", ".node"}, path.Ext(found.filename)) && l.allow(found, parent) == nil {
			var content *source
			if content, err = l.registry.source(l.Context(), l.facts, found.filename); err == nil {
				err = l.addExportNames(loaded, seam.Source{Filename: found.filename, Text: content.text}, true, seen)
			}
		}
		if isFatal(err) {
			return err
		}
	}
	return nil
}

func (i importer) Exports(target seam.Target, loaded *seam.Loaded) (goja.Value, error) {
	if loaded.Format == seam.Builtin {
		name, ok := i.builtinName(i.filenameOf(target.URL))
		if !ok {
			return nil, fault.New(fault.Error, "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", target.URL)
		}
		return i.loadBuiltin(name)
	}
	// JSON with a query is a copy of its own, while CommonJS has one instance whatever the URL.
	if loaded.Format == seam.JSON && target.URL != fileurl.FromPath(target.Filename) {
		m := &Module{loader: i.Loader}
		err := m.parseJSON(loaded.Text, loaded.Filename)
		return m.Exports(), err
	}
	if m := i.cached(loaded.Filename); m != nil {
		return m.Exports(), nil
	}
	if loaded.Format != seam.Custom {
		i.imported = loaded
		defer func() { i.imported = nil }()
	}
	return i.loadNew(&resolution{filename: loaded.Filename}, nil, false)
}
