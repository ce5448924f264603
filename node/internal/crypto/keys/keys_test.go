package keys

import (
	"cmp"
	"crypto"
	"encoding/pem"
	"strings"
	"testing"
)

var passphrase = []byte("open")

func generated(t testing.TB, algorithm string) *Key {
	t.Helper()
	key, err := Generate(algorithm, 1024)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// Whatever is read can be written, and is then the same key.
func FuzzParse(f *testing.F) {
	rsaKey := generated(f, "rsa")
	pssKey := &Key{Public: rsaKey.Public, Private: rsaKey.Private, PSS: &PSS{crypto.SHA256, crypto.SHA1, 32}}
	for _, key := range []*Key{rsaKey, pssKey, generated(f, "P-224"), generated(f, "P-256"), generated(f, "ed25519"), generated(f, "x25519")} {
		for _, structure := range []string{"spki", "pkcs1", "pkcs8", "sec1"} {
			for _, cipher := range []string{"", "aes128"} {
				if text, err := (Encoding{"pem", structure, cipher, passphrase}).Marshal(key); err == nil {
					block, _ := pem.Decode(text)
					f.Add(text)
					f.Add(block.Bytes)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, from := range []Encoding{{Format: "pem"}, {Format: "der", Type: "spki"}, {Format: "der", Type: "pkcs1"}, {Format: "der", Type: "pkcs8"}} {
			from.Passphrase = passphrase
			key, err := from.Parse(data, false)
			if err != nil {
				continue
			}
			_, _ = key.Raw()
			numbers, _ := key.Numbers()
			for _, number := range numbers {
				if number == nil {
					t.Fatal("a number of the JWK is missing")
				}
			}
			to := Encoding{Format: "pem", Type: cmp.Or(map[string]string{"public": "spki"}[key.Type()], "pkcs8")}
			text, err := to.Marshal(key)
			if err != nil {
				t.Fatal(err)
			}
			if again, err := to.Parse(text, false); err != nil || !again.Equal(key) {
				t.Fatalf("%s reads as another key, or not at all: %v", text, err)
			}
		}
	})
}

func TestADamagedBlockIsNotPassedOver(t *testing.T) {
	encoding := Encoding{Format: "pem", Type: "spki"}
	text, err := encoding.Marshal(generated(t, "ed25519"))
	if err != nil {
		t.Fatal(err)
	}
	damaged := strings.Replace(string(text), "\n", "\n!", 1)
	if _, err := encoding.Parse([]byte(damaged+string(text)), false); err == nil {
		t.Error("the second key was taken for the first")
	}
}

func TestACipherThatGoLacksIsNoWrongPassphrase(t *testing.T) {
	text := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Headers: map[string]string{"DEK-Info": "CAMELLIA-256-CBC,00"}, Bytes: []byte{1}})
	_, err := Encoding{Format: "pem", Passphrase: passphrase}.Parse(text, true)
	if err == nil || !strings.Contains(err.Error(), "CAMELLIA-256-CBC is not supported") {
		t.Errorf("got %v", err)
	}
}
