package memory_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/ruletest"
)

// partyMiss is how long a miss shows in a party here, which goes by whole seconds.
const partyMiss = 2 * time.Second

// newParty has its pairs side by side.
func newParty() memory.Party {
	table := memory.Table{Faces: memory.Faces{0, 0, 1, 1, 2, 2, 3, 3}, First: memory.None}
	return memory.NewParty(ruletest.Begun(1, noon), memory.Deal{Table: table})
}

// turn has a member turn cards in that second of the party.
func turn(party memory.Party, member together.Member, at int, cards ...memory.Card) memory.Party {
	for _, card := range cards {
		party = ruletest.Must(party.Flip(member, card, second(at), partyMiss))
	}
	return party
}

func TestWhoMayTurnACard(t *testing.T) {
	first, match, miss := turn(newParty(), ann, 0, 0), turn(newParty(), ann, 0, 0, 1), turn(newParty(), ann, 0, 0, 2)
	for name, c := range map[string]struct {
		party  memory.Party
		member together.Member
		at     int
		// wait is in seconds, and holder says that it is for ann.
		wait   int
		holder bool
	}{
		"the holder":                    {first, ann, 9, 0, false},
		"another, during the hold":      {first, bob, 9, 1, true},
		"another, after the hold":       {first, bob, 10, 0, false},
		"the holder, after the hold":    {first, ann, 10, 3, false},
		"the holder, after a match":     {match, ann, 9, 0, false},
		"another, after a match":        {match, bob, 4, 6, true},
		"another, after a miss":         {miss, bob, 2, 0, false},
		"whoever missed":                {miss, ann, 3, 2, false},
		"whoever missed, if none cares": {miss, ann, 5, 0, false},
	} {
		_, err := c.party.Flip(c.member, 5, second(c.at), partyMiss)
		wait, waits := errors.AsType[together.WaitError](err)
		if waits != (err != nil) || wait.Left != time.Duration(c.wait)*time.Second || c.holder != (wait.Holder != nil && *wait.Holder == ann) {
			t.Errorf("%s: got %#v", name, err)
		}
	}
	ruletest.WantRefusal[memory.Party](t, memory.ErrDuringMiss)(miss.Flip(bob, 5, second(1), partyMiss))
}

func TestACardTurnsBackWhenItsTimeIsUp(t *testing.T) {
	party := turn(newParty(), ann, 0, 0)
	if party.TableAt(second(9)).First != 0 || !party.Changes(second(9)).Equal(second(10)) || party.TableAt(second(10)).First != memory.None || !party.TimedOut(second(10)) {
		t.Error("want the card up for ten seconds")
	}
	if table := turn(party, bob, 10, 1).Table; table.First != 1 || table.Moves != 0 {
		t.Errorf("a card was compared with one that had turned back: %+v", table)
	}
}

func TestAPartyRanksItsPlayers(t *testing.T) {
	party := turn(turn(turn(newParty(), cy, 0, 0, 2), ann, 2, 0, 1, 2, 3), bob, 12, 4, 5, 6, 7)
	ruletest.WantOutcome(t, party.Outcome(), "1. ann 2*", "1. bob 2*", "3. cy 0")
	ruletest.WantRefusal[memory.Party](t, together.ErrOver)(party.Flip(cy, 0, second(30), partyMiss))
	ruletest.WantOutcome(t, turn(newParty(), ann, 0, 0, 1, 2, 3, 4, 5, 6, 7).Outcome(), "1. ann 4")
}

func TestAFullPartyIsOnlyForItsPlayers(t *testing.T) {
	party := newParty()
	for i := range memory.MostGuests {
		party = turn(party, together.Member{ID: ids.Player(i + 2)}, 10*i, 0)
	}
	ruletest.WantRefusal[memory.Party](t, together.ErrFull)(party.Flip(ann, 0, second(5000), partyMiss))
	ruletest.WantRefusal[memory.Party](t, nil)(party.Flip(bob, 0, second(5000), partyMiss))
}

func TestAPartyKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		party := newParty()
		party.Table = memory.Shuffle(party.Table.Size(), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "shuffle"), 0)))
		clock := ruletest.NewClock(
			0, 0, time.Millisecond, partyMiss, memory.FirstChance, memory.HoldLasts-time.Millisecond,
		)
		// What an onlooker knows: who turned the card that is up, and when.
		var holder together.Member
		var since time.Time
		up, pairs := memory.None, map[together.Member]int{}
		t.Repeat(map[string]func(*rapid.T){"flip": func(t *rapid.T) {
			member, card := ruletest.AnyMember(t), memory.Card(rapid.IntRange(-1, 8).Draw(t, "card"))
			at := clock.AnyPress(t)
			flip := func(p memory.Party) (memory.Party, error) { return p.Flip(member, card, at, partyMiss) }
			if !ruletest.Move(t, &party, flip) {
				return
			}
			switch {
			case up == memory.None || at.Sub(since) >= 10*time.Second:
				up, holder, since = card, member, party.Table.Flipped
			case member != holder:
				t.Fatalf("%s has turned a card during the move of %s", member.Name, holder.Name)
			case party.Table.Last != memory.Move{up, card}:
				t.Fatalf("%d and %d were turned, but %v compared", up, card, party.Table.Last)
			case party.Table.Faces[up] == party.Table.Faces[card]:
				pairs[member]++
				fallthrough
			default:
				up = memory.None
			}
			if party.Table.First != up {
				t.Fatalf("card %d is up, want %d", party.Table.First, up)
			}
			found := 0
			for _, result := range party.Outcome().Results {
				if found += result.Points; result.Points != pairs[result.Member] {
					t.Fatalf("%s has %d pairs, want %d", result.Name, result.Points, pairs[result.Member])
				}
			}
			if found != party.Table.Found() || party.Over(clock.Now) != (found == 4) {
				t.Fatalf("%d pairs have been scored in %+v", found, party)
			}
		}})
	})
}
