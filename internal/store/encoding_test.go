package store

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/store/form"
)

// tree has each shape in which a later release can add a field. These tests call such fields x and y.
type tree struct {
	N     int             `json:"n,omitzero"`
	Inner leaf            `json:"inner,omitzero"`
	Maybe *leaf           `json:"maybe,omitzero"`
	Map   map[string]leaf `json:"map,omitempty"`
	List  []leaf          `json:"list,omitempty"`
}

type leaf struct {
	A int `json:"a,omitzero"`
	B int `json:"b,omitzero"`
}

var trees = Records[uint64, tree]{&Kind[tree]{Name: "tree"}}

// sorted returns JSON with its fields in order.
func sorted(t *testing.T, text string) string {
	t.Helper()
	value := jsontext.Value(text)
	must(t, value.Format(jsontext.ReorderRawObjects(true), jsontext.PreserveRawStrings(false)))
	return string(value)
}

func (s *rig) storedTree() string {
	s.t.Helper()
	return sorted(s.t, string(form.Field([]byte(s.raw(trees.At(1).Key)), "data")))
}

func (s *rig) changeTree(change func(*Record[tree])) {
	s.t.Helper()
	_, err := trees.At(1).Update(s.ctx, s.Store, Stamp{}, func(_ *Txn, r *Record[tree]) error {
		change(r)
		return nil
	})
	must(s.t, err)
}

func TestFieldsOfALaterReleaseStayWithWhatHasThem(t *testing.T) {
	type steps = []func(*tree)
	count := func(d *tree) { d.N++ }
	list := func(items ...leaf) steps { return steps{func(d *tree) { d.List = items }} }
	const three = `{"list":[{"a":1,"x":1},{"a":2,"x":2},{"a":3,"x":3}]}`
	s := open(t, onMiniredis.start(t))
	for _, c := range []struct {
		name, stored string
		steps        steps
		want         string
	}{
		{"at the top", `{"x":{"y":[18446744073709551615,null,"<é>"]}}`, steps{count, count, count},
			`{"n":3,"x":{"y":[18446744073709551615,null,"<é>"]}}`},
		{"nested", `{"inner":{"a":1,"x":1},"maybe":{"x":2}}`, steps{func(d *tree) { d.Inner.A, d.Maybe.B = 2, 3 }, count},
			`{"n":1,"inner":{"a":2,"x":1},"maybe":{"b":3,"x":2}}`},
		{"in an object with no known field", `{"inner":{"x":1}}`, steps{count, func(d *tree) { d.Inner.A = 1 }},
			`{"n":1,"inner":{"a":1,"x":1}}`},
		{"in a map", `{"map":{"p":{"a":1,"x":1},"q":{"x":2}}}`, steps{func(d *tree) { d.Map["p"], d.Map["r"] = leaf{B: 1}, leaf{} }},
			`{"map":{"p":{"b":1,"x":1},"q":{"x":2},"r":{}}}`},

		{"a cleared field", `{"n":1,"inner":{"a":1,"b":2,"x":1},"y":1}`, steps{func(d *tree) { d.N, d.Inner.A = 0, 0 }},
			`{"inner":{"b":2,"x":1},"y":1}`},
		{"a field that is set and cleared", `{"n":0,"x":1}`, steps{count, func(d *tree) { d.N = 0 }}, `{"x":1}`},
		{"an emptied object", `{"inner":{"a":1,"x":1},"y":1}`, steps{func(d *tree) { d.Inner.A = 0 }, count}, `{"n":1,"y":1}`},
		{"an object that is filled and emptied", `{"inner":{"x":1}}`,
			steps{func(d *tree) { d.Inner.A = 1 }, func(d *tree) { d.Inner.A = 0 }}, `{}`},
		{"a dropped pointer", `{"maybe":{"x":1}}`, steps{func(d *tree) { d.Maybe = nil }}, `{}`},
		{"an entry that is deleted and made anew", `{"map":{"p":{"x":1},"q":{"x":2}}}`,
			steps{func(d *tree) { delete(d.Map, "p") }, func(d *tree) { d.Map["p"] = leaf{} }}, `{"map":{"p":{},"q":{"x":2}}}`},
		{"an emptied map", `{"map":{"p":{"x":1}}}`, steps{func(d *tree) { clear(d.Map) }}, `{}`},

		{"an emptied list", three, list(), `{}`},
		{"a changed item, and one more", three, list(leaf{A: 1}, leaf{2, 9}, leaf{A: 3}, leaf{A: 4}),
			`{"list":[{"a":1,"x":1},{"a":2,"b":9,"x":2},{"a":3,"x":3},{"a":4}]}`},
		{"a list in another order", three, list(leaf{A: 3}, leaf{A: 1}, leaf{A: 2}),
			`{"list":[{"a":3,"x":3},{"a":1,"x":1},{"a":2,"x":2}]}`},
		{"a list that slides", three, list(leaf{A: 2}, leaf{A: 3}, leaf{A: 4}), `{"list":[{"a":2,"x":2},{"a":3,"x":3},{"a":4}]}`},
		{"a new item in the place of one that has gone", three, list(leaf{A: 4}, leaf{A: 3}, leaf{A: 2}),
			`{"list":[{"a":4},{"a":3,"x":3},{"a":2,"x":2}]}`},
		{"a changed item in the place of one that has gone", three, list(leaf{A: 1}, leaf{3, 9}),
			`{"list":[{"a":1,"x":1},{"a":3,"b":9}]}`},
		{"a new item that equals an old one", `{"list":[{"a":1,"x":1}]}`, list(leaf{A: 1}, leaf{A: 1}),
			`{"list":[{"a":1,"x":1},{"a":1}]}`},
		{"equal items that move up", `{"list":[{"a":1},{"x":1},{"x":2}]}`, list(leaf{}, leaf{}), `{"list":[{"x":1},{"x":2}]}`},
		{"one of two equal items changes", `{"list":[{"x":1},{"x":2}]}`, list(leaf{A: 1}, leaf{}),
			`{"list":[{"a":1,"x":1},{"x":2}]}`},
	} {
		ref := trees.At(1)
		s.plant(ref.Key, `{"v":3,"rev":1,"data":`+c.stored+`}`)
		for _, step := range c.steps {
			s.changeTree(func(r *Record[tree]) { step(&r.Data) })
		}
		same(t, c.name, s.storedTree(), sorted(t, c.want))

		s.plant(ref.Key, `{"v":3,"rev":1,"data":`+c.stored+`}`)
		must(t, s.Transact(s.ctx, func(t *Txn) error {
			r := ref.Open(t)
			for _, step := range c.steps {
				step(&r.Data)
				r.Save(t, Stamp{})
			}
			return nil
		}, ref.Key))
		same(t, c.name+", in one transaction", s.storedTree(), sorted(t, c.want))
	}
}

