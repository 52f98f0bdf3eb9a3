package memory_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/game/memory"
)

func deckOf(pairs int) memory.Deck {
	deck := memory.Deck{Name: "Numbers"}
	for i := range pairs {
		deck.Pairs = append(deck.Pairs, memory.Pair{fmt.Sprint(i), fmt.Sprint("number ", i)})
	}
	return deck
}

func TestWhichDecksAreValid(t *testing.T) {
	with := func(pair memory.Pair) memory.Deck {
		deck := deckOf(6)
		deck.Pairs[5] = pair
		return deck
	}
	named := func(name string) memory.Deck { return memory.Deck{Name: name, Pairs: deckOf(6).Pairs} }
	for want, decks := range map[bool][]memory.Deck{
		true: {
			deckOf(6), deckOf(500), named(strings.Repeat("é", 32)),
			with(memory.Pair{"⭐", "⭐"}), with(memory.Pair{"long", strings.Repeat("é", 60)}),
		},
		false: {
			deckOf(5), deckOf(501), named(""), named(strings.Repeat("é", 33)),
			with(memory.Pair{"zero", "0"}), with(memory.Pair{"blank", ""}),
			with(memory.Pair{"long", strings.Repeat("é", 61)}),
		},
	} {
		for i, deck := range decks {
			if deck.Valid() != want {
				t.Errorf("deck %d of those that should be %t is not", i+1, want)
			}
		}
	}
}

func TestADealDrawsWholePairsOfADeckEitherWayRound(t *testing.T) {
	deck, random := deckOf(9), rand.New(rand.NewPCG(1, 2))
	if !deck.Deals(memory.Medium) || deck.Deals(memory.Large) {
		t.Error("nine pairs are to do for eight, and not for ten")
	}
	seen := map[memory.Pair]bool{}
	for range 20 {
		deal, drawn := deck.Deal(memory.Medium, random), map[int]bool{}
		for _, pair := range deal.Look.Pairs {
			seen[pair] = true
			drawn[max(slices.Index(deck.Pairs, pair), slices.Index(deck.Pairs, memory.Pair{pair[1], pair[0]}))] = true
		}
		if len(drawn) != 8 || drawn[-1] || !deal.Look.FromDeck() || deal.Table.Size() != memory.Medium {
			t.Fatalf("got %+v", deal)
		}
	}
	if len(seen) != 18 {
		t.Errorf("of nine pairs either way round, only %v came up", seen)
	}
	if deal := memory.NewDeal(memory.Huge, "food", random); deal.Look.FromDeck() || deal.Table.Size() != memory.Huge {
		t.Errorf("a deal of pictures is %+v", deal)
	}
}
