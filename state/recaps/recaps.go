// Package recaps puts together what a server is told of its members' games: the daily recap, the results
// post, each month's season with its champion's role, and the results file.
package recaps

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
	"tilebot/state/players"
	"tilebot/state/posts"
	"tilebot/state/servers"
)

// Schema has this package's kinds.
var Schema store.Schema

// Recaps reads and keeps them.
type Recaps struct{ players.Players }

// DailyRecaps is the duty of posting each server's recap. It is handed out at most once for a date, unless
// it is settled as one to retry. An abandoned game shows in it as a loss only once it has been swept.
func (s Recaps) DailyRecaps() core.Duty[recap.Recap] {
	return core.Duty[recap.Recap]{Kind: servers.RecapJob, Claim: s.claimRecap, Settle: s.settleRecap}
}

func (s Recaps) claimRecap(ctx context.Context, job store.Job, now time.Time) (*recap.Recap, error) {
	r, id := s.DB.Reader(ctx), ids.Server(job.Owner)
	server := s.ReadServer(r, id)
	// It is put together first, so that a failure to read it costs no claim.
	var report *recap.Recap
	if schedule, due := server.Recap.Claim(now, server.Zone); due {
		report = s.compile(r, server, schedule.Posted-1, now)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	claimed := false
	_, err := servers.Records.At(id).Update(ctx, s.DB, core.OwnStamp(now), func(t *store.Txn, r *servers.Record) error {
		r.Requeue(t, job)
		if !r.Exists() {
			return store.ErrUnchanged
		}
		settings, zone, doubted := &r.Data, s.ZoneOf(&t.Reader, r.Data), r.Data.Recap.Doubted
		settings.Recap, claimed = settings.Recap.Claim(now, zone)
		if !claimed || report == nil {
			return nil
		}
		report.Channel, report.Ping = settings.Recap.Channel, settings.Ping
		if report.Podium.Month != 0 {
			settings.Podium = settings.Recap.Posted
		}
		if calendar.DateOf(doubted, zone) == report.Date+1 {
			report.Doubted = doubted
		}
		return nil
	})
	if err != nil || !claimed {
		return nil, err
	}
	return report, nil
}

// settleRecap pauses a recap whose channel has refused it. It hands back one to retry, unless its day
// is over by then or it has been turned off.
func (s Recaps) settleRecap(ctx context.Context, report *recap.Recap, outcome core.Outcome) (core.Result, error) {
	if outcome.Result != core.Barred && outcome.Result != core.Retry {
		return outcome.Result, nil
	}
	doubted := report.Doubted
	if outcome.InDoubt {
		doubted = cmp.Or(doubted, outcome.Began)
	}
	outcome.InDoubt = !doubted.IsZero()
	ref, putOff := servers.Records.At(report.Server), false
	_, err := ref.Update(ctx, s.DB, core.OwnStamp(outcome.Ended), func(t *store.Txn, r *servers.Record) error {
		schedule := &r.Data.Recap
		if outcome.Result == core.Retry {
			*schedule, putOff = schedule.PutOff(report.Date+1, outcome.RetryAt(), doubted, s.ZoneOf(&t.Reader, r.Data))
		} else if schedule.Channel == report.Channel {
			schedule.Paused, schedule.Next = true, time.Time{}
		}
		return nil
	})
	if outcome.Result == core.Retry && (!putOff || err != nil) {
		return core.Missed, err
	}
	return outcome.Result, err
}

// Resting reports whether a server has been so quiet up to a date that it gets no recap of it.
func (s Recaps) Resting(ctx context.Context, server ids.Server, date calendar.Date) (bool, error) {
	played, err := leaderboards.Days.At(server).Fetch(ctx, s.DB)
	return err == nil && played.Data.Quiet(date), err
}

// compile returns nil for a server that has been quiet for too long, or if the date had neither a word nor a player.
func (s Recaps) compile(r *store.Reader, server servers.Server, date calendar.Date, now time.Time) *recap.Recap {
	if leaderboards.Days.At(server.ID).Read(r).Data.Quiet(date) {
		return nil
	}
	sections, world := s.sections(r, server, date, now), s.World(r, now)
	if len(sections[0].Groups) == 0 &&
		(server.DaysOff.Covers(date) || world.WordDates(player.SeriesOf(server.Puzzle, server.ID)).Lacks(date)) {
		sections = sections[1:]
	}
	if len(sections) == 0 {
		return nil
	}
	for i, section := range sections {
		// The date's winners may have deleted their data since.
		if recap.AnyWon(section.Groups) {
			sections[i].ServerStreak = s.serverStreak(world, server, section.Puzzle, date)
			sections[i].Streaks = leaderboards.StreaksOn(r, server.ID, section.Puzzle, date, now)
		}
	}
	report := &recap.Recap{Server: server.ID, Date: date, Sections: sections, Language: server.Language}
	report.DayOff = DayOff(r, server, date+1)
	if posted := date + 1; server.Podium == posted || server.Podium.Month() < posted.Month() {
		report.Podium = s.podium(r, server, posted.Month()-1, now)
	}
	return report
}

// serverStreak counts the days in a row, up to date, on which anyone in a server won. It also
// notes the count of an earlier date, which can no longer change.
func (s Recaps) serverStreak(
	world *players.World, server servers.Server, puzzle wordle.Puzzle, date calendar.Date,
) (days int) {
	pardoned := func(date calendar.Date) bool {
		return world.Pardoned(player.SeriesOf(puzzle, server.ID), date, server.Zone)
	}
	ctx, ref := world.Context(), leaderboards.Days.At(server.ID)
	_, err := ref.Update(ctx, s.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[leaderboards.Played]) error {
		dates, settled := r.Data[puzzle], date-player.DatesListed
		if len(dates.Won) > 0 {
			days = dates.Won.StreakTo(date, dates.Known, pardoned)
			dates.Known = recap.Tally{Date: settled, Days: dates.Won.StreakTo(settled, dates.Known, pardoned)}
			r.Data[puzzle] = dates
		}
		return world.Err()
	})
	world.Fail(err)
	return days
}

