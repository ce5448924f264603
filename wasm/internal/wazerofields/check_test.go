package wazerofields

import (
	"os"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

func TestCheckPassesBothEngines(t *testing.T) {
	for _, options := range []wazero.RuntimeConfig{wazero.NewRuntimeConfig(), wazero.NewRuntimeConfigInterpreter()} {
		if err := Check(options.WithCloseOnContextDone(true)); err != nil {
			t.Error(err)
		}
	}
}

func TestCheckNamesWhatDiffers(t *testing.T) {
	for want, err := range map[string]error{
		"its functions differ from those of " + knownRelease: check(&struct{ api.Module }{}, new(bool)),
		"its ways to stop a call differ":                     check(instance(t), new(true)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func instance(t *testing.T) api.Module {
	t.Helper()
	module, err := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfig().WithCloseOnContextDone(true)).Instantiate(t.Context(), probe())
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestKnownReleaseIsRequired(t *testing.T) {
	if text, err := os.ReadFile("../../../go.mod"); !strings.Contains(string(text), "wazero "+knownRelease) {
		t.Errorf("go.mod does not require wazero %s (%v)", knownRelease, err)
	}
}
