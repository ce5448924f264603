package jsoncheck

import "testing"

func TestCheckPlacesTheFault(t *testing.T) {
	for text, column := range map[string]int{
		``: 1, `  `: 3, `{"a":`: 6, `[1`: 3, `"a`: 3, `tru`: 4, `1.`: 3, // these end early
		`[1}`: 3, `[1,]`: 4, `1 2`: 3, `{} [`: 4, `x`: 1,
	} {
		if failure := Check("/a.json", text, MaxDepth); failure == nil || failure.Place.Column != column {
			t.Errorf("%q: got %#v, want a fault at column %d", text, failure, column)
		}
	}
}
