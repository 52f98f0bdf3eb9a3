// Package cards keeps Memory's games: each player's own and their daily deal, duels and
// parties, and the decks that servers have brought.
package cards

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/once"
	"tilebot/internal/game/player"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
)

// Schema has this package's kinds.
var Schema store.Schema

var solos, dailyDeals = declareGame("solo"), declareGame("deal")

func declareGame(name string) store.Records[ids.Player, memory.Solo] {
	return store.Declare[ids.Player](&Schema, store.Kind[memory.Solo]{Name: name, Keep: memory.KeptFor, Personal: true})
}

// Cards keeps them.
type Cards struct{ players.Players }

// Solo is a player's memory game as stored. The zero Solo is none.
type Solo struct {
	memory.Solo
	// Revision changes whenever the game does.
	Revision int64
}

func soloAt(id ids.Player, daily bool) store.Ref[memory.Solo] {
	if daily {
		return dailyDeals.At(id)
	}
	return solos.At(id)
}

// Solo returns a player's game, or their daily deal.
func (s Cards) Solo(ctx context.Context, id ids.Player, daily bool) (Solo, error) {
	r, err := soloAt(id, daily).Fetch(ctx, s.DB)
	return Solo{r.Data, r.Revision}, err
}

// bringUp runs change on one of the player's games, along with their record. The
// game comes back as stored, also with a refusal.
func (s Cards) bringUp(
	ctx context.Context, action core.Action, daily bool, change func(*players.Actor, memory.Solo) (memory.Solo, error),
) (game Solo, err error) {
	ref := soloAt(action.Player, daily)
	err = s.Act(ctx, action, players.ToPlay, func(a *players.Actor) error {
		r := ref.Open(a.Txn)
		game = Solo{r.Data, r.Revision}
		if a.Repeat || r.Has(action.Stamp()) {
			return nil
		}
		changed, err := change(a, r.Data)
		err = cmp.Or(action.Identified(), err, core.Need(changed.Valid(), "a whole deal, of a known size"))
		if err != nil {
			return err
		}
		changed.Name, changed.Touched, changed.Look.Text = action.Name, action.At, a.Settings.Tiles == player.Text
		if changed.Deal != r.Data.Deal {
			r.Replace(changed)
		}
		r.Data = changed
		r.Save(a.Txn, action.Stamp())
		game = Solo{r.Data, r.Revision}
		return nil
	}, ref.Key)
	return game, err
}

// StartSolo moves the player's game to the message that answers action, if that will do for wish, and
// otherwise lays out deal there. It ends no game under way unless wish agrees to that.
func (s Cards) StartSolo(ctx context.Context, action core.Action, deal memory.Deal, wish memory.Wish) (Solo, error) {
	wish.Press = action.Click()
	return s.bringUp(ctx, action, false, func(_ *players.Actor, game memory.Solo) (memory.Solo, error) {
		resume, err := game.Meets(wish, action.At)
		if !resume {
			game = memory.Solo{Deal: action.ID, Table: deal.Table, Look: deal.Look}
		}
		game.Message, game.Asked = action.ID, once.Click(wish.Press, action.At)
		game.Private = wish.Private || game.Private && !wish.Public
		return game, err
	})
}

// Restart deals anew in the same message, size and theme. It ends a game under way only if the player gives that up.
func (s Cards) Restart(ctx context.Context, action core.Action, button memory.Button, giveUp bool) (Solo, error) {
	// A deck is in another bucket, so it is read first. Should the game give way meanwhile, button is stale.
	before, err := s.Solo(ctx, action.Player, false)
	if err != nil {
		return Solo{}, err
	}
	deal, err := s.DealAgain(ctx, action.Server, before.Table.Size(), before.Look)
	if err != nil {
		return Solo{}, err
	}
	var wish memory.Wish
	if giveUp {
		wish.GiveUp = button.Deal
	}
	return s.bringUp(ctx, action, false, func(_ *players.Actor, game memory.Solo) (memory.Solo, error) {
		_, unwanted := game.Meets(wish, action.At)
		next := memory.Solo{Deal: action.ID, Table: deal.Table, Look: deal.Look}
		next.Message, next.Private = game.Message, game.Private
		return next, cmp.Or(game.Admit(button, action.At), unwanted)
	})
}

// ErrDailyPlayed means that today's deal was dealt to the player but is gone.
var ErrDailyPlayed = errors.New("today's deal has been played")

// StartDaily moves the player's daily deal to the message that answers action,
// dealing it in one of themes if today has had none, and yesterday's is not still being
// played. Everyone gets the same.
func (s Cards) StartDaily(ctx context.Context, action core.Action, themes []string) (Solo, error) {
	if err := core.Need(len(themes) > 0, "at least one theme"); err != nil {
		return Solo{}, err
	}
	return s.bringUp(ctx, action, true, func(a *players.Actor, game memory.Solo) (memory.Solo, error) {
		if today := a.Today(action.At); today > a.Memory.DailyDealt && !game.InOvertime(action.At) {
			random := rand.New(rand.NewChaCha8(s.Lot(a.World.Reader, "deal", today)))
			deal := memory.NewDeal(memory.Medium, themes[int(today)%len(themes)], random)
			game = memory.Solo{Deal: action.ID, Date: today, Table: deal.Table, Look: deal.Look}
			a.Memory.DailyDealt = today
		} else if game.Expired(action.At) {
			return game, ErrDailyPlayed
		}
		game.Message = action.ID
		return game, nil
	})
}

// Flip is a press on a card of a solo game.
type Flip struct {
	Daily     bool
	Button    memory.Button
	Card      memory.Card
	MissShows time.Duration
}

// FlipSolo turns a card of the acting player's game. The game comes back as stored, also with a [memory.Refusal].
func (s Cards) FlipSolo(ctx context.Context, action core.Action, flip Flip) (Solo, error) {
	if err := cmp.Or(action.ByPlayer(), core.Need(flip.MissShows >= 0, "a Flip.MissShows from zero")); err != nil {
		return Solo{}, err
	}
	ref := soloAt(action.Player, flip.Daily)
	r, err := ref.Update(ctx, s.DB, action.Stamp(), func(t *store.Txn, r *store.Record[memory.Solo]) (err error) {
		s.Hear(&t.Reader, action)
		game := &r.Data
		if flip.Daily && game.Left(action.At) && s.OpenProfile(t, action.Player).Today(action.At) > game.Date {
			return memory.ErrExpired
		}
		*game, err = game.Flip(flip.Button, flip.Card, action.At, flip.MissShows)
		if err == nil && game.Table.Cleared() {
			p := s.OpenProfile(t, action.Player)
			game.Best, game.Late = p.Memory.Finish(*game), flip.Daily && p.Today(action.At) > game.Date
			s.SaveProfile(t, p, action)
		}
		return err
	}, players.AudienceKeys(action)...)
	return Solo{r.Data, r.Revision}, err
}
