package main

import (
	"fmt"
	"io"

	"github.com/dop251/goja"
)

// enableConsole gives vm a console.log that prints its arguments as strings.
func enableConsole(vm *goja.Runtime, w io.Writer) error {
	console := vm.NewObject()
	err := console.Set("log", func(values ...goja.Value) error {
		// Converted here, because fmt would swallow what a toString throws.
		words := make([]any, len(values))
		for i, value := range values {
			words[i] = value.String()
		}
		_, err := fmt.Fprintln(w, words...)
		return err
	})
	if err != nil {
		return err
	}
	return vm.Set("console", console)
}
