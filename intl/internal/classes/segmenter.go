package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/segment"
)

type segmenter struct{ locale, granularity string }

var segmenterClass = definition[segmenter]{name: "Segmenter", create: newSegmenter, members: func(c *class[segmenter]) {
	r := c.realm
	c.addSupportedLocalesOf()
	c.method("resolvedOptions", 0, func(self segmenter, _ goja.FunctionCall) goja.Value {
		return newRecord(r).text("locale", self.locale).text("granularity", self.granularity).Object
	})
	wrap := segmentsMaker(r)
	c.method("segment", 1, func(self segmenter, call goja.FunctionCall) goja.Value {
		input := r.ToString(call.Argument(0))
		// A lone surrogate becomes U+FFFD, which is as long and splits alike.
		return wrap(&segments{input, segment.New(input.String(), self.locale, self.granularity, r.Poll), self.granularity == "word"})
	})
}}

func newSegmenter(r *ecma.Realm, call goja.FunctionCall) segmenter {
	requested := localeList(r, call.Argument(0))
	o := strictOptions(r, "Intl.Segmenter", call.Argument(1))
	o.matcher()
	return segmenter{resolveLocale(r, requested).Tag, o.choice("granularity", "grapheme", "grapheme", "word", "sentence")}
}

type segments struct {
	input goja.String
	text  *segment.Text
	words bool
}

// data is CreateSegmentDataObject.
func (s *segments) data(r *ecma.Realm, found segment.Segment) goja.Value {
	data := newRecord(r).value("segment", s.input.Substring(found.Start, found.End)).number("index", found.Start).value("input", s.input)
	if s.words {
		data.flag("isWordLike", found.WordLike)
	}
	return data.Object
}

// segmentsMaker makes %SegmentsPrototype%, and returns what makes its instances.
func segmentsMaker(r *ecma.Realm) func(*segments) goja.Value {
	prototype, slot, iterate := r.VM.NewObject(), ecma.NewSlot[*segments](r), segmentIteratorMaker(r)
	ecma.Define(prototype, "containing", r.NewFunction("containing", 1, func(call goja.FunctionCall) goja.Value {
		self := held(r, slot, call.This, "%Segments.prototype%.containing")
		index := min(max(ecma.ToInteger(call.Argument(0)), -1), ecma.MaxStringLength)
		if found, ok := self.text.Containing(int(index)); ok {
			return self.data(r, found)
		}
		return goja.Undefined()
	}))
	ecma.Must(prototype.DefineDataPropertySymbol(goja.SymIterator, r.NewFunction("[Symbol.iterator]", 0, func(call goja.FunctionCall) goja.Value {
		return iterate(held(r, slot, call.This, "%SegmentIsPrototype%[@@iterator]"))
	}), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return func(self *segments) goja.Value {
		instance := r.VM.CreateObject(prototype)
		slot.Set(instance, self)
		return instance
	}
}

type segmentIterator struct {
	*segments
	next int
}

// segmentIteratorMaker makes %SegmentIteratorPrototype%, and returns what makes its instances.
func segmentIteratorMaker(r *ecma.Realm) func(*segments) goja.Value {
	prototype, slot := r.VM.CreateObject(r.IteratorPrototype()), ecma.NewSlot[*segmentIterator](r)
	r.DefineTag(prototype, "Segmenter String Iterator")
	ecma.Define(prototype, "next", r.NewFunction("next", 0, func(call goja.FunctionCall) goja.Value {
		self := held(r, slot, call.This, "%SegmentIterator.prototype%.next")
		found, ok := self.text.Containing(self.next)
		if !ok {
			return r.IteratorResult(goja.Undefined(), true)
		}
		self.next = found.End
		return r.IteratorResult(self.data(r, found), false)
	}))
	return func(over *segments) goja.Value {
		instance := r.VM.CreateObject(prototype)
		slot.Set(instance, &segmentIterator{segments: over})
		return instance
	}
}

// held returns what is in a receiver's slot, or throws.
func held[T any](r *ecma.Realm, slot *ecma.Slot[T], this goja.Value, method string) T {
	self, ok := slot.Get(this)
	if !ok {
		panic(r.TypeError("Method %s called on incompatible receiver %s", method, ecma.Describe(this)))
	}
	return self
}
