package state

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

const (
	namesPerScore = 20
	streaksShown  = 3
	// streaksRead is how many of today's longest streaks are looked at for yesterday's.
	streaksRead = 100
)

// DueRecaps returns some of the servers whose recap needs a look. Call it again
// after claiming those.
func (s *Store) DueRecaps(ctx context.Context, now time.Time) ([]uint64, error) {
	if err := s.begin(ctx, checkTime(now)); err != nil {
		return nil, err
	}
	due, err := s.db.Due(ctx, now, jobRecap)
	return mapped(due, func(job store.Job) uint64 { return job.Owner }), err
}

func recapJob(server uint64) store.Job { return store.Job{Kind: jobRecap, Owner: server} }

// queueRecap makes the queue agree with a server's record.
func queueRecap(t *store.Txn, r *store.Record[serverRecord]) {
	if job, next := recapJob(r.Key.Owner()), r.Data.Recap.Next; next == 0 {
		t.Drop(job)
	} else {
		t.Queue(job, next.Time())
	}
}

// ClaimRecap returns the recap that the caller is to post, or nil if none is
// due or the recap is resting. Each date's recap is handed out at most once,
// unless it is handed back with [Store.PutOffRecap].
func (s *Store) ClaimRecap(ctx context.Context, serverID uint64, now time.Time) (*Recap, error) {
	if err := s.begin(ctx, need(serverID != 0, "a server"), checkTime(now)); err != nil {
		return nil, err
	}
	server, err := s.Server(ctx, serverID)
	if err != nil {
		return nil, err
	}
	// It is put together first, so that a failure to read it costs no claim.
	var report *recap.Recap
	if schedule, due := server.Recap.Claim(now, server.Zone); due {
		if report, err = s.compileRecap(ctx, serverID, server, schedule.Posted-1, now); err != nil {
			return nil, err
		}
	}
	claimed, doubted := false, time.Time{}
	server, err = s.changeServer(ctx, ownAction(serverID, now), func(_ *store.Txn, r *serverRecord) error {
		zone, err := s.zoneOf(*r)
		if err == nil {
			var schedule recap.Schedule
			doubted = r.Recap.Doubted.Time()
			schedule, claimed = r.Recap.schedule().Claim(now, zone)
			if r.Recap = recordSchedule(schedule); claimed && report != nil && report.Podium.Month != 0 {
				r.Podium = schedule.Posted
			}
		}
		return err
	})
	if err != nil || !claimed || report == nil {
		return nil, err
	}
	report.Channel, report.Ping = server.Recap.Channel, server.Ping
	if calendar.DateOf(doubted, server.Zone) == report.Date+1 {
		report.Doubted = doubted
	}
	return report, nil
}

// ownAction is a change that nobody asked for. Its ID lets it be
// recognised if the reply to its commit is lost.
func ownAction(server uint64, now time.Time) Action {
	return Action{ID: rand.Uint64() | 1, At: now, Server: server}
}

// PutOffRecap hands back a claimed recap, with its Doubted, to be claimed again
// after wait. It reports false if the recap's day is over by then, or if the recap
// has been turned off.
func (s *Store) PutOffRecap(ctx context.Context, report *Recap, now time.Time, wait time.Duration) (putOff bool, err error) {
	if err := s.begin(ctx, need(report != nil, "a recap"), checkTime(now), checkSpan("the wait", wait)); err != nil {
		return false, err
	}
	_, err = s.changeServer(ctx, ownAction(report.Server, now), func(_ *store.Txn, r *serverRecord) error {
		zone, err := s.zoneOf(*r)
		if err == nil {
			var schedule recap.Schedule
			schedule, putOff = r.Recap.schedule().PutOff(report.Date+1, now.Add(wait), report.Doubted, zone)
			r.Recap = recordSchedule(schedule)
		}
		return err
	})
	return putOff && err == nil, err
}

