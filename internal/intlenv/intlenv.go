// Package intlenv turns on intl with the locale and time zone that Node would take from an environment.
package intlenv

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/intl"
)

// Lookup is like [os.LookupEnv].
type Lookup = func(name string) (value string, set bool)

// Enable is [intl.Enable]. As in Node, a value that cannot be used is no error, and the default takes its place.
func Enable(loader *cjs.Loader, lookup Lookup) (err error) {
	tag, zone := locale(lookup), timeZone(lookup)
	for _, config := range []intl.Config{{Locale: tag, TimeZone: zone}, {Locale: tag}, {TimeZone: zone}, {}} {
		if err = intl.Enable(loader, config); err == nil {
			break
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

func timeZone(lookup Lookup) string {
	name, set := lookup("TZ")
	if !set {
		return hostZone()
	}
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

// hostZone gives today's offset on a host that does not name its zone.
func hostZone() string {
	link, _ := os.Readlink("/etc/localtime")
	_, name, _ := strings.Cut(link, "zoneinfo/")
	return cmp.Or(name, strings.TrimSuffix(time.Now().Format("Z07:00"), "Z"))
}
