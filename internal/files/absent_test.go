package files

import (
	"os"
	"testing"
)

func TestGoWordsAnEscapeFromARootAsWeExpect(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	if _, err := root.Stat("../outside"); err == nil || !escapesRoot(err) {
		t.Errorf("os.Root gives %v", err)
	}
}
