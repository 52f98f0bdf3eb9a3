package boards

import (
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/posts"
	"tilebot/state/shared"
)

// RacePost shows a race.
const RacePost posts.Kind = "race"

// Races keeps races. A race's guesses are in its own record, so that its last guess and its end are one commit.
var Races = shared.NewMode(shared.Traits[wordle.Race]{
	Kind: shared.InChannel[wordle.Race](), Typed: true,
	Count: func(p *player.Player, id ids.Player, race wordle.Race) { p.Count(id, race.SharedGame, race.Outcome()) },
	Changed: func(s shared.Games, t *store.Txn, before, race wordle.Race, at time.Time) {
		// A lobby that has only just been posted is true.
		if race.Post != 0 && (race.Started() || before.Post != 0) {
			post := posts.Post{Shows: RacePost, Of: uint64(race.ID), Server: race.Server, Channel: race.Channel, Message: race.Post}
			s.Outdate(t, post, at)
		}
	},
})
