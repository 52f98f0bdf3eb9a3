package cards

import (
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
	"tilebot/state/players"
	"tilebot/state/shared"
)

// Parties keeps memory parties.
var Parties = shared.NewMode(shared.Traits[memory.Party]{
	Kind: shared.InChannel[memory.Party](),
	Count: func(p *player.Player, id ids.Player, party memory.Party) {
		p.Count(id, party.SharedGame, party.Outcome())
	},
})

// Duels keeps duels. They belong to no channel, so their kind is one of their own.
var Duels = shared.NewMode(shared.Traits[memory.Duel]{
	Kind:  *store.Declare[ids.Action](&Schema, duelKind()).Kind,
	Count: func(p *player.Player, id ids.Player, duel memory.Duel) { p.Memory.CountDuel(id, duel) },
})

func duelKind() store.Kind[shared.Record[memory.Duel]] {
	kind := shared.KindOf[memory.Duel]("duel")
	kind.Upgrades = map[int]func(*store.Txn, *store.Record[shared.Record[memory.Duel]]){2: seatDuellists}
	return kind
}

// formerDuellist is what a player's record of formats 1 and 2 has of their duels, in place of seats.
type formerDuellist struct {
	Memory struct {
		// Credited has the latest 100 that have been counted.
		Credited map[ids.Action]time.Time `json:"credited"`
	} `json:"memory"`
	Erased time.Time `json:"erased"`
	Gone   bool      `json:"gone"`
}

// seatDuellists gives a seat to each player for whom a duel of an earlier format is still to be counted.
func seatDuellists(t *store.Txn, r *store.Record[shared.Record[memory.Duel]]) {
	duel, counted := r.Data.Game, true
	if r.Version == store.Format || !r.Exists() {
		return
	}
	former := store.Records[ids.Player, formerDuellist]{Kind: &store.Kind[formerDuellist]{Name: players.Records.Name}}
	for _, id := range duel.Seats() {
		p := former.At(id).Read(&t.Reader).Data
		_, credited := p.Memory.Credited[duel.ID]
		if p.Gone || duel.Decided() && (credited || len(p.Memory.Credited) >= 100 || !duel.Touched.After(p.Erased)) {
			continue
		}
		counted = false
		t.Beside(former.At(id).Key, func(t *store.Txn) { shared.Seat(t, id, together.Ref{ID: duel.ID}, duel.Touched) })
	}
	if duel.Decided() && counted {
		r.Data.Counted = true
		r.Save(t, store.Stamp{})
	}
}
