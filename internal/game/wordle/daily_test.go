package wordle

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
)

// regular plays one puzzle, whose word is always CRANE, in June 2026.
type regular struct {
	t    *testing.T
	zone *time.Location
	Daily
}

func utc(day, hour, minute int) time.Time {
	return time.Date(2026, 6, day, hour, minute, 0, 0, time.UTC)
}

func (r *regular) guess(at time.Time, word string) error {
	r.Daily = r.Settle(at, r.zone)
	if date := r.Playable(calendar.DateOf(at, r.zone)); date != r.Date {
		r.Daily = r.Begin(date, Game{Answer: "crane"})
	}
	var err error
	r.Daily, err = r.Play(Guess{Word: word, Listed: true}, at)
	return err
}

func (r *regular) play(at time.Time, words ...string) {
	r.t.Helper()
	for _, word := range words {
		if err := r.guess(at, word); err != nil {
			r.t.Fatalf("%s at %s: %v", word, at, err)
		}
	}
}

func (r *regular) move(at time.Time, name string) {
	r.t.Helper()
	zone, err := calendar.LoadZone(name)
	if err != nil {
		r.t.Fatal(err)
	}
	r.Daily, r.zone = r.Settle(at, r.zone).Rezone(at, r.zone, zone), zone
}

func (r *regular) wantStreak(at time.Time, current, best int) {
	r.t.Helper()
	if got := r.Settle(at, r.zone).Streak; got.Current != current || got.Best != best {
		r.t.Fatalf("at %s the streak is %d, best %d; want %d, best %d", at, got.Current, got.Best, current, best)
	}
}

// newRegular has won on the 10th and 11th.
func newRegular(t *testing.T) *regular {
	r := &regular{t: t, zone: time.UTC}
	r.play(utc(10, 12, 0), "crane")
	r.play(utc(11, 12, 0), "crane")
	return r
}

func TestALossEndsTheStreak(t *testing.T) {
	r := newRegular(t)
	r.play(utc(12, 9, 0), "aaaaa", "bbbbb", "ccccc", "ddddd", "eeeee", "fffff")
	r.wantStreak(utc(12, 9, 0), 0, 2)
	r.play(utc(13, 9, 0), "crane")
	r.wantStreak(utc(13, 9, 0), 1, 2)
}

func TestALateGameCountsForItsOwnDate(t *testing.T) {
	r := newRegular(t)
	r.play(utc(12, 23, 30), "train")
	r.play(utc(13, 0, 10), "moist")
	r.play(utc(13, 0, 29), "crane")
	if r.Date.String() != "2026-06-12" || len(r.Game.Guesses) != 3 {
		t.Fatalf("the win went to %s in %d guesses", r.Date, len(r.Game.Guesses))
	}
	r.play(utc(13, 0, 29), "crane")
	r.wantStreak(utc(13, 12, 0), 4, 4)
}

func TestAnUnfinishedGameIsLostWhenItCloses(t *testing.T) {
	for name, c := range map[string]struct{ lastGuess, closes time.Time }{
		"at midnight":    {utc(12, 23, 29), utc(13, 0, 0)},
		"after overtime": {utc(12, 23, 58), utc(13, 0, 30)},
	} {
		r := newRegular(t)
		r.play(c.lastGuess, "train")
		r.wantStreak(c.closes.Add(-time.Millisecond), 2, 2)
		r.wantStreak(c.closes, 0, 2)
		r.play(c.closes, "train")
		if len(r.Game.Guesses) != 1 || r.Stats.Played() != 3 || r.Stats.Wins() != 2 {
			t.Errorf("%s: %d rows, %+v", name, len(r.Game.Guesses), r.Stats)
		}
	}
}

func TestMovingEastBreaksNoStreak(t *testing.T) {
	skipped := newRegular(t)
	skipped.move(utc(12, 20, 0), "Pacific/Kiritimati")
	skipped.play(utc(12, 20, 0), "crane")
	skipped.wantStreak(utc(12, 20, 0), 3, 3)

	midGame := newRegular(t)
	midGame.play(utc(12, 19, 0), "train")
	midGame.move(utc(12, 20, 0), "Asia/Tokyo")
	midGame.play(utc(12, 23, 0), "crane", "crane")
	midGame.wantStreak(utc(12, 23, 0), 4, 4)
}

func TestAverageCoversTheLastThirtyGames(t *testing.T) {
	var stats Stats
	for game := range 40 {
		if _, enough := stats.Average(); enough != (game >= AverageFrom) {
			t.Fatalf("after %d games an average is %v", game, enough)
		}
		score := 3
		if game <= 10 {
			score = Lost
		}
		stats = stats.after(Result{calendar.Date(20000 + game), score})
	}
	if got, _ := stats.Average(); got != 313 {
		t.Errorf("one loss and 29 threes average %d hundredths", got)
	}
}

func TestAGameLeftOnAPardonedDateIsNoResult(t *testing.T) {
	r := newRegular(t)
	r.play(utc(12, 9, 0), "train", "moist")
	left := r.Date
	r.Daily = r.SettleWith(utc(13, 9, 0), r.zone, func(date calendar.Date) bool { return date == left })
	if !r.Forgiven || r.Abandoned.Game.Answer != "crane" || r.Abandoned.Game.Started() || r.Stats.Played() != 2 ||
		!slices.Equal(r.Stats.Remarks, []Remark{{Date: left, LeftAt: 2}}) {
		t.Errorf("got %+v", r.Daily)
	}
	r.play(utc(13, 9, 0), "crane")
	r.wantStreak(utc(13, 9, 0), 3, 3)
}

func TestASeasonAddsUpItsOwnMonthsWins(t *testing.T) {
	r := &regular{t: t, zone: time.UTC}
	r.play(utc(0, 12, 0), "crane")
	r.play(utc(1, 12, 0), "crane")
	r.play(utc(2, 12, 0), "aaaaa", "bbbbb", "ccccc", "ddddd", "eeeee", "fffff")
	r.play(utc(30, 12, 0), "aaaaa", "bbbbb", "ccccc", "ddddd", "eeeee", "crane")
	june := r.Date.Month()
	r.play(utc(31, 12, 0), "crane")
	if wins, points := r.Stats.Season(june, Result.Wins), r.Stats.Season(june, Result.Points); wins != 2 || points != 7 {
		t.Errorf("June has %d wins and %d points", wins, points)
	}
}
