package player

import (
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
)

func TestAPlayerIsListedInTheirLatestTwentyFiveServers(t *testing.T) {
	m := winner(t, 1).in(elsewhere)
	m.in(0).at(june(11, 12))
	for server := range ids.Server(23) {
		m.in(100 + server)
	}
	want(t, "with 25, they leave", m.in(inUTC).Leaving, nil)
	want(t, "with 26, they leave", m.in(200).Leaving, []Scope{elsewhere})
	want(t, "their wins there", m.figures(elsewhere, ByWins), nil)
	want(t, "once they are back", m.in(elsewhere).figures(elsewhere, ByWins), []int{1})
	want(t, "their servers", len(m.Servers), 25)
}

func TestANameIsKeptUntilItHasLeftTheResultsFile(t *testing.T) {
	m := winner(t, 1)
	want(t, "dropped within 130 days", m.Expire(june(10+130, 12)), false)
	want(t, "dropped within 140", m.Expire(june(10+140, 12)), true)
	want(t, "their servers", m.Servers, nil)
}

func TestRivalsAreForgottenAfterAWeek(t *testing.T) {
	m := newMember(t)
	m.Memory.Ranked = []memory.Meeting{{Rival: bob.ID, Date: dateOf(10)}}
	want(t, "dropped after six days", m.Expire(june(16, 12)), false)
	want(t, "dropped after seven", m.Expire(june(17, 12)), true)
	want(t, "the rivals", m.Memory.Ranked, nil)
}

func TestAForgottenServerLeavesNothingBehind(t *testing.T) {
	playsElsewhere := func(m *member) {
		m.in(elsewhere).play(daily(en5), "crane")
		m.play(daily(SeriesOf(wordle.ServerWords, elsewhere)), "otter")
		m.finishes(wordle.CoopGame, 5, bob)
	}
	m := newMember(t)
	m.play(daily(own), "otter")
	for day := 1; day <= 4; day++ {
		m.wait(time.Minute).play(m.archived(own, day), "otter")
	}
	m.finishes(wordle.CoopGame, 5, bob)
	playsElsewhere(m)
	want(t, "the puzzles in their history", len(m.history), 1)
	m.ForgetServer(inUTC, m.history)

	// They are like someone who never came there, but for their totals.
	other := winner(t, 0)
	other.now = m.now
	playsElsewhere(other)
	other.Home, other.Leaving = 0, []Scope{inUTC}
	other.Archive.Played, other.Archive.Won, other.Together.Tallies = 4, 4, m.Together.Tallies
	want(t, "the record", m.Player, other.Player)
	want(t, "the history", m.history, nil)
	want(t, "the servers that it names", m.Named(), []Scope{elsewhere})
	want(t, "their zone after the next game", m.in(inAuckland).Zone.String(), "Pacific/Auckland")
}
