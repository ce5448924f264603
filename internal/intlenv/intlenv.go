// Package intlenv turns on intl with the locale and time zone that Node would take from an environment.
package intlenv

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/hostzone"
	"github.com/cjs/cjs/intl"
)

// Lookup is like [os.LookupEnv].
type Lookup = func(name string) (value string, set bool)

// Enable is [intl.Enable]. As in Node, a value that cannot be used is no error, and the default takes its place.
func Enable(loader *cjs.Loader, lookup Lookup) (err error) {
	for _, zone := range timeZones(lookup) {
		for _, tag := range []string{locale(lookup), ""} {
			if err = intl.Enable(loader, intl.Config{Locale: tag, TimeZone: zone}); err == nil {
				return nil
			}
		}
	}
	return err
}

// locale turns a name such as de_DE.UTF-8@euro into a tag.
func locale(lookup Lookup) string {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		value, set := lookup(name)
		if !set {
			continue
		}
		if end := strings.IndexAny(value, ".@"); end >= 0 {
			value = value[:end]
		}
		if value == "C" || value == "POSIX" {
			break
		}
		return strings.ReplaceAll(value, "_", "-")
	}
	return ""
}

// timeZones lists those to try, in order.
func timeZones(lookup Lookup) []string {
	if name, set := lookup("TZ"); set {
		return []string{timeZone(name), ""}
	}
	return hostZones()
}

func timeZone(name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(name, ":"), "posix/"), "right/")
	// Unlike Intl's option, TZ heeds case and takes no bare offset.
	if _, err := time.LoadLocation(name); err == nil {
		return name
	}
	if fixed := regexp.MustCompile(`^[A-Za-z]{3,}([+-]?\d\d?)$`).FindStringSubmatch(name); fixed != nil { // POSIX's JST-9
		west, _ := strconv.Atoi(fixed[1])
		return fmt.Sprintf("%+03d:00", -west)
	}
	return ""
}

// hostZones ends with the host's bare rules, for one that does not name its zone or names an unknown one.
func hostZones() []string {
	link, _ := os.Readlink("/etc/localtime")
	if _, name, named := strings.Cut(link, "zoneinfo/"); named {
		return []string{name, hostzone.Name}
	}
	return []string{hostzone.Name}
}
