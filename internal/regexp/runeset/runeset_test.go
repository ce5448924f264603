package runeset

import (
	"slices"
	"testing"
)

const size = 6

// ofBits makes the set of the places of the bits that are set.
func ofBits(bits int) (set Set) {
	for c := range rune(size) {
		switch {
		case bits>>c&1 == 0:
		case c > 0 && bits>>(c-1)&1 == 1:
			set[len(set)-1].Hi = c
		default:
			set = append(set, Range{c, c})
		}
	}
	return set
}

func TestOperationsAgreeWithBits(t *testing.T) {
	for x := range 1 << size {
		for y := range 1 << size {
			a, b := ofBits(x), ofBits(y)
			expect := func(operation string, got Set, want int) {
				if !slices.Equal(got, ofBits(want)) {
					t.Fatalf("%s of %v and %v is %v, want %v", operation, a, b, got, ofBits(want))
				}
			}
			expect("New", New(slices.Concat(a, b)...), x|y)
			expect("Union", a.Union(b), x|y)
			expect("Intersect", a.Intersect(b), x&y)
			expect("Subtract", a.Subtract(b), x&^y)
			expect("Complement", a.Complement(rune(y%size)), ^x&(2<<(y%size)-1))
			expect("the first operand", a, x)
			expect("the second operand", b, y)
			if a.Contains(rune(y)) != (x>>y&1 == 1) {
				t.Fatalf("%v is wrong about %d", a, y)
			}
		}
	}
}
