// Package intl gives a [cjs.Loader] Intl, with the data of CLDR 48, as Node 26 has it.
// The toLocale… methods and localeCompare use it too. It needs no other package.
package intl

import (
	"cmp"
	"context"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/classes"
)

// Config has the defaults for scripts that name no locale or time zone. The host's own are never read.
type Config struct {
	// Locale is a language tag, such as "de-CH". The default is "en-US".
	Locale string
	// TimeZone is a zone's name, such as "Europe/Zurich". The default is "UTC".
	TimeZone string
}

// Enable adds Intl to loader's runtime. Each part is built when a script first uses it.
func Enable(loader *cjs.Loader, config Config) error {
	zone, err := time.LoadLocation(config.TimeZone)
	if err != nil {
		return err
	}
	return loader.Do(context.Background(), func() error {
		classes.Install(ecma.RealmOf(loader.Runtime()), classes.Defaults{Locale: cmp.Or(config.Locale, "en-US"), TimeZone: zone})
		return nil
	})
}
