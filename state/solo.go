package state

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/store"
)

// Solo is a player's memory game as stored. The zero Solo is none.
type Solo struct {
	memory.Solo
	// Revision changes whenever the game does.
	Revision int64
}

func soloAt(playerID uint64, daily bool) store.Ref[soloRecord] {
	if daily {
		return dailyDeals.At(playerID)
	}
	return solos.At(playerID)
}

func soloOf(r *store.Record[soloRecord]) Solo { return Solo{r.Data.solo(), r.Revision} }

// Deal is a shuffled table and its look, made ahead of the transaction that may
// store it.
type Deal struct {
	Table Table
	Look  Look
}

// NewDeal shuffles a table, with a source of its own if random is nil. For a size that
// is not known it returns the zero Deal, which [Store.StartSolo] refuses.
func NewDeal(size Size, theme string, random *rand.Rand) Deal {
	if size.String() == "" {
		return Deal{}
	}
	random = orOwnSource(random)
	return Deal{memory.Deal(size, random), memory.Look{Theme: theme, Shift: random.IntN(1 << 10)}}
}

func orOwnSource(random *rand.Rand) *rand.Rand {
	if random == nil {
		return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return random
}

// ErrDailyPlayed means that today's deal was dealt to the player but is gone.
var ErrDailyPlayed = errors.New("today's deal has been played")

// changeSolo runs change on one of the player's games, along with their record. The
// game comes back as stored, also with a refusal.
func (s *Store) changeSolo(ctx context.Context, action Action, daily bool, change func(*actor, memory.Solo) (memory.Solo, error)) (game Solo, err error) {
	if err := action.identified(); err != nil {
		return game, err
	}
	ref := soloAt(action.Player, daily)
	err = s.act(ctx, action, toPlay, func(a *actor) error {
		r, err := ref.Open(a.t)
		if err != nil {
			return err
		}
		if game = soloOf(r); a.repeat || r.Has(action.stamp()) {
			return nil
		}
		changed, err := change(a, game.Solo)
		if err != nil {
			return err
		}
		changed.Name, changed.Touched = action.Name, action.At
		changed.Look.Text = a.Settings.Tiles == player.Text
		r.Data = recordSolo(changed)
		r.Save(a.t, action.stamp())
		game = soloOf(r)
		return nil
	}, ref.Key)
	return game, err
}

// StartSolo moves the player's game to the message that answers action. It lays
// out deal, unless resume is set and there is an unfinished game.
func (s *Store) StartSolo(ctx context.Context, action Action, deal Deal, resume bool) (Solo, error) {
	return s.changeSolo(ctx, action, false, func(_ *actor, game memory.Solo) (memory.Solo, error) {
		return bringUp(game, resume && game.Resumable(action.At), deal, action)
	})
}

// RequestSolo is [Store.StartSolo], but ends no game under way unless wish agrees to
// that. Its Press is the action's. The game comes back as stored, also with a [FlipRefusal].
func (s *Store) RequestSolo(ctx context.Context, action Action, deal Deal, wish Wish) (Solo, error) {
	return s.changeSolo(ctx, action, false, func(_ *actor, game memory.Solo) (memory.Solo, error) {
		wish.Press = action.press()
		resume, err := game.Meets(wish, action.At)
		if err != nil {
			return game, err
		}
		game, err = bringUp(game, resume, deal, action)
		game.Press, game.Private = wish.Press, wish.Private || game.Private && !wish.Public
		return game, err
	})
}

// bringUp returns game, or else deal, in the message that answers action.
func bringUp(game memory.Solo, resume bool, deal Deal, action Action) (memory.Solo, error) {
	if !resume {
		return memory.Solo{Deal: action.ID, Message: action.ID, Table: deal.Table, Look: deal.Look}, deal.check()
	}
	game.Message = action.ID
	return game, nil
}

// RestartSolo deals anew in the same message, size and theme. random is as
// for [NewDeal].
func (s *Store) RestartSolo(ctx context.Context, action Action, button Button, random *rand.Rand) (Solo, error) {
	return s.restartSolo(ctx, action, button, Wish{GiveUp: button.Deal}, random)
}

// RequestRestart is [Store.RestartSolo], but refuses to end a game under way.
func (s *Store) RequestRestart(ctx context.Context, action Action, button Button) (Solo, error) {
	return s.restartSolo(ctx, action, button, Wish{}, nil)
}

func (s *Store) restartSolo(ctx context.Context, action Action, button Button, wish Wish, random *rand.Rand) (Solo, error) {
	// A deck is in another bucket, so it is read first. Should the game give way meanwhile, button is stale.
	before, err := s.Solo(ctx, action.Player, false)
	if err != nil {
		return Solo{}, err
	}
	deal, err := s.DealAgain(ctx, action.Server, before.Table.Size(), before.Look, random)
	if err != nil {
		return Solo{}, err
	}
	return s.changeSolo(ctx, action, false, func(_ *actor, game memory.Solo) (memory.Solo, error) {
		_, unwanted := game.Meets(wish, action.At)
		if err := cmp.Or(game.Admit(button, action.At), unwanted); err != nil {
			return game, err
		}
		return memory.Solo{Deal: action.ID, Message: game.Message, Table: deal.Table, Look: deal.Look, Private: game.Private}, deal.check()
	})
}

// StartDaily moves the player's daily deal to the message that answers action,
// dealing it in one of themes if today has had none, and yesterday's is not still being
// played. Everyone gets the same.
func (s *Store) StartDaily(ctx context.Context, action Action, themes []string) (Solo, error) {
	if err := cmp.Or(action.dated(), need(len(themes) > 0, "at least one theme")); err != nil {
		return Solo{}, err
	}
	return s.changeSolo(ctx, action, true, func(a *actor, game memory.Solo) (memory.Solo, error) {
		if today := a.Today(action.At); today > a.Memory.DailyDealt && !game.InOvertime(action.At) {
			lot, err := a.world.lot("deal", today)
			if err != nil {
				return game, err
			}
			deal := NewDeal(memory.Medium, themes[int(today)%len(themes)], rand.New(rand.NewChaCha8(lot)))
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
	Button    Button
	Card      Card
	MissShows time.Duration
}

// FlipSolo turns a card of the acting player's game. The game comes back as
// stored, also with a [FlipRefusal].
func (s *Store) FlipSolo(ctx context.Context, action Action, flip Flip) (game Solo, err error) {
	if err := s.begin(ctx, action.byPlayer(), checkSpan("Flip.MissShows", flip.MissShows)); err != nil {
		return game, err
	}
	ref := soloAt(action.Player, flip.Daily)
	var work *derivation
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		work = nil
		r, err := ref.Open(t)
		if err != nil {
			return err
		}
		if game = soloOf(r); r.Has(action.stamp()) {
			return nil
		}
		flipped, err := game.Flip(flip.Button, flip.Card, action.At, flip.MissShows)
		if err != nil {
			return err
		}
		if flipped.Table.Cleared() {
			p, err := openProfile(t, action.Player)
			if err != nil {
				return err
			}
			flipped.Best, flipped.Late = p.Memory.Finish(flipped), flip.Daily && p.Today(action.At) > flipped.Date
			work = p.save(t, action)
		}
		r.Data = recordSolo(flipped)
		r.Save(t, action.stamp())
		game = Solo{flipped, r.Revision}
		return nil
	}, ref.Key)
	if err == nil {
		s.deriveNow(ctx, work)
	}
	return game, err
}

// Solo returns a player's game, or their daily deal.
func (s *Store) Solo(ctx context.Context, playerID uint64, daily bool) (Solo, error) {
	r, err := soloAt(playerID, daily).Fetch(ctx, s.db)
	if err != nil {
		return Solo{}, err
	}
	return soloOf(r), nil
}
