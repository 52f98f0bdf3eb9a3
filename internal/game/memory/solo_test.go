package memory_test

import (
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
)

// soloMachine plays one player's games.
type soloMachine struct {
	clock
	game    memory.Solo
	witness *witness
	// lastUsed is when the game was dealt or, after that, last flipped.
	lastUsed time.Time
}

func (m *soloMachine) deal(t *rapid.T) {
	m.game = memory.Solo{Deal: m.game.Deal + 1, Message: max(m.game.Message, 1), Look: anyLook(t), Table: anyTable(t), Touched: m.now}
	m.witness, m.lastUsed = watch(t, m.game.Table), m.now
}

func (m *soloMachine) button() memory.Button {
	return memory.Button{Deal: m.game.Deal, Message: m.game.Message}
}

func (m *soloMachine) step(t *rapid.T) {
	button := m.button()
	switch {
	case rarely(t, 40, "restart"):
		m.deal(t)
	case rarely(t, 20, "resume in a new message"):
		m.game.Message++
	case rarely(t, 20, "button of an earlier deal"):
		button.Deal--
	case rarely(t, 60, "a day passes"):
		m.now = m.now.Add(memory.KeptFor)
	}
	card, at := anyCard(t, m.game.Table), m.anyPress(t)
	expired := at.Sub(m.lastUsed) >= memory.KeptFor
	allowed := button == m.button() && !expired && m.witness.allows(card, at)

	next, err := m.game.Flip(button, card, at, missShows)
	switch {
	case allowed != (err == nil):
		t.Fatalf("card %d at %s gave %v in %+v", card, at, err, m.game)
	case allowed:
		m.witness.saw(card, at)
		m.game, m.lastUsed = next, m.witness.newest
	case !reflect.DeepEqual(next, m.game):
		t.Fatalf("the refusal %q changed the game to %+v", err, next)
	case expired:
		m.deal(t)
	}
}

// forAnySolo runs check after every step of generated sequences.
func forAnySolo(t *testing.T, check func(*rapid.T, *soloMachine)) {
	rapid.Check(t, func(t *rapid.T) {
		m := &soloMachine{clock: clock{noon}}
		m.deal(t)
		t.Repeat(map[string]func(*rapid.T){"step": m.step, "": func(t *rapid.T) { check(t, m) }})
	})
}

func TestSoloHasAtMostTwoCardsUpAndKeepsItsMatches(t *testing.T) {
	forAnySolo(t, func(t *rapid.T, m *soloMachine) {
		for _, now := range []time.Time{m.now.Add(-time.Minute), m.now, m.now.Add(missShows)} {
			m.witness.checkSight(t, m.game.Table, now)
		}
	})
}

func TestSoloStaysWinnable(t *testing.T) {
	forAnySolo(t, func(t *rapid.T, m *soloMachine) {
		game, at := m.game, m.now.Add(missShows)
		if game.Expired(at) {
			return
		}
		for _, card := range m.witness.winningCards(game.Table) {
			var err error
			if game, err = game.Flip(m.button(), card, at, missShows); err != nil {
				t.Fatalf("card %d is refused: %v", card, err)
			}
		}
		if !game.Table.Cleared() || game.Resumable(at) {
			t.Fatalf("perfect play leaves %+v", game)
		}
	})
}

func TestNoSoloViewHoldsAHiddenFace(t *testing.T) {
	forAnySolo(t, func(t *rapid.T, m *soloMachine) {
		game := m.game
		if rapid.Bool().Draw(t, "daily") {
			game.Date = 20_000
		}
		m.witness.checkSecrecy(t, game.Table, m.now, func(table memory.Table) discord.Message {
			game.Table = table
			return drawSolo(themes, 1, game, m.now)
		})
	})
}

func TestTheBestIsTheFewestMovesThenTheLeastTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stats memory.Stats
		// A finish is ranked by one number, with moves in its high digits.
		lowest := map[memory.Size]int{}
		for played := range rapid.IntRange(1, 20).Draw(t, "games") {
			table := anyTable(t)
			moves, seconds := rapid.IntRange(12, 15).Draw(t, "moves"), rapid.IntRange(0, 99).Draw(t, "seconds")
			table.Moves, table.Started, table.Flipped = moves, noon, noon.Add(time.Duration(seconds)*time.Second)
			if rank := 100*moves + seconds; lowest[table.Size()] == 0 || rank < lowest[table.Size()] {
				lowest[table.Size()] = rank
			}
			best := stats.Finish(memory.Solo{Table: table})
			if 100*best.Moves+int(best.Took.Seconds()) != lowest[table.Size()] || stats.Cleared != played+1 {
				t.Fatalf("the best is %+v in %+v, want %v", best, stats, lowest)
			}
		}
	})
}