// PauseRecap stops a server's recap if it still goes to the channel that has
// refused it.
func (s *Store) PauseRecap(ctx context.Context, server, channel uint64) error {
	if err := s.begin(ctx, need(server != 0 && channel != 0, "a server and a channel")); err != nil {
		return err
	}
	_, err := s.changeServer(ctx, Action{Server: server}, func(_ *store.Txn, r *serverRecord) error {
		if uint64(r.Recap.Channel) == channel {
			r.Recap.Paused, r.Recap.Next = true, 0
		}
		return nil
	})
	return err
}

// Resting reports whether a server has been so quiet up to a date that it gets no recap of it.
func (s *Store) Resting(ctx context.Context, serverID uint64, date Date) (bool, error) {
	played, err := days.At(serverID).Fetch(ctx, s.db)
	return err == nil && played.Data.quiet(date), err
}

func (r daysRecord) quiet(date calendar.Date) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(r)), func(p puzzleDaysRecord) bool { return !p.Played.days().Quiet(date) })
}

// compileRecap returns nil for a server that has been quiet for too long, or if the date had
// neither a word nor a player.
func (s *Store) compileRecap(ctx context.Context, serverID uint64, server Server, date calendar.Date, now time.Time) (*recap.Recap, error) {
	played, err := days.At(serverID).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	if played.Data.quiet(date) {
		return nil, nil
	}
	sections, err := s.sections(ctx, serverID, played.Data, server.Puzzle, date, now)
	if err != nil {
		return nil, err
	}
	if len(sections[0].Groups) == 0 {
		switch off, err := s.dayOff(ctx, serverID, server, date); {
		case err != nil, off && len(sections) == 1:
			return nil, err
		case off:
			sections = sections[1:]
		}
	}
	for i, section := range sections {
		// The date's winners may have deleted their data since.
		if recap.AnyWon(section.Groups) {
			if sections[i].ServerStreak, err = s.serverStreak(ctx, serverID, section.Puzzle, server.Zone, date, now); err != nil {
				return nil, err
			}
			if sections[i].Streaks, err = s.streaksOn(ctx, serverID, section.Puzzle, date, now); err != nil {
				return nil, err
			}
		}
	}
	report := &recap.Recap{Server: serverID, Date: date, Sections: sections, Language: server.Language}
	if posted := date + 1; server.podium == posted || server.podium.Month() < posted.Month() {
		report.Podium, err = s.podium(ctx, serverID, posted.Month()-1, now)
	}
	return report, err
}

// dayOff reports whether a server asked nobody to play on date.
func (s *Store) dayOff(ctx context.Context, serverID uint64, server Server, date calendar.Date) (bool, error) {
	if server.DaysOff.Covers(date) || server.Puzzle != wordle.ServerWords {
		return server.DaysOff.Covers(date), nil
	}
	supply, err := s.supply(ctx, serverID)
	return supply.Lacks(date), err
}

// serverStreak counts the days in a row, up to date, on which anyone in a server won. It also
// notes the count of an earlier date, which can no longer change.
func (s *Store) serverStreak(ctx context.Context, serverID uint64, puzzle wordle.Puzzle, zone *time.Location, date calendar.Date, now time.Time) (streak int, err error) {
	world := &world{store: s, now: now}
	err = s.db.TransactReading(ctx, world.read, func(t *store.Txn) error {
		r, err := days.At(serverID).Open(t)
		if err != nil || len(r.Data[puzzle].Won) == 0 {
			return err
		}
		dates := r.Data[puzzle]
		streakTo := func(last calendar.Date) int {
			return dates.Won.days().StreakTo(last, recap.Tally{Date: dates.Counted, Days: dates.Streak}, func(date calendar.Date) bool {
				is, failed := world.pardoned(player.SeriesOf(puzzle, serverID), date, zone)
				err = cmp.Or(err, failed)
				return is
			})
		}
		settled := date - player.DatesListed
		streak, dates.Streak, dates.Counted = streakTo(date), streakTo(settled), settled
		r.Data[puzzle] = dates
		r.Save(t, store.Stamp{})
		return err
	}, days.At(serverID).Key)
	return streak, err
}

