package memory_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
)

const host, guest, bystander uint64 = 1, 2, 3

func rival(player uint64) uint64 { return host + guest - player }

// duelMachine plays one duel, and keeps its own account of it.
type duelMachine struct {
	clock
	duel    memory.Duel
	witness *witness

	phase         memory.Phase
	mover, winner uint64
	pairs         map[uint64]int
	idleSince     time.Time
}

func (m *duelMachine) step(t *rapid.T) {
	player := m.mover
	if rarely(t, 3, "out of turn") {
		player = rapid.SampledFrom([]uint64{rival(m.mover), bystander}).Draw(t, "player")
	}
	at, seated := m.anyPress(t), player != bystander
	invited, playing := seated && m.phase == memory.Invited, seated && m.phase == memory.Playing
	// try makes a move that should be taken if, and only if, allowed is set.
	try := func(allowed bool, move func(uint64, time.Time) (memory.Duel, error)) bool {
		next, err := move(player, at)
		if allowed != (err == nil) || !allowed && !reflect.DeepEqual(next, m.duel) {
			t.Fatalf("player %d at %s took\n%+v\nto\n%+v\nwith error %v", player, at, m.duel, next, err)
		}
		m.duel = next
		return allowed
	}
	switch {
	case rarely(t, 30, "decline"):
		if try(invited, m.duel.Decline) {
			m.phase = map[uint64]memory.Phase{host: memory.Withdrawn, guest: memory.Declined}[player]
		}
	case rarely(t, 60, "resign"):
		if try(playing, m.duel.Resign) {
			m.phase, m.winner = memory.Resigned, rival(player)
		}
	case rarely(t, 6, "claim"):
		if try(playing && player != m.mover && at.Sub(m.idleSince) >= 5*time.Minute, m.duel.Claim) {
			m.phase, m.winner = memory.Claimed, player
		}
	case m.phase == memory.Invited && rapid.Bool().Draw(t, "accept"), rarely(t, 20, "accept again"):
		if try(invited && player == guest, m.duel.Accept) {
			m.phase, m.idleSince = memory.Playing, at
		}
	default:
		card, turn := anyCard(t, m.duel.Table), m.duel.Turn
		if rarely(t, 10, "button of an earlier turn") {
			turn -= rapid.IntRange(1, 2).Draw(t, "turns ago")
		}
		flip := func(player uint64, at time.Time) (memory.Duel, error) {
			return m.duel.Flip(player, turn, card, at, missShows)
		}
		if try(playing && player == m.mover && turn == m.duel.Turn && m.witness.allows(card, at), flip) {
			m.flipped(card, at)
		}
	}
}

func (m *duelMachine) flipped(card memory.Card, at time.Time) {
	switch match, miss := m.witness.saw(card, at); {
	case match:
		m.pairs[m.mover]++
	case miss:
		m.mover = rival(m.mover)
	}
	m.idleSince = m.witness.newest
	if len(m.witness.matched) < len(m.witness.faces) {
		return
	}
	m.phase = memory.Finished
	for _, player := range []uint64{host, guest} {
		if m.pairs[player] > m.pairs[rival(player)] {
			m.winner = player
		}
	}
}

// forAnyDuel runs check after every step of generated sequences.
func forAnyDuel(t *testing.T, check func(*rapid.T, *duelMachine)) {
	rapid.Check(t, func(t *rapid.T) {
		duel := memory.Duel{
			ID: 7, Phase: memory.Invited, Look: anyLook(t), Table: anyTable(t), Touched: noon,
			Players: [2]memory.Duellist{{ID: host, Name: "ann"}, {ID: guest, Name: "bob"}},
		}
		m := &duelMachine{clock: clock{noon}, duel: duel, witness: watch(t, duel.Table), phase: memory.Invited, mover: guest, pairs: map[uint64]int{}}
		t.Repeat(map[string]func(*rapid.T){"step": m.step, "": func(t *rapid.T) {
			if m.duel.Expired(m.now.Add(memory.IdleLimit + missShows)) {
				m.now = m.duel.Touched // A long run of refusals would outlast the duel.
			}
			check(t, m)
		}})
	})
}

func TestADuelKeepsItsTurnsScoreAndCards(t *testing.T) {
	forAnyDuel(t, func(t *rapid.T, m *duelMachine) {
		duel := m.duel
		m.witness.checkSight(t, duel.Table, m.now)
		if duel.Phase != m.phase || duel.Winner != m.winner || duel.Players[memory.Host].Pairs != m.pairs[host] || duel.Players[memory.Guest].Pairs != m.pairs[guest] {
			t.Fatalf("the duel is %+v, want %s, winner %d, pairs %v", duel, m.phase, m.winner, m.pairs)
		}
		if mover := duel.Players[duel.Mover()].ID; m.phase == memory.Playing && mover != m.mover {
			t.Fatalf("player %d is to play, want %d", mover, m.mover)
		}
	})
}

func TestADuelCanAlwaysBeFinishedAndCountsOnce(t *testing.T) {
	forAnyDuel(t, func(t *rapid.T, m *duelMachine) {
		end := m.duel
		if m.phase == memory.Playing {
			at := m.duel.Touched.Add(missShows)
			for _, card := range m.witness.winningCards(m.duel.Table) {
				var err error
				if end, err = end.Flip(m.mover, m.duel.Turn, card, at, missShows); err != nil {
					t.Fatalf("card %d is refused: %v", card, err)
				}
			}
			if end.Phase != memory.Finished {
				t.Fatalf("perfect play leaves %+v", end)
			}
		}
		if !end.Decided() {
			return
		}
		var ann, bob memory.Stats
		for range 2 {
			ann.Credit(host, end)
			bob.Credit(guest, end)
		}
		if ann.Won+ann.Drawn+ann.Lost != 1 || ann.Won != bob.Lost || ann.Lost != bob.Won || ann.Drawn != bob.Drawn || (ann.Won == 1) != (end.Winner == host) {
			t.Fatalf("%+v counts as %+v and %+v", end, ann, bob)
		}
	})
}

func TestADuelGoesToWhoeverHasMorePairs(t *testing.T) {
	for guestPairs, want := range []uint64{host, host, host, 0, guest} {
		duel := memory.Duel{
			ID: 7, Phase: memory.Playing, Turn: 1, Touched: noon, Players: [2]memory.Duellist{{ID: host}, {ID: guest}},
			Table: memory.Table{Faces: []memory.Face{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5}, First: memory.None},
		}
		// The guest takes some pairs and misses, and the host takes the rest.
		cards := slices.Insert([]memory.Card{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, 2*guestPairs, 8, 10)
		for _, card := range cards {
			var err error
			if duel, err = duel.Flip(duel.Players[duel.Mover()].ID, duel.Turn, card, duel.Touched.Add(missShows), missShows); err != nil {
				t.Fatal(err)
			}
		}
		if duel.Phase != memory.Finished || duel.Winner != want {
			t.Errorf("%d pairs of 6 for the guest end as %+v", guestPairs, duel)
		}
	}
}

func TestNoDuelViewHoldsAHiddenFace(t *testing.T) {
	forAnyDuel(t, func(t *rapid.T, m *duelMachine) {
		duel := m.duel
		m.witness.checkSecrecy(t, duel.Table, m.now, func(table memory.Table) discord.Message {
			duel.Table = table
			return drawDuel(themes, duel, m.now)
		})
	})
}
