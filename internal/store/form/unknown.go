package form

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type (
	object = map[string]jsontext.Value
	list   = []jsontext.Value
)

// KeepUnknown returns changed with the fields that stored has beyond known, which is stored as this release
// would write it. They are kept at any depth, for as long as the object that has them is. Doing that here
// spares every stored type a field for them, and every rule that rebuilds a value the care to carry it along.
// An object that gets a wholly new value in one save is still the same object, and one that is left out is gone.
func KeepUnknown(stored, known, changed jsontext.Value) jsontext.Value {
	switch kind := stored.Kind(); {
	case kind == '{' && changed.Kind() == kind:
		was, is := partsOf[object](known), partsOf[object](changed)
		for name, value := range partsOf[object](stored) {
			switch {
			case is[name] != nil:
				is[name] = KeepUnknown(value, was[name], is[name])
			case was[name] == nil:
				is[name] = value
			}
		}
		return jsontext.Value(Encode(&is))
	case kind == '[' && changed.Kind() == kind:
		items, was, is := partsOf[list](stored), partsOf[list](known), partsOf[list](changed)
		for i, from := range origins(was, is) {
			// An item that has been emptied, as when its player's data is deleted, keeps nothing.
			emptied := from >= 0 && string(is[i]) == "{}" && string(was[from]) != "{}"
			if from >= 0 && from < len(items) && !emptied {
				is[i] = KeepUnknown(items[from], was[from], is[i])
			}
		}
		return jsontext.Value(Encode(&is))
	}
	return changed
}

// Field returns one of an object's.
func Field(of jsontext.Value, name string) jsontext.Value { return partsOf[object](of)[name] }

func partsOf[T any](value jsontext.Value) (parts T) {
	_ = json.Unmarshal(value, &parts, Stored) // What is absent has no parts.
	return parts
}

// origins returns where each item of a list was before, or -1. If no item has moved and the list has not
// shrunk, one that differs is taken to have changed in its place. Otherwise it is taken to be new, since
// to lose a field is better than to get another item's.
func origins(before, after list) []int {
	from, left := slices.Repeat([]int{-1}, len(after)), slices.Clone(before)
	inPlace := len(after) >= len(before)
	for i, old := range before {
		if inPlace && bytes.Equal(old, after[i]) {
			from[i], left[i] = i, nil
		}
	}
	for i, item := range after {
		if from[i] >= 0 {
			continue
		}
		from[i] = slices.IndexFunc(left, func(old jsontext.Value) bool { return bytes.Equal(old, item) })
		if from[i] >= 0 {
			left[from[i]], inPlace = nil, false
		}
	}
	if inPlace {
		for i := range before {
			from[i] = i
		}
	}
	return from
}
