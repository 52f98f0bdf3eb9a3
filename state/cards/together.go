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
	Visit: true,
	Count: func(p *player.Player, id ids.Player, duel memory.Duel) { p.Memory.CountDuel(id, duel) },
})

func duelKind() store.Kind[shared.Record[memory.Duel]] {
	kind := shared.KindOf[memory.Duel]("duel")
	kind.Upgrades = map[int]func(*store.Txn, *store.Record[shared.Record[memory.Duel]]){2: seatDuellists}
	return kind
}

// mostCredited is how many counted duels a player's record of formats 1 and 2 lists.
const mostCredited = 100

// formerDuellist is what a player's record of formats 1 and 2 has of their duels, in place of seats.
type formerDuellist struct {
	Memory struct {
		// Credited has the latest that have been counted.
		Credited map[ids.Action]time.Time `json:"credited"`
	} `json:"memory"`
	Erased time.Time `json:"erased"`
	Gone   bool      `json:"gone"`
}

// owed reports whether the release that wrote the record would still have counted a duel for its player.
func (p formerDuellist) owed(duel memory.Duel) bool {
	if p.Gone || !duel.Decided() {
		return !p.Gone
	}
	later := 0
	for id, ended := range p.Memory.Credited {
		if id == duel.ID {
			return false
		}
		if ended.After(duel.Touched) {
			later++
		}
	}
	// A duel that ended before all on a full list has dropped off it.
	return later < mostCredited && duel.Touched.After(p.Erased)
}

// seatDuellists gives a seat to each player for whom a duel of an earlier format is still to be counted.
func seatDuellists(t *store.Txn, r *store.Record[shared.Record[memory.Duel]]) {
	duel := r.Data.Game
	if r.Version == store.Format {
		return
	}
	// Those formats keep a decided duel for good until they have counted it.
	if duel.Decided() && t.Expires(r.Key) {
		r.Data.Counted = true
		r.Save(t, store.Stamp{})
		return
	}
	former := store.Records[ids.Player, formerDuellist]{Kind: &store.Kind[formerDuellist]{Name: players.Records.Name}}
	for _, id := range duel.Seats() {
		if ref := former.At(id); ref.Read(&t.Reader).Data.owed(duel) {
			t.Beside(ref.Key, func(t *store.Txn) { shared.Seat(t, id, together.Ref{ID: duel.ID}, duel.Touched) })
		}
	}
}
