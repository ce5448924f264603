package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"
)

// terminalWidth is 0 unless w is a terminal that understands escape codes.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	const usual = 80
	width, _, _ := term.GetSize(int(file.Fd()))
	return cmp.Or(max(width, 0), usual)
}

// style is the parameter of an escape code.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// screen is a writer that knows whether it takes colour.
type screen struct {
	io.Writer
	colour bool
}

func newScreen(w io.Writer) screen {
	return screen{w, terminalWidth(w) > 0 && os.Getenv("NO_COLOR") == ""}
}

func (s screen) paint(style style, text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// printable escapes what a terminal would act on, such as a line break or an escape code in a file's name.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func size(bytes int64) string {
	switch {
	case bytes < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// progress is one line that rewrites itself on a terminal, and nothing elsewhere.
type progress struct {
	out   io.Writer
	width int
	shown time.Time
}

func newProgress(w io.Writer) *progress { return &progress{out: w, width: terminalWidth(w)} }

// counting returns a function to call for each file.
func (p *progress) counting(verb string) func(filename string) {
	done := 0
	return func(filename string) {
		if done++; p.width > 0 && time.Since(p.shown) > 50*time.Millisecond {
			p.shown = time.Now()
			fmt.Fprintf(p.out, "\r\x1b[K%.*s", p.width-1, fmt.Sprintf("%s %d: %s", verb, done, printable(filename)))
		}
	}
}

func (p *progress) clear() {
	if !p.shown.IsZero() {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.shown = time.Time{}
	}
}
