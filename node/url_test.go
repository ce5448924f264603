package node_test

import (
	"fmt"
	"testing"

	"github.com/cjs/cjs/node"
)

func TestURLHosts(t *testing.T) {
	for host, want := range map[string]string{
		"-1": "-1", "1.2.3.+4": "1.2.3.+4", "+1.2.3.4": "invalid", "0x-1": "0x-1", "0X7F.1": "127.0.0.1", "a.1": "invalid",
		"ü_.example": "xn--_-dha.example", "xn--_-dha.example": "xn--_-dha.example", "xn--a": "xn--a", "%41b": "ab", "a%2541": "invalid",
	} {
		if got, _ := start(t, fmt.Sprintf("module.exports = URL.parse(%q)?.hostname ?? 'invalid'", "http://"+host), node.Config{}); got.String() != want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}