// sections returns a date's scores: in the server's usual puzzle, and then in the others that were played most.
func (s *Store) sections(ctx context.Context, serverID uint64, played daysRecord, usual wordle.Puzzle, date calendar.Date, now time.Time) (sections []recap.Section, _ error) {
	others := slices.DeleteFunc(wordle.Puzzles(s.languages), func(p wordle.Puzzle) bool { return p == usual || played[p].Played.days().RunTo(date) == 0 })
	for _, puzzle := range slices.Insert(others, 0, usual) {
		groups, err := s.groups(ctx, serverID, player.Ranking{Measure: player.ByToday, Puzzle: puzzle, Date: date}, now)
		if err != nil {
			return nil, err
		}
		if puzzle == usual || len(groups) > 0 {
			sections = append(sections, recap.Section{Puzzle: puzzle, Groups: groups})
		}
	}
	return recap.MostPlayed(sections), nil
}

// streaksOn returns the longest live streaks of those who won on date, less their wins since.
func (s *Store) streaksOn(ctx context.Context, scope uint64, puzzle wordle.Puzzle, date calendar.Date, now time.Time) (streaks []recap.Streak, err error) {
	leaderboard, err := s.liveLeaderboard(ctx, scope, player.Ranking{Measure: player.ByStreak, Puzzle: puzzle}, now)
	if err != nil {
		return nil, err
	}
	lines, _, err := leaderboard.top(ctx, allPlaces, streaksRead)
	if err != nil {
		return nil, err
	}
	listed, err := store.FetchAll[memberRecord](ctx, s.db, memberKeys(scope, lines))
	for i, member := range listed {
		days := lines[i].Figure
		for later := date + 1; later <= date+2; later++ {
			if member.won(puzzle, later) {
				days--
			}
		}
		if days > 0 && member.won(puzzle, date) {
			streaks = append(streaks, recap.Streak{Name: member.Name, Days: days})
		}
	}
	slices.SortStableFunc(streaks, func(a, b recap.Streak) int { return b.Days - a.Days })
	return streaks[:min(len(streaks), streaksShown)], err
}

// scoreOn returns a member's score of date, or zero if their rows hold none. A row of an earlier
// date with the same name would lapse before this date is over.
func (r memberRecord) scoreOn(puzzle wordle.Puzzle, date calendar.Date) int {
	score := r.Rows[leaderboardName(player.Ranking{Measure: player.ByToday, Puzzle: puzzle, Date: date})]
	if score/shelfSize <= (date-1).EndEverywhere().Unix()/60 {
		return 0
	}
	return placeIn(score)
}

func (r memberRecord) won(puzzle wordle.Puzzle, date calendar.Date) bool {
	score := r.scoreOn(puzzle, date)
	return score != 0 && score != wordle.Lost
}

// groups returns a leaderboard of Wordle scores, score by score.
func (s *Store) groups(ctx context.Context, scope uint64, ranking player.Ranking, now time.Time) ([]recap.Group, error) {
	leaderboard, err := s.liveLeaderboard(ctx, scope, ranking, now)
	if err != nil {
		return nil, err
	}
	var groups []recap.Group
	for score := 1; score <= wordle.Lost; score++ {
		lines, count, err := leaderboard.top(ctx, places{score, score}, namesPerScore)
		if err == nil {
			err = s.name(ctx, scope, lines)
		}
		if err != nil {
			return nil, err
		}
		if count > 0 {
			groups = append(groups, recap.Group{Score: score, Count: count, Names: mapped(lines, func(l player.Line) string { return l.Name })})
		}
	}
	return groups, nil
}

// Results returns a server's scores of a date, up to the day after.
func (s *Store) Results(ctx context.Context, server uint64, puzzle Puzzle, date Date, now time.Time) ([]ScoreGroup, error) {
	if !slices.Contains(player.DatesWithRows(now), date) {
		return nil, nil
	}
	return s.groups(ctx, server, player.Ranking{Measure: player.ByToday, Puzzle: puzzle, Date: date}, now)
}

// ChallengeResults returns the scores of those who have finished a challenge.
func (s *Store) ChallengeResults(ctx context.Context, challenge uint64, now time.Time) ([]ScoreGroup, error) {
	return s.groups(ctx, challenge, player.Ranking{Measure: player.ByChallenge}, now)
}
