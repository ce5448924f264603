package hostlist

import "testing"

func TestCheckListen(t *testing.T) {
	for _, c := range []struct {
		entry, address string
		granted        bool
	}{
		{"localhost", "127.0.0.1:0", true},
		{"localhost", "[::1]:80", true},
		{"localhost", "localhost:80", true},
		{"localhost", ":80", false},
		{"localhost", "[::]:80", false},
		{"localhost:80", "localhost:0", false},
		{"0.0.0.0:80", ":80", true},
		{"0.0.0.0:80", ":81", false},
		{"[::]", ":80", true},
	} {
		list, err := Parse([]string{c.entry})
		if err != nil {
			t.Fatal(err)
		}
		if err := list.CheckListen(c.address); (err == nil) != c.granted {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
