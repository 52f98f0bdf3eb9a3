// Package setups makes the changes that a server's admins ask for, with all that follows from each.
package setups

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
	"tilebot/state/posts"
	"tilebot/state/recaps"
	"tilebot/state/servers"
)

// Setups makes them.
type Setups struct{ players.Players }

// Setup is a change to a server's settings. Zero fields change nothing.
type Setup struct {
	Puzzle wordle.Puzzle
	// Zone is a name of the tz database, such as Europe/Berlin.
	Zone string
	// DefaultZone clears the server's own zone, where Zone is empty.
	DefaultZone bool
	// Hour is that of the recap, from 0 to 23.
	Hour *int
	// Channel moves the recap there and lifts a pause.
	Channel  ids.Channel
	RecapOff bool
	// Results moves the post of each day's results to that channel, and lifts a pause.
	Results    ids.Channel
	ResultsOff bool
	// Ping is a role for the recap to mention, and Champion one for the winners of each month.
	Ping, Champion       ids.Role
	PingOff, ChampionOff bool
	// Days are those on which the server's own puzzle has a word.
	Days     calendar.Weekdays
	AnyGuess *bool
}

func (s Setup) setsZone() bool { return s.Zone != "" || s.DefaultZone }

// apply changes the settings themselves.
func (s Setup) apply(to *servers.Settings) {
	to.OwnPuzzle = cmp.Or(s.Puzzle, to.OwnPuzzle)
	to.Recap.Hour = *cmp.Or(s.Hour, &to.Recap.Hour)
	to.AnyGuess = *cmp.Or(s.AnyGuess, &to.AnyGuess)
	if s.setsZone() {
		to.OwnZone = s.Zone
	}
	if s.Channel != 0 || s.RecapOff {
		to.Recap.Channel, to.Recap.Paused = s.Channel, false
	}
	if s.Results != 0 || s.ResultsOff {
		to.Results = recap.ResultsChannel{Channel: s.Results}
	}
	if s.Ping != 0 || s.PingOff {
		to.Ping = s.Ping
	}
	if s.Days != 0 {
		to.DaysOff = s.Days.Others()
	}
}

// Foresee returns a server as setup would leave it, and whether now would then be on a day off.
func (s Setups) Foresee(
	ctx context.Context, server servers.Server, setup Setup, now time.Time,
) (servers.Server, *recap.DayOff, error) {
	r := s.DB.Reader(ctx)
	setup.apply(&server.Settings)
	server = s.ServerOf(r, server.ID, server.Settings)
	return server, recaps.DayOff(r, server, calendar.DateOf(now, server.Zone)), r.Err()
}

// SetUp changes the settings of the action's server.
func (s Setups) SetUp(ctx context.Context, action core.Action, setup Setup) (servers.Server, error) {
	err := cmp.Or(
		core.Need(setup.Hour == nil || *setup.Hour >= 0 && *setup.Hour < 24, "an hour from 0 to 23"),
		core.Need(setup.Days <= calendar.WholeWeek, "no more than the seven days of a week"),
		core.CheckZone(setup.Zone), s.CheckPuzzle(cmp.Or(setup.Puzzle, wordle.ServerWords)),
	)
	if err != nil {
		return servers.Server{}, err
	}
	return s.change(ctx, action, func(t *store.Txn, before servers.Server, settings *servers.Settings) error {
		setup.apply(settings)
		server := s.ServerOf(&t.Reader, action.Server, *settings)
		if server.DaysOff != before.DaysOff {
			s.Libraries.NoteWordless(t, action, before.Settings)
		}
		if setup.Champion != 0 || setup.ChampionOff {
			recaps.SetChampion(t, action, setup.Champion)
		} else if setup.Hour != nil || setup.setsZone() {
			recaps.ReplanCrown(t, action, func([]ids.Player) bool { return false })
		}
		if server.Results.Live() != 0 && (setup.Results != 0 || setup.Puzzle != "" || setup.Days != 0) {
			posts.StartResults(t, server, setup.Results != 0, action.At)
		}
		if server.Recap != before.Recap || setup.setsZone() {
			settings.Recap = server.Recap.Replan(before.Recap, action.At, before.Zone, server.Zone)
		}
		return nil
	})
}

// SetServerLanguage changes the language of the action's server, and puts its library into that language's letters.
// If that spoils any word it returns a [libraries.LosesWordsError], unless agreed is the revision of such an error.
func (s Setups) SetServerLanguage(
	ctx context.Context, action core.Action, code language.Code, agreed int64,
) (servers.Server, error) {
	if err := cmp.Or(core.Need(code != "", "a language"), s.CheckLanguage(code)); err != nil {
		return servers.Server{}, err
	}
	// The library remembers the action, which may go on to change the server's other settings.
	return s.change(ctx, action.Again(), func(t *store.Txn, before servers.Server, settings *servers.Settings) error {
		if before.Results.Live() != 0 {
			posts.StartResults(t, before, false, action.At)
		}
		return s.Libraries.ChangeLanguage(t, action, settings, code, agreed)
	})
}

// change applies a change once, and notes any new default puzzle or zone.
func (s Setups) change(
	ctx context.Context, action core.Action, change func(*store.Txn, servers.Server, *servers.Settings) error,
) (servers.Server, error) {
	ref := servers.Records.At(action.Server)
	stored, err := ref.Update(ctx, s.DB, action.Stamp(), func(t *store.Txn, r *servers.Record) error {
		before := s.ServerOf(&t.Reader, action.Server, r.Data)
		if err := cmp.Or(action.InServer(), change(t, before, &r.Data)); err != nil {
			return err
		}
		if s.UsualPuzzle(r.Data) != before.Puzzle {
			recaps.NotePuzzle(t, action.Server, before.Puzzle, calendar.DateOf(action.At, s.ZoneOf(&t.Reader, r.Data)))
		}
		if r.Data.OwnZone != before.OwnZone {
			// A sweep that began before the change must not judge it by its own earlier time.
			// An import or an earlier format may have queued the job of the stored revision.
			t.Queue(servers.Rezone(action.Server, r.Revision+1), action.At)
		}
		return nil
	})
	r := s.DB.Reader(ctx)
	return s.ServerOf(r, action.Server, stored.Data), cmp.Or(err, r.Err())
}

// Hide takes a player off the leaderboards of the action's server, or puts them back,
// and reports whether they are now hidden.
func (s Setups) Hide(ctx context.Context, action core.Action, id ids.Player) (hidden bool, err error) {
	return s.SetHidden(ctx, action, id, func(was bool) bool { return !was })
}

// SetHidden is [Setups.Hide], with hide to say which it is to be.
func (s Setups) SetHidden(ctx context.Context, action core.Action, id ids.Player, hide func(bool) bool) (bool, error) {
	return s.ChangeHidden(ctx, action, id, hide, func(t *store.Txn, hidden bool) {
		recaps.ReplanCrown(t, action, func(holders []ids.Player) bool {
			return !hidden || slices.Contains(holders, id)
		})
	})
}
