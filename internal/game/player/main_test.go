package player

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/ruletest"
)

// Two servers keep the default zone, UTC, and one is twelve hours ahead.
const inUTC, inAuckland, elsewhere ids.Server = 1, 2, 3

func zoneOf(server ids.Server) *time.Location {
	if server == inAuckland {
		return zoneNamed("Pacific/Auckland")
	}
	return time.UTC
}

func zoneNamed(name string) *time.Location { return ruletest.Must(calendar.LoadZone(name)) }

// The daily puzzles. own is that of the server inUTC.
var (
	en5, en6, es5 = Series{Puzzle: wordle.English5}, Series{Puzzle: wordle.English6}, Series{Puzzle: "es5"}
	own           = SeriesOf(wordle.ServerWords, inUTC)
)

// misses are six guesses that find no word of five letters here.
var misses = []string{"speed", "think", "trace", "grace", "brace", "crave"}

// words gives each puzzle the same word every day, and lists every word but ZZZZZ. In the archive,
// English has the word MOIST, and the others repeat today's.
type words struct {
	// lacking, if set, is why there is no word today.
	lacking error
}

func (w words) Answer(series Series, _ calendar.Date) (string, error) {
	return cmp.Or(map[Series]string{en5: "crane", en6: "planet", es5: "campo"}[series], "otter"), w.lacking
}

func (words) PastAnswer(series Series, date calendar.Date) (string, error) {
	if series == en5 {
		return "moist", nil
	}
	return words{}.Answer(series, date)
}

func (words) Listed(_ *language.Language, _ Series, word string) bool { return word != "zzzzz" }

func (words) LanguageOf(series Series, _ calendar.Date, _ string) language.Code {
	return series.Puzzle.Language()
}

func (words) Languages() *language.Set { return nil }

func june(day, hour int) time.Time { return time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC) }

func dateOf(day int) calendar.Date { return calendar.DateOf(june(day, 0), time.UTC) }

func daily(series Series) Ref { return Ref{Mode: Daily, Series: series} }

// member is a player, with where and when they last used the bot.
type member struct {
	*Player
	t       *testing.T
	now     time.Time
	server  ids.Server
	history History
}

// newMember comes to the server inUTC at noon on 10 June.
func newMember(t *testing.T) *member {
	return (&member{Player: New(), t: t, server: inUTC, history: History{}}).at(june(10, 12))
}

// winner has won the English puzzle on that many days, up to 10 June.
func winner(t *testing.T, days int) *member {
	m := &member{Player: New(), t: t, server: inUTC, history: History{}}
	for day := 11 - days; day <= 10; day++ {
		m.at(june(day, 12)).play(daily(en5), "crane")
	}
	return m
}

func (m *member) visit() Visit { return Visit{At: m.now, Server: m.server, Name: "ann", Plays: true} }

func (m *member) at(now time.Time) *member {
	m.t.Helper()
	m.now = now
	m.wantError(m.Arrive(m.visit(), zoneOf), nil)
	return m
}

func (m *member) wait(pause time.Duration) *member { return m.at(m.now.Add(pause)) }

func (m *member) in(server ids.Server) *member {
	m.server = server
	return m.at(m.now)
}

func (m *member) moveTo(zone string) *member {
	m.t.Helper()
	m.wantError(m.Choose(Settings{Zone: zone}, m.visit(), zoneOf), nil)
	return m
}

func (m *member) wantError(got, want error) {
	m.t.Helper()
	if !errors.Is(got, want) {
		m.t.Fatalf("got the error %#v, want %#v", got, want)
	}
}

// gets returns a check that a request for a board ends in want, which hands on the board.
func (m *member) gets(want error) func(Board, error) Board {
	return func(board Board, got error) Board {
		m.t.Helper()
		m.wantError(got, want)
		return board
	}
}

func (m *member) open(series Series) Board {
	m.t.Helper()
	return m.gets(nil)(m.Open(series, m.now, words{}))
}

func (m *member) guess(ref Ref, word string) (Board, error) {
	return m.Guess(ref, word, m.now, words{})
}

func (m *member) play(ref Ref, guesses ...string) (board Board) {
	m.t.Helper()
	for _, word := range guesses {
		board = m.gets(nil)(m.guess(ref, word))
	}
	return board
}

func (m *member) practise(id ids.Action, answer string) Ref {
	m.t.Helper()
	return m.gets(nil)(m.StartPractice(id, wordle.Game{Answer: answer}, PracticeWish{}, m.now)).Ref
}

// challenge returns one that someone sets now.
func (m *member) challenge(id ids.Action, answer string) ChallengeWord {
	return ChallengeWord{ID: id, Answer: answer, Expires: m.now.Add(ChallengeLasts)}
}

func (m *member) take(word ChallengeWord) Ref {
	m.t.Helper()
	return m.gets(nil)(m.TakeChallenge(word, "ann", m.now)).Ref
}

func (m *member) openArchive(series Series, day int) (Board, error) {
	return m.OpenArchive(series, dateOf(day), m.history, m.now, words{})
}

func (m *member) archived(series Series, day int) Ref {
	m.t.Helper()
	return m.gets(nil)(m.openArchive(series, day)).Ref
}

func nameOf(ref Ref) string {
	switch ref.Mode {
	case Practice:
		return "practice"
	case Challenge:
		return "challenge"
	case Archive:
		return fmt.Sprint("archive ", ref.Date.Time().Day())
	}
	return string(ref.Series.Puzzle)
}

func namesOf(boards []Listing) string {
	var names []string
	for _, board := range boards {
		names = append(names, nameOf(board.Ref))
	}
	return strings.Join(names, ", ")
}
