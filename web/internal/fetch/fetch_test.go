package fetch

import (
	"mime/multipart"
	"strings"
	"testing"
)

func TestPercentDecode(t *testing.T) {
	for text, want := range map[string]string{"a%20b": "a b", "%c3%A9": "é", "100%": "100%", "%4": "%4", "%zz%41": "%zzA", "a+b": "a+b"} {
		if got := string(percentDecode(text)); got != want {
			t.Errorf("percentDecode(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFilenames(t *testing.T) {
	for param, want := range map[string]string{
		`filename="dir/a.txt"`:      "dir/a.txt",
		`filename="C:\dir\"`:        `C:\dir\`,
		`filename="a\"b"`:           `a"b`,
		`filename="a%22b"`:          `a"b`,
		`filename=""`:               "",
		`filename*=UTF-8''%C3%A9.x`: "é.x",
	} {
		form := "--x\r\nContent-Disposition: form-data; name=\"f\"; " + param + "\r\n\r\nbody\r\n--x--\r\n"
		got, err := readField(multipart.NewReader(strings.NewReader(form), "x"))
		if err != nil || !got.isFile || got.filename != want || string(got.content) != "body" {
			t.Errorf("%s: got %+v, %v, want a file named %q", param, got, err, want)
		}
	}
}
