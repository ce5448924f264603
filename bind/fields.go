package bind

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A field is a struct's field as encoding/json sees it.
type field struct {
	name  string
	index []int // as for reflect.Value.FieldByIndex
	typ   reflect.Type

	omitEmpty, omitZero bool
	quoted              bool // the option "string", on a type that takes it
	behindPointer       bool // promoted from an embedded pointer, and so left out if that is nil
	tagged              bool
}

// omitted reports whether Value may leave the field out.
func (f *field) omitted() bool { return f.omitEmpty || f.omitZero || f.behindPointer }

// fieldsOf lists the fields of a struct type in order, with those of embedded structs in their place.
func fieldsOf(t reflect.Type) []field {
	all := candidates(t, field{}, nil)
	// Of the fields with one name, the shallowest wins, and then the tagged one. A tie leaves none.
	rank := func(a, b field) int {
		if a.tagged != b.tagged && len(a.index) == len(b.index) {
			if a.tagged {
				return -1
			}
			return 1
		}
		return cmp.Compare(len(a.index), len(b.index))
	}
	return slices.DeleteFunc(slices.Clone(all), func(f field) bool {
		return slices.ContainsFunc(all, func(rival field) bool {
			return rival.name == f.name && rank(rival, f) <= 0 && !slices.Equal(rival.index, f.index)
		})
	})
}

// candidates lists the fields of t, which is embedded as the field parent in the types of outer.
func candidates(t reflect.Type, parent field, outer []reflect.Type) []field {
	if slices.Contains(outer, t) {
		return nil
	}
	var fields []field
	for i := range t.NumField() {
		declared := t.Field(i)
		target := declared.Type
		if target.Kind() == reflect.Pointer && target.Name() == "" {
			target = target.Elem()
		}
		embedsStruct := declared.Anonymous && target.Kind() == reflect.Struct
		tag := declared.Tag.Get("json")
		if tag == "-" || !declared.IsExported() && !embedsStruct {
			continue
		}
		options := strings.Split(tag, ",")
		name, options := options[0], options[1:]
		f := field{
			name:          declared.Name,
			index:         append(slices.Clip(parent.index), i),
			typ:           declared.Type,
			omitEmpty:     slices.Contains(options, "omitempty"),
			omitZero:      slices.Contains(options, "omitzero"),
			quoted:        slices.Contains(options, "string") && quotable(target.Kind()),
			behindPointer: parent.behindPointer,
			tagged:        validName(name),
		}
		if f.tagged {
			f.name = name
		} else if embedsStruct {
			f.behindPointer = f.behindPointer || target != declared.Type
			fields = append(fields, candidates(target, f, append(outer, t))...)
			continue
		}
		fields = append(fields, f)
	}
	return fields
}

func quotable(kind reflect.Kind) bool {
	return kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Float64
}

func validName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}
