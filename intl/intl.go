// Package intl gives a [cjs.Loader] Intl, with the data of CLDR 48, as Node 26 has it.
// The toLocale… methods and localeCompare use it too. It needs no other package.
package intl

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/classes"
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
func Enable(loader *cjs.Loader, config Config) error {
	timeZone, ok := zone.Find(cmp.Or(config.TimeZone, "UTC"))
	if !ok {
		return fmt.Errorf("intl: Config.TimeZone: unknown time zone %q", config.TimeZone)
	}
	return loader.Do(context.Background(), func() error {
		classes.Install(ecma.RealmOf(loader.Runtime()), classes.Defaults{Locale: cmp.Or(config.Locale, "en-US"), TimeZone: timeZone})
		return nil
	})
}
