package boards

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/posts"
	"tilebot/state/shared"
)

const (
	// RacePost shows a race.
	RacePost posts.Kind = "race"
	// MovedPost was a co-op board, which has gone on in a newer message.
	MovedPost posts.Kind = "moved"
)

// runKeptFor is how long a channel's run of co-op words waits for the next.
const runKeptFor = 90 * 24 * time.Hour

// channel names a channel's latest co-op game, and outlasts it with the channel's run.
type channel struct {
	Coop ids.Action `json:"coop"`
	Run  int        `json:"run,omitzero"`
}

var channels = store.Declare[ids.Channel](&Schema, store.Kind[channel]{
	Name: "channel", Keep: runKeptFor, Crowded: true,
})

// Coops keeps co-op games.
var Coops = shared.NewMode(shared.Traits[wordle.Coop]{
	Kind: coopKind(), Typed: true, Changed: coopChanged,
	Count: func(p *player.Player, id ids.Player, coop wordle.Coop) { p.Count(id, coop.SharedGame, coop.Outcome()) },
})

func coopKind() store.Kind[shared.Record[wordle.Coop]] {
	kind := shared.InChannel[wordle.Coop]()
	kind.Blank = func() (blank shared.Record[wordle.Coop]) {
		blank.Game.Game = wordle.CoopWord(wordle.Game{})
		return blank
	}
	return kind
}

// coopChanged keeps the channel's run, and has a board that has moved taken down.
func coopChanged(s shared.Games, t *store.Txn, before, coop wordle.Coop, at time.Time) {
	if r := channels.At(coop.Channel).Open(t); r.Data.Coop == coop.ID && r.Data.Run != coop.Run() {
		r.Data.Run = coop.Run()
		r.Save(t, store.Stamp{})
	}
	if before.Post != 0 && before.Post != coop.Post {
		s.Outdate(t, posts.Post{
			Shows: MovedPost, Of: uint64(before.Post), Server: coop.Server, Channel: coop.Channel, Message: before.Post,
		}, at)
	}
}

// OpenCoop moves a channel's live co-op board to the message that answers action, or
// begins fresh there. The game comes back as stored, also with a refusal.
func (s Boards) OpenCoop(
	ctx context.Context, action core.Action, fresh together.SharedGame, wish wordle.CoopWish,
) (wordle.Coop, error) {
	r, ref := s.DB.Reader(ctx), channels.At(fresh.Channel)
	latest := func(c channel) together.Ref { return together.Ref{Channel: fresh.Channel, ID: c.Coop} }
	game := Coops.Read(r, latest(ref.Read(r).Data))
	named := core.Need(fresh.Channel != 0 && fresh.ID != 0, "a game's channel and ID")
	if err := cmp.Or(action.ByPlayer(), named, s.CheckWord(wish.Answer, wish.Language), r.Err()); err != nil {
		return game, err
	}
	// Moving a live board counts towards the day's games, since the message that it leaves gets a record.
	if err := s.Host(ctx, action, player.HostedGame{Game: fresh.Ref, Over: game.Live(action.At)}); err != nil {
		return game, err
	}
	_, err := ref.Update(ctx, s.DB, action.Stamp(), func(t *store.Txn, c *store.Record[channel]) (err error) {
		game, err = Coops.Open(t, latest(c.Data)).BringUp(fresh, wish, c.Data.Run)
		if err == nil {
			c.Data = channel{game.ID, game.Run()}
			Coops.Change(s.Games, t, game.Ref, game, action.At)
		}
		return err
	})
	return game, err
}

// Races keeps races. A race's guesses are in its own record, so that its last guess and its end are one commit.
var Races = shared.NewMode(shared.Traits[wordle.Race]{
	Kind: shared.InChannel[wordle.Race](), Typed: true,
	Count: func(p *player.Player, id ids.Player, race wordle.Race) { p.Count(id, race.SharedGame, race.Outcome()) },
	Changed: func(s shared.Games, t *store.Txn, before, race wordle.Race, at time.Time) {
		// A lobby that has only just been posted is true.
		if race.Post != 0 && (race.Started() || before.Post != 0) {
			s.Outdate(t, posts.Post{
				Shows: RacePost, Of: uint64(race.ID), Server: race.Server, Channel: race.Channel, Message: race.Post,
			}, at)
		}
	},
})
