package player

import (
	"errors"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
)

func TestEachPastDateIsPlayedOnce(t *testing.T) {
	m := winner(t, 2)
	m.gets(ErrNotPast)(m.openArchive(en5, 10))
	m.gets(PlayedError{Entry{Score: 1}})(m.openArchive(en5, 9))

	first := m.play(m.archived(en5, 1), "speed").Ref
	want(t, "opened again", m.gets(nil)(m.openArchive(en5, 1)).Game.Guesses, wordle.Guesses{"speed"})
	m.play(first, "moist")
	m.gets(wordle.Refusal{Cause: wordle.GameOver})(m.guess(first, "think"))
	m.wait(time.Minute).play(m.archived(en5, 2), misses...)
	for day := 3; day <= 5; day++ {
		m.wait(time.Minute).archived(en5, day)
	}
	// By now the two boards have made room, and only their results are left.
	m.gets(PlayedError{Entry{2, true}})(m.openArchive(en5, 1))
	m.gets(PlayedError{Entry{wordle.Lost, true}})(m.openArchive(en5, 2))
	want(t, "played and won", [2]int{m.Archive.Played, m.Archive.Won}, [2]int{2, 1})
}

func TestFiveArchiveGamesCanBeUnderWay(t *testing.T) {
	m := newMember(t)
	for day := 1; day <= 5; day++ {
		m.play(m.archived(en5, day), "speed")
	}
	m.gets(ErrArchiveFull)(m.openArchive(en5, 6))
	m.play(m.archived(en5, 3), "moist")
	m.archived(en5, 6)
}

func TestADateOpenedInTheArchiveIsNeverPlayedForRank(t *testing.T) {
	for name, before := range map[string]func(*member){
		"at once":               func(*member) {},
		"after opening today's": func(m *member) { m.open(en5) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMember(t).at(june(11, 1))
			before(m)
			m.archived(en5, 10)
			board, err := m.moveTo("America/Lima").guess(daily(en5), "crane")
			if err == nil && board.Ref.Date <= dateOf(10) {
				t.Errorf("where it is still the 10th, they have won %s", board.Ref.Date)
			}
		})
	}
}

func TestADateThatAMoveHasSkippedWaitsForTheGameInPlay(t *testing.T) {
	// It is late on the 11th in the far west, and the 13th in the far east.
	m := newMember(t).moveTo("Etc/GMT+12").at(june(12, 11))
	m.play(daily(en5), "speed")
	m.moveTo("Pacific/Kiritimati").gets(ErrDailyFirst)(m.openArchive(en5, 12))
	m.archived(en5, 9)
	m.play(daily(en5), "crane")
	m.archived(en5, 12)
}

func TestAPastDateWithTodaysWordWaitsForTodaysGame(t *testing.T) {
	m := newMember(t)
	m.gets(ErrDailyFirst)(m.openArchive(own, 1))
	m.play(daily(own), "speed")
	m.gets(ErrDailyFirst)(m.openArchive(own, 1))
	m.play(daily(own), "otter")
	m.archived(own, 1)
}

func TestTheArchiveIsOpenOnADayOffButNotWhileTodaysWordIsUnknown(t *testing.T) {
	m, failure := newMember(t).in(0), errors.New("no answer")
	theirs := SeriesOf(wordle.ServerWords, elsewhere)
	m.gets(failure)(m.OpenArchive(theirs, dateOf(1), m.history, m.now, words{failure}))
	m.gets(nil)(m.OpenArchive(theirs, dateOf(1), m.history, m.now, words{NoWordError("a day off")}))
	want(t, "the servers whose deletion must find them", m.Named(), []Scope{inUTC, elsewhere})
}

func TestTheCalendarShowsEveryGame(t *testing.T) {
	m := winner(t, 1)
	m.play(m.archived(en5, -5), "speed", "moist")
	m.play(m.archived(en5, 2), "speed")
	m.archived(en5, 3)
	m.play(daily(en6), "planet")
	m.play(m.archived(en6, 4), "planet")
	m.at(june(11, 12)).play(daily(en5), "speed")
	sheet := Sheet{
		Entries: m.Entries(en5, m.history), Words: wordle.Span{Since: dateOf(2)}, Today: dateOf(11),
		Dates: wordle.Wordless{}.Of(wordle.Library{{Word: "otter"}}, calendar.Weekend, nil),
	}
	want(t, "the entries", sheet.Entries, map[calendar.Date]Entry{
		dateOf(-5): {2, true}, dateOf(2): {Archived: true}, dateOf(10): {Score: 1}, dateOf(11): {},
	})
	var open []int
	for day := 1; day <= 12; day++ {
		if sheet.Open(dateOf(day)) {
			open = append(open, day)
		}
	}
	want(t, "the days to pick from", open, []int{2, 3, 4, 5, 8, 9})
	first, last := sheet.Months()
	want(t, "the ends of its months", [2]string{first.Last().String(), last.Last().String()},
		[2]string{"2026-05-31", "2026-06-30"})
}

func TestOldResultsMoveToTheHistoryWithNothingLost(t *testing.T) {
	kept, retiring := winner(t, 0), winner(t, 0)
	for day := 1; day <= 200; day++ {
		for _, m := range []*member{kept, retiring} {
			ref := m.at(june(day, 12)).open(en5).Ref
			if day%2 == 0 {
				m.gets(nil)(m.TakeHint(ref, m.now))
			}
			m.play(ref, append(misses[:day%4:day%4], "crane")...)
		}
		if retiring.Retires() {
			retiring.Retire(retiring.history)
		}
		want(t, "the leaderboards", retiring.Standings(retiring.now), kept.Standings(kept.now))
	}
	want(t, "the calendar", retiring.Entries(en5, retiring.history), kept.Entries(en5, nil))
	want(t, "the results file",
		retiring.Attempts(inUTC, en5.Puzzle, retiring.history, dateOf(100), dateOf(200)),
		kept.Attempts(inUTC, en5.Puzzle, nil, dateOf(100), dateOf(200)))
	stats, remarks := retiring.Dailies[en5].Stats, retiring.history[en5].Remarks
	if len(stats.Recent) > 75 || len(stats.Remarks) >= 10 || remarks[0].Date < dateOf(90) {
		t.Errorf("the record has %+v, and the history has hints from %s", stats, remarks[0].Date)
	}
}
