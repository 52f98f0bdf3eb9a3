package player

import "testing"

func TestAReminderIsForPuzzlesOfTheLastThreeDaysThatAreNotFinished(t *testing.T) {
	for day, stakes := range map[int][]Stake{
		10: nil,
		11: {{Series: en5, Streak: 7, Freezes: 1}},
		12: {{Series: en5, Streak: 7}},
		13: {{Series: en5}},
		14: nil,
	} {
		m := winner(t, 7).at(june(day, 20))
		m.open(en6)
		want(t, m.now.String(), m.Stakes(m.now), stakes)
	}
}

func TestAReminderNamesTheLongestStreakFirst(t *testing.T) {
	m := winner(t, 2)
	m.play(daily(own), "otter")
	m.play(daily(es5), "campo")
	m.at(june(11, 12)).play(daily(en6), "dabble")
	want(t, "the stakes", m.Stakes(june(11, 20)), []Stake{
		{Series: en5, Streak: 2}, {Series: es5, Streak: 1}, {Series: own, Streak: 1}, {Series: en6, Closes: june(12, 0)},
	})
}

func TestStatsShowTheDefaultPuzzleIfItWasPlayedLatelyAndElseTheLatest(t *testing.T) {
	builtIn := func(series Series) bool { return series.Server == 0 }
	want(t, "a newcomer's", New().Plays(en5, builtIn, june(10, 12)), en5)

	m := winner(t, 1)
	m.at(june(11, 12)).play(daily(es5), "campo")
	m.at(june(12, 12)).play(daily(en6), "planet")
	m.at(june(13, 12)).play(daily(own), "otter")
	want(t, "after three days", m.Plays(en5, builtIn, june(13, 12)), en5)
	want(t, "after four", m.Plays(en5, builtIn, june(14, 12)), en6)
}
