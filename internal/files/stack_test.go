package files

import (
	"testing"

	"github.com/spf13/afero"
)

func TestFieldThatAferoChanged(t *testing.T) {
	wrapper := afero.NewBasePathFs(afero.NewMemMapFs(), "/base")
	if base, ok := private[string](wrapper, "path"); !ok || base != "/base" {
		t.Errorf("the base is %q, %t", base, ok)
	}
	for _, field := range []string{"renamed", "path"} {
		if inner := part(wrapper, field); inner != nil {
			t.Errorf("%s holds %v", field, inner)
		}
	}
}
