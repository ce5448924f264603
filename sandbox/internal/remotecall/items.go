package remotecall

import (
	"encoding/binary"
	"math"

	"golang.org/x/crypto/cryptobyte"
	"golang.org/x/crypto/cryptobyte/asn1"
)

// values is a sequence of items, in which a container's members follow it up to an end.
// Being flat, it leaves the bound on depth to this package.
type values []byte

// An item is a DER element whose tag is its kind. Unlike CBOR, that is read and written without reflection.
type item struct {
	Kind kind
	Data []byte
}

type kind asn1.Tag

const (
	kindEnd kind = iota
	kindUndefined
	kindNull
	kindFalse
	kindTrue
	kindNumber // Data is from numberData
	kindBigInt // Data is the magnitude
	kindNegativeBigInt
	kindString
	kindUTF16 // a string that UTF-8 may not hold, big-endian

	// The rest are not primitives.
	kindDate // Data is from numberData
	kindBytes
	kindArrayBuffer
	kindArray
	kindSet
	kindMap    // keys and values take turns
	kindObject // Data is its keyless.Class, and properties follow
	kindError  // Data is a failure, and properties follow

	// These name a property, whose value follows.
	kindKey
	kindHiddenKey // it is inherited, or not enumerable
	kindToJSON    // the value is what the method returned

	// kindFailure stands for a property's value that could not be copied, which matters only if Go reads it.
	kindFailure
)

func kindOfBoolean(b bool) kind {
	if b {
		return kindTrue
	}
	return kindFalse
}

// with appends an item.
func (v values) with(k kind, data []byte) values {
	builder := cryptobyte.NewBuilder(v)
	builder.AddASN1(asn1.Tag(k), func(contents *cryptobyte.Builder) { contents.AddBytes(data) })
	return builder.BytesOrPanic() // it would take a kind above 30, or 4 GiB, which maxBytes and maxText rule out
}

// take removes the first item, whose Data shares v's memory.
func (v *values) take() (first item, ok bool) {
	ok = (*cryptobyte.String)(v).ReadAnyASN1((*cryptobyte.String)(&first.Data), (*asn1.Tag)(&first.Kind))
	return first, ok
}

// count returns the number of items, as far as a decoder would go.
func (v values) count() (n int64) {
	for ok := true; len(v) > 0 && n < maxItems && ok; n++ {
		_, ok = v.take()
	}
	return n
}

func numberData(number float64) []byte {
	return binary.BigEndian.AppendUint64(nil, math.Float64bits(number))
}

func (it item) number() (float64, error) {
	if len(it.Data) != 8 {
		return 0, errGarbled
	}
	return math.Float64frombits(binary.BigEndian.Uint64(it.Data)), nil
}
