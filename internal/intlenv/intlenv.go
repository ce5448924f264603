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
	name, set := lookup("TZ")
	if !set {
		return fileZones("/etc/localtime")
	}
	if name = strings.TrimPrefix(name, ":"); strings.HasPrefix(name, "/") {
		return fileZones(name)
	}
	return []string{timeZone(name), ""}
}

func timeZone(name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "posix/"), "right/")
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

// fileZones takes a zone's name from a file's path or link. It ends with the bare rules, which Go reads from the same file.
func fileZones(filename string) (zones []string) {
	link, _ := os.Readlink(filename)
	for _, path := range []string{filename, link} {
		if _, name, named := strings.Cut(path, "zoneinfo/"); named {
			zones = append(zones, name)
		}
	}
	return append(zones, hostzone.Name)
}
