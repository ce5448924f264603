package main

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
	"github.com/cjs/cjs/webpack"
)

func newWebpackCommand() *cobra.Command {
	var config webpack.Config
	command := &cobra.Command{
		Use:   "webpack [--public-path PATH] DIR SCRIPT...",
		Short: "Run what webpack built for a browser",
		Long: `Run the entry scripts of a webpack build, named relative to its output folder DIR,
until no work is left. Chunks, and what the bundle fetches below the public path,
are read from DIR. There is no DOM and no network.`,
		Example: "  cjs webpack --public-path /static/ dist runtime.js app.js",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			config.Dir = filepath.ToSlash(args[0])
			return runBundle(command, config, args[1:])
		},
	}
	command.Flags().StringVar(&config.PublicPath, "public-path", "/", "the `PATH` or URL that the build expects DIR to be served at")
	return command
}

func runBundle(command *cobra.Command, config webpack.Config, scripts []string) error {
	registry, site := cjs.NewRegistry(afero.NewOsFs(), esm.Support()), &bundleSite{files: http.NewFileTransport(http.Dir(config.Dir))}
	streams := node.Config{Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr()}
	return withRuntime(registry, nil, streams, web.Config{Transport: site}, nil, func(loader *cjs.Loader) error {
		page, err := webpack.Enable(loader, config)
		if err != nil {
			return err
		}
		if err := site.attach(command.Context(), loader, config.PublicPath); err != nil {
			return err
		}
		if err := page.Run(command.Context(), scripts...); err != nil {
			return err
		}
		return node.From(loader).Wait(command.Context())
	})
}

// bundleSite answers fetch from the build's folder, which is how webpack loads a wasm chunk.
type bundleSite struct {
	files http.RoundTripper
	base  string // the folder's URL
}

// pageFetch has fetch take URLs relative to the page, as in a browser, and returns the folder's URL.
const pageFetch = `(publicPath) => {
	const absolute = fetch;
	globalThis.fetch = async (resource, init) => absolute(resource instanceof Request ? resource : new URL(resource, location.href), init);
	return new URL(publicPath === 'auto' ? '/' : publicPath.replace(/[/]?$/, '/'), location.href).href;
}`

func (s *bundleSite) attach(ctx context.Context, loader *cjs.Loader, publicPath string) error {
	install, err := loader.Runtime().RunScript("cjs:webpack/fetch", pageFetch)
	if err != nil {
		return err
	}
	base, err := loader.Call(ctx, install, "", publicPath)
	if err == nil {
		s.base = base.String()
	}
	return err
}

func (s *bundleSite) RoundTrip(request *http.Request) (*http.Response, error) {
	name, inside := strings.CutPrefix(request.URL.String(), s.base)
	if !inside {
		return nil, fmt.Errorf("%s is outside the build at %s, and cjs webpack has no network", request.URL, s.base)
	}
	local, err := http.NewRequestWithContext(request.Context(), request.Method, "file:///"+name, request.Body)
	if err != nil {
		return nil, err
	}
	return s.files.RoundTrip(local)
}
