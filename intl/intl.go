// Package intl gives a [cjs.Loader] Intl, with the data of CLDR 48, as Node 26 has it.
// The toLocale… methods and localeCompare use it too. It needs no other package.
package intl

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/cjs/cjs"
	builtin "github.com/cjs/cjs/internal/builtins/locale"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/hostzone"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/intl/internal/classes"
	"github.com/cjs/cjs/intl/internal/locale"
	"github.com/cjs/cjs/intl/internal/zone"
)

// Config has the defaults for scripts that name no locale or time zone. The host's own are never read.
type Config struct {
	// Locale is a language tag, such as "de-CH". The default is "en-US".
	Locale string
	// TimeZone is a zone's name, such as "Europe/Zurich", or an offset, such as "+05:30". The default is "UTC".
	// Date's local methods follow it too, in place of [time.Local].
	TimeZone string
}

// Enable adds Intl to loader's runtime. Each part is built when a script first uses it.
// A locale or time zone that there is no data for is an error, and leaves the runtime as it was.
func Enable(loader *cjs.Loader, config Config) error {
	host, r := seam.Of(loader).Node(), ecma.RealmOf(loader.Runtime())
	if *ecma.State[classes.Defaults](r) != (classes.Defaults{}) {
		return host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "intl.Enable was already called for this Loader"))
	}
	defaults, err := config.defaults()
	if err != nil {
		return host.Error(fault.New(fault.RangeError, "ERR_INVALID_ARG_VALUE", "intl.Enable: %v", err))
	}
	return loader.Do(context.Background(), func() error {
		builtin.InstallLists(r) // which WithStockBuiltins leaves out
		classes.Install(r, defaults)
		return nil
	})
}

func (c Config) defaults() (defaults classes.Defaults, err error) {
	var ok bool
	if c.TimeZone == hostzone.Name {
		defaults.TimeZone = zone.Unnamed(time.Local)
	} else if defaults.TimeZone, ok = zone.Find(cmp.Or(c.TimeZone, "UTC")); !ok {
		return defaults, fmt.Errorf(`the TimeZone %q is not a zone's name, such as "Europe/Zurich"`, c.TimeZone)
	}
	if defaults.Locale, ok = locale.Canonicalize(cmp.Or(c.Locale, "en-US")); !ok {
		return defaults, fmt.Errorf(`the Locale %q is not a language tag, such as "de-CH"`, c.Locale)
	}
	if !locale.Supported(defaults.Locale) {
		return defaults, fmt.Errorf("there is no data for the Locale %q", c.Locale)
	}
	return defaults, nil
}
