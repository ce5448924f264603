package pack

import (
	"os"
	"testing"
)

func TestAStageIsStaleOnceItsWriterIsGone(t *testing.T) {
	parent := t.TempDir()
	running, err := newStage(parent)
	if err != nil {
		t.Fatal(err)
	}
	RemoveStaleStages(parent)
	if _, err := os.Stat(running.dir); err != nil {
		t.Fatalf("the stage of a running writer: %v", err)
	}
	if err := running.lock.Unlock(); err != nil {
		t.Fatal(err)
	}
	RemoveStaleStages(parent)
	if left, err := os.ReadDir(parent); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}
