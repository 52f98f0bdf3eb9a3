package state

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/store"
)

// actor is the acting player in one transaction, after they have arrived.
type actor struct {
	*profile
	t     *store.Txn
	world *world
	visit player.Visit
	// repeat is set when the action has been applied before. Nothing is then saved
	// to the player's record, and the move should only report.
	repeat bool
}

type purpose bool

const (
	toPlay purpose = true
	toLook purpose = false
)

// act runs move on the acting player's record, along with any further keys
// of their bucket, and brings the leaderboards up to date.
func (s *Store) act(ctx context.Context, action Action, why purpose, move func(*actor) error, keys ...store.Key) error {
	if err := s.begin(ctx, action.byPlayer()); err != nil {
		return err
	}
	world := &world{store: s, now: action.At}
	visit := player.Visit{At: action.At, Server: action.Server, Name: action.Name, Plays: why == toPlay, Press: action.press()}
	if action.server == nil || action.server.Key != servers.At(action.Server).Key {
		_, heard, err := s.Audience(ctx, action)
		if action = heard; err != nil {
			return err
		}
	}
	world.servers = with(world.servers, action.Server, action.server.Data)
	var work *derivation
	err := s.db.TransactReading(ctx, world.read, func(t *store.Txn) error {
		p, err := openProfile(t, action.Player)
		if err != nil {
			return err
		}
		if action.At.Before(p.Erased) {
			return player.ErrErasedSince
		}
		repeat := p.record.Has(action.stamp())
		if repeat {
			work = p.derive(action.At)
		}
		if _, err := world.catchUp(p); err != nil {
			return err
		}
		if err := p.Arrive(visit, world.zoneOf); err != nil {
			return err
		}
		a := &actor{p, t, world, visit, repeat}
		if err := move(a); err != nil || repeat {
			return err
		}
		if err := a.retire(); err != nil {
			return err
		}
		work = p.save(t, action)
		return nil
	}, append(keys, players.At(action.Player).Key)...)
	if err == nil {
		s.deriveNow(ctx, work)
	}
	return err
}

// Visitor is what a player's settings and server mean for one action.
type Visitor struct {
	Settings Settings
	// Zone is the one in force for the player, and Today their date.
	Zone  *time.Location
	Today Date
	// Puzzle is the default where they are.
	Puzzle Puzzle
	// Stranded says that their next daily game would end a streak, which moving
	// back to their earlier zone can still save.
	Stranded bool
	// StillHard says that they have an unfinished game in hard mode, whatever Settings says.
	StillHard bool
	// Losses is news for the player, handed out once. It is a pointer to keep a Visitor comparable.
	Losses *[]Loss
}

func (a *actor) visitor() Visitor {
	visitor := Visitor{
		Settings: a.Settings, Zone: a.Zone, Today: a.Today(a.visit.At), Puzzle: a.world.defaultPuzzle(a.visit.Server),
		Stranded: a.Stranded(a.visit.At), StillHard: a.BoundByHardMode(a.visit),
	}
	if losses := a.TakeLosses(a.visit); losses != nil {
		visitor.Losses = &losses
	}
	return visitor
}

// Visit notes that a player has used the bot, which puts them on the server's
// leaderboards.
func (s *Store) Visit(ctx context.Context, action Action) (Visitor, error) {
	return s.Configure(ctx, action, func(*player.Settings) {})
}

// Configure is [Store.Visit] with a change to the player's settings.
func (s *Store) Configure(ctx context.Context, action Action, change func(*Settings)) (visitor Visitor, err error) {
	if err := need(change != nil, "a change"); err != nil {
		return visitor, err
	}
	err = s.act(ctx, action, toLook, func(a *actor) error {
		if !a.repeat {
			settings := a.Settings
			change(&settings)
			if err := checkSettings(settings, a.Settings); err != nil {
				return err
			}
			if err := a.Choose(settings, a.visit, a.world.zoneOf); err != nil {
				return err
			}
		}
		visitor = a.visitor()
		return nil
	})
	return visitor, err
}

// Player returns anyone's record as it stands at now, without changing it.
func (s *Store) Player(ctx context.Context, id uint64, now time.Time) (*Player, error) {
	r, err := players.At(id).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	var p *profile
	world := &world{store: s, now: now}
	err = world.answer(ctx, func() (err error) {
		if p, err = newProfile(r); err == nil {
			// It is only looked at, so it stays in the zone that it has.
			p.NoFreezes = s.noFreezes
			_, err = p.CatchUp(now, func(uint64) (*time.Location, error) { return p.Zone, nil }, world.pardoned)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return p.Player, nil
}

// ErrBoardsPending means that a player's records are deleted, but that some of
// their leaderboard rows wait for the next sweep.
var ErrBoardsPending = errors.New("some leaderboard rows are still to be removed")

// Erase deletes the acting player's records and takes them off every leaderboard, and out
// of the games that they have played with a channel.
func (s *Store) Erase(ctx context.Context, action Action) error {
	if err := s.begin(ctx, action.byPlayer()); err != nil {
		return err
	}
	var work *derivation
	var leaving []store.Job
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		p, err := openProfile(t, action.Player)
		if err != nil {
			return err
		}
		if p.record.Has(action.stamp()) || action.At.Before(p.Erased) {
			work = p.derive(action.At)
			return nil
		}
		work, leaving, err = p.erase(t, action)
		return err
	}, players.At(action.Player).Key, seats.At(action.Player).Key, hostedGames.At(action.Player).Key)
	if err != nil {
		return err
	}
	forgotten := s.promptly(ctx, func(ctx context.Context) (err error) {
		for _, job := range leaving {
			err = cmp.Or(err, s.forgetMember(ctx, job, action.At))
		}
		return err
	})
	if !s.deriveNow(ctx, work) || !forgotten {
		return ErrBoardsPending
	}
	return nil
}
