package player

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
)

// Server 1 keeps the default zone, UTC; server 2 is twelve hours ahead.
const inUTC, inAuckland = 1, 2

func zoneOf(server uint64) (*time.Location, error) {
	if server == inAuckland {
		return calendar.LoadZone("Pacific/Auckland")
	}
	return time.UTC, nil
}

// alwaysCrane lists every word.
type alwaysCrane struct{}

func (alwaysCrane) Answer(Series, calendar.Date) (string, error) { return "crane", nil }
func (alwaysCrane) Listed(Series, string) (bool, error)          { return true, nil }

var en5 = Ref{Mode: Daily, Series: Series{Puzzle: wordle.English5}}

func june(day, hour int) time.Time { return time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC) }

func dateOf(day int) calendar.Date { return calendar.DateOf(june(day, 0), time.UTC) }

func arrive(t *testing.T, p *Player, visit Visit) {
	t.Helper()
	if err := p.Arrive(visit, zoneOf); err != nil {
		t.Fatal(err)
	}
}

func guess(t *testing.T, p *Player, server uint64, at time.Time, word string) (Board, error) {
	t.Helper()
	arrive(t, p, Visit{At: at, Server: server, Name: "ann", Plays: true})
	return p.Guess(en5, word, at, alwaysCrane{})
}

func play(t *testing.T, p *Player, at time.Time, word string) {
	t.Helper()
	if _, err := guess(t, p, inUTC, at, word); err != nil {
		t.Fatal(err)
	}
}

func TestTheZoneIsOnesOwnElseThatOfTheFirstServerPlayedIn(t *testing.T) {
	looks, plays := Visit{Server: inAuckland}, Visit{Server: inAuckland, Plays: true}
	for name, c := range map[string]struct {
		own    string
		visits []Visit
		want   string
	}{
		"a DM":                 {"", []Visit{{Plays: true}}, "UTC"},
		"a look":               {"", []Visit{looks}, "Pacific/Auckland"},
		"a look binds nobody":  {"", []Visit{looks, {Server: inUTC, Plays: true}, plays}, "UTC"},
		"the first game binds": {"", []Visit{plays, {Server: inUTC, Plays: true}, {}}, "Pacific/Auckland"},
		"a DM, then a server":  {"", []Visit{{Plays: true}, plays}, "Pacific/Auckland"},
		"one's own":            {"Asia/Kolkata", []Visit{plays}, "Asia/Kolkata"},
	} {
		p := New()
		p.Settings.Zone = c.own
		for _, visit := range c.visits {
			visit.At = june(10, 12)
			arrive(t, p, visit)
		}
		if p.Zone.String() != c.want {
			t.Errorf("%s: the zone is %s, want %s", name, p.Zone, c.want)
		}
	}
}

func TestEachRowLapsesWhenItStopsBeingTrue(t *testing.T) {
	p := New()
	for day := 6; day <= 10; day++ {
		play(t, p, june(day, 12), "crane")
	}
	row := func(measure Measure, date calendar.Date, figure int, until time.Time) Row {
		return Row{Ranking{measure, wordle.English5, date}, figure, until}
	}
	want := map[uint64]Standing{inUTC: {"ann", []Row{
		row(ByStreak, 0, 5, june(12, 0).Add(30*time.Minute)),
		row(ByAverage, 0, 100, june(10+31, 0)),
		row(ByWins, dateOf(30), 5, june(10+31, 0)),
		row(ByPoints, dateOf(30), 30, june(10+31, 0)),
		row(ByToday, dateOf(9), 1, june(11, 12)),
		row(ByToday, dateOf(10), 1, june(12, 12)),
		{Ranking: Ranking{Measure: OnRoster}, Figure: int(dateOf(10).Month())},
	}}}
	if diff := cmp.Diff(want, p.Standings(june(10, 12))); diff != "" {
		t.Error(diff)
	}

	if rows := p.Standings(june(10+31, 0))[inUTC].Rows; len(rows) != 1 || rows[0].Ranking.Measure != OnRoster {
		t.Errorf("after 30 days the player has the rows %v", rows)
	}
	forgotten := june(10+31+resultsKeptFor, 0)
	arrive(t, p, Visit{At: forgotten})
	// It is still their home, so its deletion has to find them.
	if !p.Standings(forgotten)[inUTC].Equal(Standing{Rows: []Row{NeverPlayed}}) || !slices.Equal(p.Leaving, []uint64{inUTC}) {
		t.Errorf("with no game left in its register, the player is still in %v, and leaving %v", p.Servers, p.Leaving)
	}
}

