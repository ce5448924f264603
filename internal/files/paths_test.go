package files

import "testing"

func TestDriveLetters(t *testing.T) {
	windows := &System{rules: WindowsPaths}
	for _, c := range []struct{ host, script, native string }{
		{`C:\app\a.js`, "/C:/app/a.js", "C:/app/a.js"},
		{`d:/app`, "/D:/app", "D:/app"},
		{`C:`, "/C:", "C:/"},
		{`.\lib\a`, "./lib/a", "./lib/a"},
		{`\\server\share\a.js`, "/UNC:server:share/a.js", "//server/share/a.js"},
		{`\\server\share`, "/UNC:server:share", "//server/share/"},
		{`\\?\UNC\server\share\a`, "/UNC:server:share/a", "//server/share/a"},
		{`\\?\c:\app`, "/C:/app", "C:/app"},
		{`\\?\Volume{1}\a`, "/UNC:?:Volume{1}/a", "//?/Volume{1}/a"},
		{`/c:/app`, "/C:/app", "C:/app"},
		{`\app`, "/app", "/app"},
		{`node:fs`, "node:fs", "node:fs"},
	} {
		if script := windows.FromHost(c.host); script != c.script || windows.Native(script) != c.native {
			t.Errorf("%s became %s, then %s", c.host, script, windows.Native(script))
		}
	}
}
