package pack

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/cjs/cjs/internal/iofs"
)

// LeaveOut puts in a script's place one that throws. Were it only absent, resolution might go on to another file.
// An import still finds the names of exports there, since Node takes React's, for one, from its development build.
func (c *Contents) LeaveOut(filename string, exports []string) {
	name := iofs.Relative(filename)
	message := name + " was left out by cjs pack --production: set NODE_ENV=production, or pack without that flag"
	var text strings.Builder
	fmt.Fprintf(&text, "throw Object.assign(new Error(%s), { code: 'ERR_NOT_PACKED' });\n", quote(message))
	for _, export := range exports {
		fmt.Fprintf(&text, "exports[%s] = 0;\n", quote(export))
	}
	c.standIns[name] = text.String()
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // No string fails.
	return quoted
}

func (c *Contents) open(name string) (io.ReadCloser, error) {
	if text, ok := c.standIns[name]; ok {
		return io.NopCloser(strings.NewReader(text)), nil
	}
	return c.from.Open("/" + name)
}