func TestDeletingDataNeverReopensADate(t *testing.T) {
	zones := []string{"Etc/GMT+12", "UTC", "Pacific/Kiritimati"}
	for _, before := range zones {
		for _, word := range []string{"crane", "moist"} {
			for hour := range 24 {
				p, now := New(), june(10, hour)
				p.Settings.Zone = before
				play(t, p, now, word)
				played := p.Today(now)
				p.Erase(now)
				for _, zone := range zones {
					p.Settings.Zone = zone
					if board, err := guess(t, p, 0, now, "crane"); err == nil && board.Ref.Date <= played {
						t.Fatalf("having played %s, at %s in %s the player won %s", played, now, zone, board.Ref.Date)
					}
				}
			}
		}
	}
}

func TestEraseKeepsOnlyRecentMarksAndWorkToDo(t *testing.T) {
	for day, marks := range map[int]map[Series]Track{10: {en5.Series: {Daily: wordle.Daily{Date: dateOf(10)}}}, 11: {}} {
		p := New()
		p.Settings = Settings{Hard: true, Tiles: Text, Zone: "Europe/Berlin"}
		play(t, p, june(10, 12), "crane")
		p.Practise(7, "kiwi", june(10, 12))
		p.SetChallenge(ChallengeWord{ID: 8, Answer: "plum", Expires: june(17, 12)})
		p.Memory.Won = 3
		p.Erase(june(day, 13))

		want := New()
		want.Dailies, want.Leaving, want.Withdrawing = marks, []uint64{inUTC, 8}, []uint64{8}
		want.Erased, want.Gone = june(day, 13), true
		if diff := cmp.Diff(want, p, cmp.Comparer(func(a, b *time.Location) bool { return a == b })); diff != "" {
			t.Errorf("on the %dth: %s", day, diff)
		}
	}
}

func TestAChallengeIsPlayedOnceAndNeverByItsAuthor(t *testing.T) {
	dare, now := ChallengeWord{ID: 8, Answer: "plum", Expires: june(17, 12)}, june(10, 12)
	author, taker := New(), New()
	author.SetChallenge(dare)
	if _, err := author.TakeChallenge(dare, "ann", now); !errors.Is(err, ErrOwnChallenge) {
		t.Errorf("the author got %v", err)
	}
	for _, word := range []string{"kiwi", "plum"} {
		board, err := taker.TakeChallenge(dare, "bob", now)
		if err == nil {
			_, err = taker.Guess(board.Ref, word, now, alwaysCrane{})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	want := map[uint64]Standing{8: {"bob", []Row{{Ranking: Ranking{Measure: ByChallenge}, Figure: 2}}}}
	if diff := cmp.Diff(want, taker.Standings(now)); diff != "" || len(taker.Standings(dare.Expires)) > 0 {
		t.Errorf("the result must stand until the challenge ends: %s", diff)
	}
}

func TestADuelDecidedWithoutThemDoesNotBringADeletedPlayerBack(t *testing.T) {
	p := New()
	p.Erase(june(10, 12))
	if p.Credit(1, memory.Duel{ID: 7, Winner: 2, Touched: june(10, 13)}); !p.Gone || p.Memory.Lost != 0 {
		t.Errorf("the record is %+v", p)
	}
}
