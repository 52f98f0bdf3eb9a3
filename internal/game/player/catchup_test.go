package player

import (
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/once"
	"tilebot/internal/game/wordle"
)

// pardoning pardons one day of June in the English puzzle, or none if that is 0.
func pardoning(day int) Pardoned {
	return func(series Series, date calendar.Date, _ *time.Location) bool {
		return day != 0 && series == en5 && date == dateOf(day)
	}
}

func TestCatchingUpWithADayAway(t *testing.T) {
	for name, c := range map[string]struct {
		wins, pardon    int
		noFreezes       bool
		streak, freezes int
		// saved says that the record alone could not tell what has happened.
		saved bool
	}{
		"missed":                  {wins: 2},
		"frozen":                  {wins: 7, streak: 7, saved: true},
		"pardoned":                {wins: 7, pardon: 11, streak: 7, freezes: 1, saved: true},
		"another date's pardon":   {wins: 2, pardon: 9},
		"the host has no freezes": {wins: 7, noFreezes: true, saved: true},
	} {
		m := winner(t, c.wins)
		m.NoFreezes = c.noFreezes
		saved := m.CatchUp(june(12, 12), zoneOf, pardoning(c.pardon))
		if got := m.Dailies[en5].Streak; got.Current != c.streak || got.Freezes != c.freezes || saved != c.saved {
			t.Errorf("%s: the streak is %+v, and to be saved: %t", name, got, saved)
		}
		want(t, name+", a second time", m.CatchUp(june(12, 12), zoneOf, pardoning(c.pardon)), false)
	}
}

func TestAWinEarnsNoFreezeWhereTheHostHasNone(t *testing.T) {
	m := winner(t, 6)
	m.NoFreezes = true
	if board := m.at(june(11, 12)).play(daily(en5), "crane"); board.Streak.Freezes != 0 || !board.NoFreezes {
		t.Errorf("got %+v", board)
	}
}

func TestAServerThatHasMovedWestGivesItsPlayersMoreTime(t *testing.T) {
	for ownZone, streak := range map[string]int{"": 2, "UTC": 0} {
		m := winner(t, 2).moveTo(ownZone)
		m.CatchUp(june(12, 2), allIn("America/Lima"), pardoning(0))
		want(t, "the streak with the setting "+ownZone, m.Dailies[en5].Streak.Current, streak)
	}
}

func TestWhenToCatchUp(t *testing.T) {
	m := winner(t, 2)
	want(t, "before the streak lapses", m.Closings(), []time.Time{june(12, 0).Add(15 * time.Minute)})
	m.play(daily(en6), "dabble")
	m.play(daily(es5), "abajo")
	want(t, "and when games close", m.Closings(), []time.Time{june(11, 0), june(12, 0).Add(15 * time.Minute)})

	alone := winner(t, 0)
	alone.server = 0
	alone.at(june(10, 12)).play(daily(en5), "crane")
	want(t, "for someone on no leaderboard", alone.Closings(), nil)
}

// leaver has a streak of 2, and has left the game of the 11th unfinished.
func leaver(t *testing.T) *member {
	m := winner(t, 2)
	m.at(june(11, 12)).play(daily(en5), "speed")
	return m
}

func (m *member) losses(press once.Key) []Loss {
	visit := m.visit()
	visit.Press = press
	return m.TakeLosses(visit)
}

var lostCrane = wordle.Ended{Date: dateOf(11), Game: wordle.Game{Answer: "crane"}, Streak: 2}

func TestALossIsToldOnceAndAgainOnADoubleClick(t *testing.T) {
	loss := []Loss{{Puzzle: wordle.English5, Ended: lostCrane}}
	for name, c := range map[string]struct {
		press once.Key
		after time.Duration
		again []Loss
	}{
		"a double click":        {1, 4 * time.Second, loss},
		"the same button later": {1, 6 * time.Second, nil},
		"another button":        {2, time.Second, nil},
	} {
		m := leaver(t)
		want(t, "while the game is on", m.losses(1), nil)
		want(t, "when they come back", m.at(june(14, 12)).losses(1), loss)
		want(t, name, m.wait(c.after).losses(c.press), c.again)
		want(t, "the visit after", m.losses(3), nil)
		want(t, "the first button once more", m.losses(1), nil)
	}
}

func TestALossWaitsToBeToldWhereItsPuzzleIsPlayed(t *testing.T) {
	m := newMember(t)
	m.play(daily(own), "speed")
	want(t, "losses in another server", len(m.at(june(11, 12)).in(elsewhere).losses(1)), 0)
	m.in(inUTC).play(daily(own), "otter")
	want(t, "losses in its own", len(m.losses(2)), 1)
}

func TestAGameThatCouldNotBeFinishedIsNoLoss(t *testing.T) {
	m := leaver(t)
	want(t, "to be saved", m.CatchUp(june(12, 12), zoneOf, pardoning(11)), true)
	want(t, "the news", m.at(june(12, 12)).losses(1), []Loss{{wordle.English5, lostCrane, true}})
	want(t, "the streak", m.play(daily(en5), "crane").Streak.Current, 3)
	want(t, "games played", m.Dailies[en5].Stats.Played(), 3)
}

func TestAForgivenGameIsSavedAlsoWithoutAStreak(t *testing.T) {
	m := newMember(t)
	m.play(daily(en5), "speed")
	want(t, "to be saved", m.CatchUp(june(11, 12), zoneOf, pardoning(10)), true)
}
