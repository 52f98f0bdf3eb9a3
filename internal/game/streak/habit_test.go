package streak_test

import (
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
	"tilebot/internal/testkit/ruletest"
)

func TestMain(m *testing.M) { ruletest.Main(m, 300) }

// dice is a daily game that is not Wordle: roll a six in a few tries.
type dice struct{ tries, rolled, last int }

const six = 6

func (d dice) Dealt() bool   { return d.tries > 0 }
func (d dice) Started() bool { return d.rolled > 0 }
func (d dice) Won() bool     { return d.last == six }
func (d dice) Over() bool    { return d.Won() || d.Started() && d.rolled == d.tries }

func (d dice) after(roll int) dice { return dice{d.tries, d.rolled + 1, roll} }

type habit = streak.Habit[dice]

func never(calendar.Date) bool { return false }

// rezoned is all that a game has to do for a change of zone.
func rezoned(h habit, now time.Time, from, to *time.Location) habit {
	if !streak.Shortens(now, from, to) {
		return h
	}
	h, _ = h.Advance(now, from, never)
	return h.Hold(now, from)
}

func utc(day, hour, minute int) time.Time {
	return time.Date(2026, 6, day, hour, minute, 0, 0, time.UTC)
}

func june(day int) calendar.Date { return calendar.DateOf(utc(day, 0, 0), time.UTC) }

// regular plays dice in June 2026.
type regular struct {
	t    *testing.T
	zone *time.Location
	// pardon is the one date that is pardoned, if any.
	pardon calendar.Date
	habit
}

// newRegular has won on the 10th and 11th.
func newRegular(t *testing.T) *regular { return winner(t, 2) }

// winner has won on that many days, up to the 11th.
func winner(t *testing.T, days int) *regular {
	r := &regular{t: t, zone: time.UTC}
	for day := 12 - days; day <= 11; day++ {
		r.play(utc(day, 12, 0), six)
	}
	return r
}

func (r *regular) at(now time.Time) (habit, streak.Unfinished) {
	return r.Advance(now, r.zone, func(date calendar.Date) bool { return date == r.pardon })
}

// roll reports whether there was a game to roll in.
func (r *regular) roll(at time.Time, roll int) bool {
	r.habit, _ = r.at(at)
	if date := r.Playable(calendar.DateOf(at, r.zone)); date != r.Date {
		r.habit = r.Deal(date, dice{tries: 3})
	}
	if r.Spent() || r.Game.Over() {
		return false
	}
	r.habit = r.Moved(r.Game.after(roll), at)
	return true
}

func (r *regular) play(at time.Time, rolls ...int) {
	r.t.Helper()
	for _, roll := range rolls {
		if !r.roll(at, roll) {
			r.t.Fatalf("at %s there is no game: %+v", at, r.habit)
		}
	}
}

func (r *regular) move(at time.Time, name string) {
	zone := ruletest.Must(calendar.LoadZone(name))
	r.habit, _ = r.at(at)
	r.habit, r.zone = rezoned(r.habit, at, r.zone, zone), zone
}

func (r *regular) wantStreak(at time.Time, current, best int) {
	r.t.Helper()
	if got, _ := r.at(at); got.Streak.Current != current || got.Streak.Best != best {
		r.t.Fatalf("at %s the streak is %+v; want %d, best %d", at, got.Streak, current, best)
	}
}

func (r *regular) wantFreezes(at time.Time, held, spent int) {
	r.t.Helper()
	if got, _ := r.at(at); got.Streak.Freezes != held || got.Streak.FreezesSpent != spent {
		r.t.Fatalf("at %s the streak is %+v; want %d freezes held and %d spent", at, got.Streak, held, spent)
	}
}

func TestEverySeventhWinEarnsAFreezeUpToTwo(t *testing.T) {
	for wins, want := range map[int]int{6: 0, 7: 1, 13: 1, 14: 2, 21: 2} {
		winner(t, wins).wantFreezes(utc(11, 12, 0), want, 0)
		if got := streak.FreezesFor(wins); got != want {
			t.Errorf("a streak of %d from before there were freezes gets %d, want %d", wins, got, want)
		}
	}
}