func TestFieldsOfALaterReleaseStayInTheEnvelope(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		const later = `"by":{"who":1,"data":{"n":7}}`
		for _, stored := range []string{`"data":{"x":1},` + later, later + `,"data":{"x":1}`} {
			s.plant(trees.At(1).Key, `{"v":3,"rev":1,`+stored+`}`)
			for range 2 {
				s.changeTree(func(r *Record[tree]) { r.Data.N++ })
			}
			same(t, stored, sorted(t, s.raw(trees.At(1).Key)), sorted(t, `{"v":3,"rev":3,`+later+`,"data":{"n":2,"x":1}}`))
		}
	})
}

func TestFieldsOfALaterReleaseAreNoChange(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	s.plant(trees.At(1).Key, `{"v":3,"rev":1,"data":{"x":1,"n":1}}`)
	r, err := trees.At(1).Update(s.ctx, s.Store, action(1), func(*Txn, *Record[tree]) error { return nil })
	must(t, err)
	same(t, "revision", r.Revision, 1)
	same(t, "data", s.storedTree(), `{"n":1,"x":1}`)
}

func TestReplaceDropsTheFieldsOfALaterRelease(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	for data, want := range map[int]string{1: `{"inner":{"a":1}}`, 2: `{"inner":{"a":2}}`} {
		s.plant(trees.At(1).Key, `{"v":3,"rev":1,"data":{"inner":{"a":1,"x":1},"y":1}}`)
		s.changeTree(func(r *Record[tree]) { r.Replace(tree{Inner: leaf{A: data}}) })
		same(t, "data", s.storedTree(), want)
	}
}

func TestTheExtraFieldsOfAnEarlierFormatAreDropped(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	s.plant(trees.At(1).Key, `{"v":2,"rev":1,"data":{"n":1,"inner":{"a":1,"x":1},"y":1}}`)
	s.changeTree(func(r *Record[tree]) { r.Data.N++ })
	same(t, "stored", s.raw(trees.At(1).Key), `{"v":3,"rev":2,"data":{"n":2,"inner":{"a":1}}}`)
}

func TestAKindsBlankGivesEachFieldItsDefault(t *testing.T) {
	ref := Records[uint64, leaf]{&Kind[leaf]{Name: "leaf", Blank: func() leaf { return leaf{7, 8} }}}.At(1)
	for data, want := range map[string]leaf{`{"a":1}`: {1, 8}, `{"x":1,"b":0}`: {7, 0}} {
		r, err := ref.decode(`{"v":3,"rev":1,"data":` + data + `}`)
		must(t, err)
		same(t, data, r.Data, want)
	}
}
