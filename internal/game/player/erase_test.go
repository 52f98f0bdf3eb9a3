package player

import (
	"testing"
	"time"

	"tilebot/internal/game/ids"
)

func TestDeletingDataNeverReopensADate(t *testing.T) {
	zones := []string{"Etc/GMT+12", "UTC", "Pacific/Kiritimati"}
	for _, before := range zones {
		for _, word := range []string{"crane", "moist"} {
			for hour := range 24 {
				m := winner(t, 0)
				m.Settings.Zone = before
				played := m.at(june(10, hour)).play(daily(en5), word).Ref.Date
				m.Erase(m.now)
				for _, zone := range zones {
					m.Settings.Zone = zone
					if board, err := m.in(0).guess(daily(en5), "crane"); err == nil && board.Ref.Date <= played {
						t.Fatalf("having played %s, at %s in %s the player won %s", played, m.now, zone, board.Ref.Date)
					}
				}
			}
		}
	}
}

func TestEraseKeepsOnlyRecentMarksAndWorkToDo(t *testing.T) {
	for day, marked := range map[int]bool{10: true, 11: false} {
		m := winner(t, 0)
		m.Settings = Settings{Hard: true, Tiles: Text, Zone: "Europe/Berlin"}
		m.at(june(10, 12)).play(daily(en5), "crane")
		m.practise(7, "kiwi")
		m.wantError(m.SetChallenge(m.challenge(8, "plum")), nil)
		m.Memory.Won, m.Memory.DailyDealt = 3, dateOf(10)
		m.Erase(june(day, 13))

		left := New()
		left.Leaving, left.Withdrawing = []Scope{inUTC, 8}, []ids.Action{8}
		left.Erased, left.Gone = june(day, 13), true
		if marked {
			var mark Track
			mark.Date = dateOf(10)
			left.Dailies[en5], left.Memory.DailyDealt = mark, dateOf(10)
		}
		want(t, "the record", m.Player, left)
		want(t, "the leaderboards", m.Standings(m.Erased), nil)
		want(t, "how long it is kept", m.MarksLast(), 50*time.Hour)
	}
}

func TestDeletingDataGivesNoSecondTryAtAChallenge(t *testing.T) {
	m := newMember(t)
	guessed, opened := m.challenge(8, "plum"), m.challenge(9, "kiwi")
	m.play(m.take(guessed), "lime")
	m.take(opened)
	for range 2 {
		m.wait(24 * time.Hour).Erase(m.now)
	}
	want(t, "how long the mark is kept", m.MarksLast(), 5*24*time.Hour)
	m.wait(time.Hour).gets(ErrChallengePlayed)(m.TakeChallenge(guessed, "ann", m.now))
	want(t, "the mark", m.Challenges[8], Casual{ID: 8, Expires: guessed.Expires})
	m.play(m.take(opened), "kiwi")
}
