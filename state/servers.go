package state

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// Server is what a server's admins have set up.
type Server struct {
	// Puzzle is the default one.
	Puzzle Puzzle
	// Zone is the one in force: the server's own, else the default.
	Zone  *time.Location
	Recap RecapSchedule
	// InPlay holds the words of its own puzzle for the latest dates played, as its library has them.
	InPlay  map[Date]string
	Results ResultsChannel
	// Ping is the role that its recap mentions, if any.
	Ping uint64
	// DaysOff are those on which its own puzzle has no word.
	DaysOff Weekdays
	// AnyGuess says that its own puzzle takes any letters as a guess.
	AnyGuess bool
	// Language is empty unless one has been chosen.
	Language LanguageCode

	podium Date
}

func (s *Store) serverOf(r serverRecord) (Server, error) {
	zone, err := s.zoneOf(r)
	return Server{
		Puzzle: s.usualPuzzle(r), Zone: zone, Recap: r.Recap.schedule(), InPlay: s.inPlay(r), Ping: uint64(r.Ping), DaysOff: r.DaysOff, AnyGuess: r.AnyGuess,
		Results: ResultsChannel{Channel: uint64(r.Results.Channel), Paused: r.Results.Paused}, podium: r.Podium, Language: r.Language,
	}, err
}

// Server returns a server's settings.
func (s *Store) Server(ctx context.Context, id uint64) (Server, error) {
	r, err := servers.At(id).Fetch(ctx, s.db)
	if err != nil {
		return Server{}, err
	}
	return s.serverOf(r.Data)
}

// DefaultZone returns the zone of servers that have chosen none.
func (s *Store) DefaultZone() *time.Location { return s.zone }

// Setup is a change to a server's settings. Zero fields change nothing.
type Setup struct {
	Puzzle Puzzle
	// Zone is a name of the tz database, such as Europe/Berlin.
	Zone string
	// Hour is that of the recap, from 0 to 23.
	Hour *int
	// Channel moves the recap there and lifts a pause.
	Channel  uint64
	RecapOff bool
	// DefaultZone clears the server's own zone, where Zone is empty.
	DefaultZone bool
	// Results moves the post of each day's results to that channel, and lifts a pause.
	Results    uint64
	ResultsOff bool
	// Ping is a role for the recap to mention, and Champion one for the winners of each month.
	Ping, Champion       uint64
	PingOff, ChampionOff bool
	// Days are those on which the server's own puzzle has a word.
	Days     Weekdays
	AnyGuess *bool
}

// SetUp changes the settings of the action's server.
func (s *Store) SetUp(ctx context.Context, action Action, setup Setup) (Server, error) {
	if err := s.begin(ctx, action.inServer(), s.checkSetup(setup, action)); err != nil {
		return Server{}, err
	}
	return s.changeServer(ctx, action, func(t *store.Txn, r *serverRecord) error {
		if err := s.setUpOwnPuzzle(t, action, setup, r); err != nil {
			return err
		}
		before := r.Recap.schedule()
		zoneBefore, err := s.zoneOf(*r)
		if err != nil {
			return err
		}
		schedule := before
		if setup.Puzzle != "" {
			r.Puzzle = string(setup.Puzzle)
		}
		setsZone := setup.Zone != "" || setup.DefaultZone
		if setsZone {
			r.Zone = setup.Zone
		}
		if setup.Hour != nil {
			schedule.Hour = *setup.Hour
		}
		if setup.Channel != 0 || setup.RecapOff {
			schedule.Channel, schedule.Paused = setup.Channel, false
		}
		if err := cmp.Or(setUpRoles(t, action, setup, r), s.setUpResults(t, action, setup, r)); err != nil {
			return err
		}
		if schedule == before && !setsZone {
			return nil
		}
		zone, err := s.zoneOf(*r)
		if err == nil {
			r.Recap = recordSchedule(schedule.Replan(before, action.At, zoneBefore, zone))
		}
		return err
	})
}

func (s *Store) setUpOwnPuzzle(t *store.Txn, action Action, setup Setup, r *serverRecord) error {
	if setup.AnyGuess != nil {
		r.AnyGuess = *setup.AnyGuess
	}
	if setup.Days == 0 || setup.Days.Others() == r.DaysOff {
		return nil
	}
	library, err := libraries.At(action.Server).Open(t)
	if err == nil {
		err = s.noteWordless(t, action, *r, library.Data.library())
	}
	r.DaysOff = setup.Days.Others()
	return err
}

func setUpRoles(t *store.Txn, action Action, setup Setup, r *serverRecord) error {
	if setup.Ping != 0 || setup.PingOff {
		r.Ping = id(setup.Ping)
	}
	switch {
	case setup.Champion != 0 || setup.ChampionOff:
		return setChampion(t, action, setup.Champion)
	case setup.Hour != nil || setup.Zone != "" || setup.DefaultZone:
		return replanCrown(t, action, func([]uint64) bool { return false })
	}
	return nil
}

func (s *Store) setUpResults(t *store.Txn, action Action, setup Setup, r *serverRecord) error {
	if setup.Results != 0 || setup.ResultsOff {
		r.Results = resultsChannelRecord{Channel: id(setup.Results)}
	}
	if setup.Results != 0 || setup.Puzzle != "" && r.Results.live() != 0 {
		return s.startResults(t, action, *r, setup.Results != 0)
	}
	return nil
}

// changeServer applies change, unless the action has been applied, and keeps the
// server's jobs true.
func (s *Store) changeServer(ctx context.Context, action Action, change func(*store.Txn, *serverRecord) error) (Server, error) {
	var changed serverRecord
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := servers.At(action.Server).Open(t)
		if err != nil {
			return err
		}
		if !r.Has(action.stamp()) {
			zone, puzzle := r.Data.Zone, s.usualPuzzle(r.Data)
			if err := change(t, &r.Data); err != nil {
				return err
			}
			if err := s.notePuzzle(t, action, puzzle, r.Data); err != nil {
				return err
			}
			r.Save(t, action.stamp())
			queueRecap(t, r)
			if r.Data.Zone != zone {
				// A sweep that began before the change must not judge it by its own earlier time.
				t.Queue(zoneJob(action.Server, r.Revision), action.At)
			}
		}
		changed = r.Data
		return nil
	}, servers.At(action.Server).Key)
	if err != nil {
		return Server{}, err
	}
	return s.serverOf(changed)
}

func serverJobs(r *store.Record[serverRecord]) (store.Jobs, error) {
	// Its members may have yet to follow a change of zone. That waits for a bot's clock.
	jobs := store.Jobs{zoneJob(r.Key.Owner(), r.Revision): time.UnixMilli(max(1, r.Revision))}
	if next := r.Data.Recap.Next; next != 0 {
		jobs[recapJob(r.Key.Owner())] = next.Time()
	}
	return jobs, nil
}

func upgradeServer(t *store.Txn, r *store.Record[serverRecord]) error {
	// Another process may have moved an older time over from the former queue.
	queueRecap(t, r)
	if r.Version == 1 {
		r.Data.Span = r.Data.Pins.span()
		r.Save(t, store.Stamp{})
	}
	return keepAnswers(t, player.SeriesOf(wordle.ServerWords, r.Key.Owner()), r.Data.Pins)
}
