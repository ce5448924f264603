package casetest

import (
	"fmt"
	"io"
	"strings"

	"github.com/dop251/goja"
)

// EnableConsole gives vm a console whose only method, log, writes its arguments
// to w as strings. It formats and inspects nothing.
func EnableConsole(vm *goja.Runtime, w io.Writer) error {
	console := vm.NewObject()
	err := console.Set("log", func(values ...goja.Value) error {
		words := make([]string, len(values))
		for i, value := range values {
			words[i] = value.String()
		}
		_, err := fmt.Fprintln(w, strings.Join(words, " "))
		return err
	})
	if err != nil {
		return err
	}
	return vm.Set("console", console)
}