// sections returns a date's scores: in the server's usual puzzle, and then in the others that were played most.
func (s Recaps) sections(r *store.Reader, server servers.Server, date calendar.Date, now time.Time) []recap.Section {
	var sections []recap.Section
	played := leaderboards.Days.At(server.ID).Read(r).Data
	others := slices.DeleteFunc(wordle.Puzzles(s.Languages()), func(puzzle wordle.Puzzle) bool {
		return puzzle == server.Puzzle || played[puzzle].Played.RunTo(date) == 0
	})
	for _, puzzle := range slices.Insert(others, 0, server.Puzzle) {
		groups := leaderboards.Groups(r, server.ID, leaderboards.Scores(puzzle, date), now)
		if puzzle == server.Puzzle || len(groups) > 0 {
			sections = append(sections, recap.Section{Puzzle: puzzle, Groups: groups})
		}
	}
	return recap.MostPlayed(sections)
}

// Results returns a server's scores of a date, up to the day after.
func (s Recaps) Results(
	ctx context.Context, server ids.Server, puzzle wordle.Puzzle, date calendar.Date, now time.Time,
) ([]recap.Group, error) {
	if !slices.Contains(player.DatesWithRows(now), date) {
		return nil, nil
	}
	r := s.DB.Reader(ctx)
	return leaderboards.Groups(r, server, leaderboards.Scores(puzzle, date), now), r.Err()
}

// ResultsFor returns what a results post is to show, or nil if it is not needed. A post is
// only made on its own day, and is left as it is once the date's rows have lapsed.
func (s Recaps) ResultsFor(ctx context.Context, post posts.Post, now time.Time) (*recap.Recap, error) {
	r, date := s.DB.Reader(ctx), calendar.Date(post.Of)
	server := s.ReadServer(r, post.Server)
	if server.Results.Live() != post.Channel || !slices.Contains(player.DatesWithRows(now), date) ||
		post.Message == 0 && date != calendar.DateOf(now, server.Zone) {
		return nil, r.Err()
	}
	return &recap.Recap{
		Server: server.ID, Channel: post.Channel, Date: date, Sections: s.sections(r, server, date, now),
		DayOff: DayOff(r, server, date),
	}, r.Err()
}

// DayOff returns nil if a server's own puzzle has a word on a date, by the settings given, or is not in use.
func DayOff(r *store.Reader, server servers.Server, date calendar.Date) *recap.DayOff {
	if server.Pins[date] != "" || server.Puzzle != wordle.ServerWords && len(server.Pins) == 0 {
		return nil
	}
	dates := wordle.Wordless{}.Of(libraries.ReadWords(r, server.ID), server.DaysOff, server.Pins)
	switch next := dates.Next(date); next {
	case date:
		return nil
	case 0:
		return &recap.DayOff{}
	default:
		return &recap.DayOff{Next: next.At(0, server.Zone)}
	}
}
