package files

import "testing"

func TestDriveLetters(t *testing.T) {
	windows := &System{drives: true}
	for _, c := range []struct{ host, script, native string }{
		{`C:\app\a.js`, "/C:/app/a.js", "C:/app/a.js"},
		{`d:/app`, "/D:/app", "D:/app"},
		{`C:`, "/C:", "C:/"},
		{`.\lib\a`, "./lib/a", "./lib/a"},
		{`node:fs`, "node:fs", "node:fs"},
	} {
		if script := windows.FromHost(c.host); script != c.script || windows.Native(script) != c.native {
			t.Errorf("%s became %s, then %s", c.host, script, windows.Native(script))
		}
	}
}
