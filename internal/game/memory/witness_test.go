package memory_test

import (
	"reflect"
	"slices"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/memory"
)

// witness follows one deal as someone would who sees which presses are taken and
// can look under the cards. It shares no logic with the rules.
type witness struct {
	faces   []memory.Face
	matched map[memory.Card]bool
	// latest holds the cards of the move under way, or else of the last one.
	latest   []memory.Card
	moves    int
	newest   time.Time
	missEnds time.Time
}

func watch(t *rapid.T, table memory.Table) *witness {
	copies := map[memory.Face]int{}
	for _, face := range table.Faces {
		copies[face]++
	}
	for face := range memory.Face(table.Size().Pairs()) {
		if copies[face] != 2 {
			t.Fatalf("the deal %v has face %d %d times", table.Faces, face, copies[face])
		}
	}
	return &witness{faces: slices.Clone(table.Faces), matched: map[memory.Card]bool{}}
}

// allows reports whether a press made at that time should turn card up.
func (w *witness) allows(card memory.Card, at time.Time) bool {
	onTable := card >= 0 && int(card) < len(w.faces)
	return onTable && !w.matched[card] && !slices.Equal(w.latest, []memory.Card{card}) && !at.Before(w.missEnds)
}

// saw notes a press that was taken.
func (w *witness) saw(card memory.Card, at time.Time) (match, miss bool) {
	if at.After(w.newest) {
		w.newest = at
	}
	if len(w.latest) != 1 {
		w.latest = []memory.Card{card}
		return false, false
	}
	first := w.latest[0]
	w.latest = append(w.latest, card)
	w.moves++
	if w.faces[first] != w.faces[card] {
		w.missEnds = w.newest.Add(missShows)
		return false, true
	}
	w.matched[first], w.matched[card] = true, true
	return true, false
}

// state is how card should lie at now.
func (w *witness) state(card memory.Card, now time.Time) memory.State {
	switch {
	case w.matched[card]:
		return memory.Matched
	case !slices.Contains(w.latest, card):
		return memory.Down
	case len(w.latest) == 1:
		return memory.Up
	case now.Before(w.missEnds):
		return memory.Missed
	}
	return memory.Down
}

// checkSight holds the table to the witness, who has at most two unmatched cards
// up and never forgets a match.
func (w *witness) checkSight(t *rapid.T, table memory.Table, now time.Time) {
	sight := table.Sight(now)
	if sight.Moves != w.moves || 2*sight.Found != len(w.matched) || !slices.Equal(table.Faces, w.faces) {
		t.Fatalf("the table is %+v after %+v", table, w)
	}
	for card, seen := range sight.Cards {
		want := memory.Seen{Card: memory.Card(card), State: w.state(memory.Card(card), now)}
		if want.State != memory.Down {
			want.Face = w.faces[card]
			if slices.Index(w.faces, want.Face) != card {
				want.Side = 1
			}
		}
		if seen != want {
			t.Fatalf("a card is seen as %+v, want %+v", seen, want)
		}
	}
}

// winningCards returns presses that clear the table without a miss.
func (w *witness) winningCards(table memory.Table) (cards []memory.Card) {
	if len(w.latest) == 1 {
		cards = append(cards, twin(table, w.latest[0]))
	}
	for card := range memory.Card(len(w.faces)) {
		if other := twin(table, card); card < other && !w.matched[card] && !slices.Contains(cards, card) && !slices.Contains(cards, other) {
			cards = append(cards, card, other)
		}
	}
	return cards
}

// checkSecrecy fails if the sight of a table tells anything of its hidden cards: it must not change when
// they swap faces. Only a card's side is let off, which says whether its twin lies before it.
func (w *witness) checkSecrecy(t *rapid.T, table memory.Table, now time.Time) {
	var hidden []int
	for card := range memory.Card(len(w.faces)) {
		if !w.matched[card] && !slices.Contains(w.latest, card) {
			hidden = append(hidden, int(card))
		}
	}
	swapped := table
	swapped.Faces = slices.Clone(table.Faces)
	for i, from := range rapid.Permutation(hidden).Draw(t, "swap") {
		swapped.Faces[hidden[i]] = table.Faces[from]
	}
	sight, other := table.Sight(now), swapped.Sight(now)
	for _, cards := range [][]memory.Seen{sight.Cards, sight.Last, other.Cards, other.Last} {
		for i, seen := range cards {
			if seen.State != memory.Down {
				cards[i].Side = 0
			}
		}
	}
	if !reflect.DeepEqual(sight, other) {
		t.Fatalf("hidden faces change the sight from\n%+v\nto\n%+v", sight, other)
	}
}