func TestAMissedDateSpendsAFreeze(t *testing.T) {
	r := winner(t, 7)
	if ends := r.StreakEnds(r.zone); !ends.Equal(utc(14, 0, 30)) {
		t.Errorf("with one freeze, the streak is to end at %s", ends)
	}
	r.wantFreezes(utc(12, 23, 59), 1, 0)
	r.wantFreezes(utc(13, 0, 0), 0, 1)
	r.wantStreak(utc(14, 0, 29), 7, 7)
	r.wantStreak(utc(14, 0, 30), 0, 7)
	r.play(utc(13, 12, 0), six)
	r.wantStreak(utc(13, 12, 0), 8, 8)
}

func TestNoFreezeMakesUpForALossOrAnUnfinishedGame(t *testing.T) {
	for _, rolls := range [][]int{{1, 2, 3}, {1}} {
		r := winner(t, 7)
		r.play(utc(12, 12, 0), rolls...)
		r.wantStreak(utc(13, 0, 0), 0, 7)
		r.wantFreezes(utc(20, 0, 0), 1, 0)
	}
}

func TestAGameThatWasOnlyOpenedIsNotPlayed(t *testing.T) {
	r := winner(t, 7)
	r.habit = r.Deal(june(12), dice{tries: 3})
	if got, left := r.at(utc(13, 12, 0)); left != 0 || got.LastPlayed() != june(11) || got.AtStake(june(13)) != 7 {
		t.Errorf("got %d and %+v", left, got)
	}
}

func TestAPardonedDateCostsNothing(t *testing.T) {
	for want, rolls := range map[streak.Unfinished][]int{0: nil, streak.Forgiven: {1}} {
		r := winner(t, 7)
		r.pardon = june(12)
		r.play(utc(12, 12, 0), rolls...)
		if got, left := r.at(utc(13, 12, 0)); left != want || got.Streak.Bridge != streak.Pardoned {
			t.Errorf("after the rolls %v, got %d and %+v", rolls, left, got)
		}
		r.play(utc(13, 12, 0), six)
		r.wantStreak(utc(13, 12, 0), 8, 8)
		r.wantFreezes(utc(13, 12, 0), 1, 0)
	}
}

func TestOnlyAMoveInTheLastHalfHourEarnsOvertime(t *testing.T) {
	for moved, closes := range map[time.Time]time.Time{utc(12, 23, 29): utc(13, 0, 0), utc(12, 23, 30): utc(13, 0, 30)} {
		r := newRegular(t)
		r.play(moved, 1)
		if got, left := r.at(closes); left != streak.Lost || !got.Spent() || !r.StreakEnds(r.zone).Equal(closes) {
			t.Errorf("after a move at %s, got %d and %+v at %s", moved, left, got, closes)
		}
		// A late win counts for the game's own date, so the next can be won too.
		r.play(closes.Add(-time.Second), six)
		r.play(utc(13, 12, 0), six)
		r.wantStreak(utc(13, 12, 0), 4, 4)
	}
}

func TestASecondSkippedDateCostsAFreeze(t *testing.T) {
	r := winner(t, 7)
	r.move(utc(11, 13, 0), "Etc/GMT+12")
	r.move(utc(13, 11, 0), "Pacific/Kiritimati")
	r.play(utc(13, 11, 0), six)
	r.wantStreak(utc(13, 11, 0), 8, 8)
	r.wantFreezes(utc(13, 11, 0), 0, 1)
}

func TestMovingBackSavesAStrandedStreak(t *testing.T) {
	r, now := newRegular(t), utc(13, 11, 0)
	r.move(utc(11, 13, 0), "Etc/GMT+12")
	r.move(now, "Pacific/Kiritimati")
	if !r.Stranded(june(14)) || r.AtStake(june(14)) != 0 {
		t.Fatalf("two dates have been skipped without a freeze, but the habit is %+v", r.habit)
	}
	r.move(now, "Etc/GMT+12")
	if r.Stranded(june(12)) {
		t.Fatalf("back in its zone, the habit is %+v", r.habit)
	}
	r.play(now, six)
	r.wantStreak(now, 3, 3)
}

