package regexps

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

func (r *regExps) split(call goja.FunctionCall) goja.Value {
	object, s, limit := r.receiver(call, "@@split"), r.subjectOf(call.Argument(0)), call.Argument(1)
	species := r.realm.Species(object, r.constructor)
	if _, converts := limit.(*goja.Object); species == r.constructor && !converts {
		if p := r.direct(object); p != nil {
			return r.realm.Array(r.directSplit(p, &s, splitLimit(limit)))
		}
	}
	letters, _, unicode := r.generalFlags(object)
	if !strings.Contains(letters.String(), "y") {
		letters = letters.Concat(r.realm.ASCII("y"))
	}
	splitter := r.realm.Construct(species, object, letters)
	return r.realm.Array(r.generalSplit(splitter, &s, splitLimit(limit), unicode))
}

func splitLimit(limit goja.Value) int64 {
	if goja.IsUndefined(limit) {
		return math.MaxUint32
	}
	return int64(ecma.ToUint32(limit))
}

// directSplit searches where the general form tries each position in turn.
func (r *regExps) directSplit(p *pattern, s *subject, limit int64) (parts []goja.Value) {
	if limit == 0 || s.length == 0 && r.find(p, s, 0, true) != nil {
		return nil
	}
	from := 0
	for at := 0; at < s.length; {
		offsets := r.run(p, s, at, false)
		if offsets == nil || offsets[0] == s.length {
			break
		}
		if r.remember(p, s, offsets); offsets[1] == from {
			at = int(s.advance(int64(at), p.Value.flags.Has(eitherUnicode)))
			continue
		}
		parts = append(parts, s.flat.Slice(from, max(from, offsets[0])))
		for number := 1; number < len(offsets)/2; number++ {
			parts = append(parts, s.group(offsets, number))
		}
		if int64(len(parts)) >= limit {
			return parts[:limit:limit]
		}
		from, at = offsets[1], offsets[1]
	}
	return append(parts, s.flat.Slice(from, s.length))
}

func (r *regExps) generalSplit(splitter *goja.Object, s *subject, limit int64, unicode bool) (parts []goja.Value) {
	if limit == 0 || s.length == 0 && r.generalExec(splitter, s) != nil {
		return nil
	}
	from := 0
	for at := 0; at < s.length; {
		r.setLastIndex(splitter, r.realm.Int(at))
		result, end := r.generalExec(splitter, s), from
		if result != nil {
			end = int(min(lastIndex(splitter), int64(s.length)))
		}
		if end == from {
			at = int(s.advance(int64(at), unicode))
			continue
		}
		if parts = append(parts, s.flat.Slice(from, at)); int64(len(parts)) == limit {
			return parts
		}
		for number, count := int64(1), ecma.ToLength(ecma.Get(result, "length")); number < count; number++ {
			r.realm.Poll() // a script's exec can claim any length
			if parts = append(parts, ecma.GetIndex(result, number)); int64(len(parts)) == limit {
				return parts
			}
		}
		from, at = end, end
	}
	return append(parts, s.flat.Slice(from, s.length))
}
