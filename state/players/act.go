package players

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// Actor is the acting player in one transaction, after they have arrived.
type Actor struct {
	*Profile
	Txn   *store.Txn
	World *World
	Visit player.Visit
	// Repeat is set when the action has been applied before. Nothing is then saved
	// to the player's record, and the move should only report.
	Repeat bool
}

// Purpose tells a game from a look at leaderboards or settings.
type Purpose bool

// The purposes.
const (
	ToPlay Purpose = true
	ToLook Purpose = false
)

// Act runs move on the acting player's record, along with any further keys
// of their bucket, and brings the leaderboards up to date.
func (s Players) Act(ctx context.Context, action core.Action, why Purpose, move func(*Actor) error, keys ...store.Key) error {
	if err := action.ByPlayer(); err != nil {
		return err
	}
	s.DB.Played(action.At)
	visit := player.Visit{At: action.At, Server: action.Server, Name: action.Name, Plays: why == ToPlay, Press: action.Click()}
	return s.DB.Transact(ctx, func(t *store.Txn) error {
		s.Hear(&t.Reader, action)
		p := s.OpenProfile(t, action.Player)
		if action.At.Before(p.Erased) {
			return player.ErrErasedSince
		}
		a := &Actor{p, t, s.World(&t.Reader, action.At), visit, p.Has(action)}
		if a.Repeat {
			s.Repeat(t, p, action)
		}
		p.CatchUp(action.At, a.World.ZoneOf, a.World.Pardoned)
		if err := p.Arrive(visit, a.World.ZoneOf); err != nil {
			return err
		}
		if err := move(a); err != nil || a.Repeat {
			return err
		}
		if p.Retires() {
			Histories.At(p.ID).Change(t, func(history *player.History) { p.Retire(*history) })
		}
		s.SaveProfile(t, p, action)
		return nil
	}, slices.Concat([]store.Key{Records.At(action.Player).Key}, keys, AudienceKeys(action))...)
}

// Visitor is what a player's settings and server mean for one action.
type Visitor struct {
	Settings player.Settings
	// Zone is the one in force for the player, and Today their date.
	Zone  *time.Location
	Today calendar.Date
	// Puzzle is the default where they are.
	Puzzle wordle.Puzzle
	// Stranded says that their next daily game would end a streak, which moving
	// back to their earlier zone can still save.
	Stranded bool
	// StillHard says that they have an unfinished game in hard mode, whatever Settings says.
	StillHard bool
	// Losses is news for the player, handed out once.
	Losses []player.Loss
}

// Visit notes that a player has used the bot, which puts them on the server's
// leaderboards. change, if set, changes their settings.
func (s Players) Visit(ctx context.Context, action core.Action, change func(*player.Settings)) (visitor Visitor, err error) {
	err = s.Act(ctx, action, ToLook, func(a *Actor) error {
		if change != nil && !a.Repeat {
			if err := a.choose(change); err != nil {
				return err
			}
		}
		visitor = a.visitor()
		return nil
	})
	if err != nil {
		return Visitor{}, err
	}
	return visitor, nil
}

func (a *Actor) visitor() Visitor {
	at := a.Visit.At
	return Visitor{
		Settings: a.Settings, Zone: a.Zone, Today: a.Today(at), Puzzle: a.World.UsualPuzzle(a.Visit.Server),
		Stranded: a.Stranded(at), StillHard: a.BoundByHardMode(a.Visit), Losses: a.TakeLosses(a.Visit),
	}
}

// Agenda is a visit that also tells how the player's day stands.
func (s Players) Agenda(ctx context.Context, action core.Action) (visitor Visitor, agenda player.Agenda, err error) {
	err = s.Act(ctx, action, ToLook, func(a *Actor) error {
		visitor, agenda = a.visitor(), a.Agenda()
		return nil
	})
	return visitor, agenda, err
}

// Agenda returns how the player's day stands where they are.
func (a *Actor) Agenda() player.Agenda {
	hasWord := func(series player.Series, date calendar.Date) bool {
		return a.World.WordDates(series).Next(date) == date
	}
	return a.Player.Agenda(a.Visit.Server, a.World.UsualPuzzle(a.Visit.Server), a.Visit.At, hasWord)
}

func (a *Actor) choose(change func(*player.Settings)) error {
	settings := a.Settings
	change(&settings)
	// Tiles that are already stored pass, since a later release may know more.
	known := []player.Tiles{"", player.Standard, player.Contrast, player.Text, a.Settings.Tiles}
	if err := cmp.Or(core.Need(slices.Contains(known, settings.Tiles), "known tiles"), core.CheckZone(settings.Zone)); err != nil {
		return err
	}
	return a.Choose(settings, a.Visit, a.World.ZoneOf)
}