func TestAGameInPlayKeepsItsTimeAfterAMoveEast(t *testing.T) {
	r := newRegular(t)
	r.play(utc(12, 19, 0), 1)
	r.move(utc(12, 20, 0), "Asia/Tokyo")
	r.wantStreak(utc(13, 0, 0), 0, 2)
	r.play(utc(12, 23, 59), six, six)
	r.wantStreak(utc(12, 23, 59), 4, 4)
}

func TestWinningADateThatAMoveWestBringsBackReturnsItsFreeze(t *testing.T) {
	r, now := winner(t, 7), utc(13, 1, 0)
	r.wantFreezes(now, 0, 1)
	r.move(now, "America/New_York")
	r.play(now, six)
	r.wantStreak(now, 8, 8)
	r.wantFreezes(now, 1, 0)
}

func TestASkippedDayRestartsTheStreak(t *testing.T) {
	r := newRegular(t)
	r.play(utc(13, 0, 10), six)
	r.wantStreak(utc(13, 12, 0), 1, 2)
}

func TestAMissedDateEndsTheStreakAtHalfPastMidnight(t *testing.T) {
	r := newRegular(t)
	r.wantStreak(utc(13, 0, 29), 2, 2)
	r.wantStreak(utc(13, 0, 30), 0, 2)
}

func TestMovingWestReplaysNoDate(t *testing.T) {
	r := newRegular(t)
	r.play(utc(12, 1, 0), six)
	r.move(utc(12, 2, 0), "Pacific/Pago_Pago")
	for _, at := range []time.Time{utc(12, 2, 0), utc(13, 10, 59)} {
		if r.roll(at, six) {
			t.Fatalf("a second game at %s", at)
		}
	}
	r.play(utc(14, 10, 0), six)
	r.wantStreak(utc(14, 10, 0), 4, 4)
}

func TestAStreakKeepsTheTimeThatItHadBeforeAMoveEast(t *testing.T) {
	r := newRegular(t)
	r.move(utc(12, 9, 59), "Pacific/Kiritimati")
	r.wantStreak(utc(13, 0, 29), 2, 2)
	r.wantStreak(utc(13, 0, 30), 0, 2)

	skipsADate := newRegular(t)
	skipsADate.move(utc(12, 0, 0), "Pacific/Pago_Pago")
	skipsADate.play(utc(13, 10, 40), 1)
	skipsADate.move(utc(13, 10, 45), "Pacific/Kiritimati")
	skipsADate.play(utc(13, 10, 50), six)
	skipsADate.play(utc(14, 9, 0), six)
	skipsADate.wantStreak(utc(14, 9, 0), 4, 4)
}

func TestChangingZoneEveryDayKeepsNoStreakAlive(t *testing.T) {
	r := newRegular(t)
	for day := 11; day < 14; day++ {
		r.move(utc(day, 13, 0), "Pacific/Kiritimati")
		r.move(utc(day, 13, 0), "UTC")
	}
	r.wantStreak(utc(13, 13, 0), 0, 2)
}

func TestAChangeOfZoneExcusesOneDateInThirtyDays(t *testing.T) {
	// hop has the regular miss the day, and win the next from further east.
	hop := func(r *regular, day int) {
		r.move(utc(day, 20, 0), "Pacific/Kiritimati")
		r.play(utc(day, 20, 0), six)
		r.move(utc(day, 20, 0), "UTC")
	}
	for gap, want := range map[int]int{2: 1, 29: 1, 30: 32} {
		r := newRegular(t)
		hop(r, 12)
		for day := 14; day < 12+gap; day++ {
			r.play(utc(day, 12, 0), six)
		}
		// A freeze would pay for the skip.
		r.Streak.Freezes = 0
		if hop(r, 12+gap); r.Streak.Current != want {
			t.Errorf("a second skip after %d days leaves a streak of %d, want %d", gap, r.Streak.Current, want)
		}
	}
}

func TestHoppingAcrossTheDateLineExcusesNoTwoDates(t *testing.T) {
	r := newRegular(t)
	for day := 13; day < 26; day += 3 {
		r.move(utc(day-2, 13, 0), "Etc/GMT+12")
		r.move(utc(day, 11, 0), "Pacific/Kiritimati")
		r.play(utc(day, 11, 0), six)
		r.wantStreak(utc(day, 11, 0), 1, 2)
	}
}
