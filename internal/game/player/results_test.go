package player

import (
	"testing"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
)

func TestTheResultsFileHasEveryAttempt(t *testing.T) {
	m := newMember(t)
	m.play(daily(en5), "speed", "crane")
	m.at(june(11, 12)).play(daily(en5), misses...)
	m.at(june(12, 12)).play(daily(en5), misses[:3]...)
	m.at(june(13, 12)).open(en5)
	m.at(june(14, 12)).gets(nil)(m.TakeHint(m.open(en5).Ref, m.now))
	m.play(daily(en5), "crane")
	m.play(m.archived(en5, 13), "moist")
	m.at(june(15, 12)).play(daily(en5), "speed")

	all := []Attempt{
		{Date: dateOf(10), Guesses: 2, Solved: true},
		{Date: dateOf(11), Guesses: 6},
		{Date: dateOf(12), Guesses: 3},
		{Date: dateOf(14), Guesses: 1, Solved: true, Hinted: true},
		{Date: dateOf(15), Guesses: 1},
	}
	want(t, "the month", m.Attempts(inUTC, en5.Puzzle, nil, dateOf(1), dateOf(30)), all)
	want(t, "two days", m.Attempts(inUTC, en5.Puzzle, nil, dateOf(11), dateOf(12)), all[1:3])
	want(t, "another puzzle", m.Attempts(inUTC, en6.Puzzle, nil, dateOf(1), dateOf(30)), nil)
	want(t, "a server that they never used", m.Attempts(elsewhere, en5.Puzzle, nil, dateOf(1), dateOf(30)), nil)
}

func TestAdminsSeeOnlyTheDatesOnWhichAPlayerWasListed(t *testing.T) {
	m := winner(t, 10).in(elsewhere).in(inUTC)
	m.play(daily(own), "otter")
	for day := 11; day <= 50; day++ {
		m.at(june(day, 12)).play(daily(en5), "crane")
	}
	for server, days := range map[ids.Server][2]int{inUTC: {1, 50}, elsewhere: {9, 40}} {
		attempts := m.Attempts(server, en5.Puzzle, nil, dateOf(1), dateOf(50))
		want(t, "the first date", attempts[0].Date, dateOf(days[0]))
		want(t, "the last", attempts[len(attempts)-1].Date, dateOf(days[1]))

		rows := m.Standings(m.now)[server].Rows
		roster := rows[len(rows)-1]
		if roster.Ranking.Measure != OnRoster || roster.Figure < RosterFrom(dateOf(days[1])) {
			t.Errorf("the file of the last date would not find %+v", roster)
		}
	}
	want(t, "another server's word", m.Attempts(elsewhere, wordle.ServerWords, nil, dateOf(1), dateOf(50)), nil)
}
