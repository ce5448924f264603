package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cjs/cjs/bind"
)

const (
	acmeSays   = "acme: 3720 cents. Thank you for 7 years, Ada."
	globexSays = "globex: 3000 cents. You saved $10.00."
)

func TestRun(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out, "app", false); err != nil {
		t.Fatal(err)
	}
	if want := acmeSays + "\n" + globexSays + "\n"; out.String() != want {
		t.Errorf("printed\n%s\nwant\n%s", &out, want)
	}
}

func TestDeclarationsAreCurrent(t *testing.T) {
	saved, err := os.ReadFile("app/shop.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	if string(saved) != bind.Declarations("shop", shop) {
		t.Error("app/shop.d.ts is out of date: run go generate")
	}
}

func TestEdits(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("app")); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	printed, out := io.Pipe()
	go func() { out.CloseWithError(run(ctx, out, dir, true)) }()
	defer func() {
		cancel()
		if _, err := io.Copy(io.Discard, printed); err != nil {
			t.Error(err)
		}
	}()

	lines := bufio.NewScanner(printed)
	await := func(want string) {
		t.Helper()
		for lines.Scan() {
			if t.Log(lines.Text()); strings.Contains(lines.Text(), want) {
				return
			}
		}
		t.Fatalf("never printed %q", want)
	}
	save := func(name, text string) {
		t.Helper()
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const acme = "tenants/acme/plugin.ts"
	await(globexSays)

	save(acme, "export function checkout( {")
	await("acme: cannot load: ")
	await(acmeSays)

	save(acme, "export const checkout = () => ({ cents: 1, note: 'Sale!' })")
	await("acme: 1 cents. Sale!")

	save(acme, "export const checkout = () => ({ cents: 'free' })")
	await("cents: want number, got string")

	save(acme, "export { checkout } from '../globex/plugin.ts'")
	await("Cannot find module")

	save("node_modules/money/index.js", "exports.dollars = (cents) => cents / 100 + ' USD'")
	await("globex: 3000 cents. You saved 10 USD.")
}
