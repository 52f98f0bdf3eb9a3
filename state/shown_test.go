package state_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state"
)

// facts is an object of a story's shown.json.
type facts map[string]any

func dateText(date calendar.Date) string {
	if date == 0 {
		return ""
	}
	return date.Time().Format(time.DateOnly)
}

// shown returns what the store reports now, in the form of shown.json.
func shown(b *statetest.Rig) fixture.Fields {
	b.DB.AwaitBackground()
	pages, people, places := facts{}, facts{}, facts{}
	for server := ids.Server(900); server <= 905; server++ {
		places[server.Text()] = shownServer(b, server)
		for _, ranking := range rankings(b) {
			showPage(b, pages, server, ranking)
		}
	}
	for challenge := player.Scope(9001); challenge <= 9003; challenge++ {
		showPage(b, pages, challenge, player.Ranking{Measure: player.ByChallenge})
	}
	for id := ids.Player(1); id <= 13; id++ {
		people[id.Text()] = shownPlayer(b, id)
	}
	return fieldsOf(b, facts{"at": b.Now.UTC(), "leaderboards": pages, "players": people, "servers": places})
}

func fieldsOf(b *statetest.Rig, all facts) fixture.Fields {
	encoded, err := json.Marshal(all)
	b.Must(err)
	return fixture.Fields{}.Add(b.T, "", encoded)
}

// rankings returns those of today and yesterday, and of this month and the last.
func rankings(b *statetest.Rig) (all []player.Ranking) {
	today := b.Today()
	dates := map[player.Period][]calendar.Date{
		player.AllTime: {0}, player.OneDate: {today, today - 1}, player.OneMonth: {today.Month().Last(), (today.Month() - 1).Last()},
	}
	for _, leaderboard := range player.Leaderboards {
		puzzles := []wordle.Puzzle{""}
		switch {
		case leaderboard.Measure == player.OnRoster:
			continue
		case leaderboard.Measure.ByPuzzle():
			// Nobody in the stories plays the others.
			puzzles = []wordle.Puzzle{wordle.English5, wordle.English6, "es5", wordle.ServerWords}
		}
		for _, puzzle := range puzzles {
			for _, date := range dates[leaderboard.Period] {
				all = append(all, player.Ranking{Measure: leaderboard.Measure, Puzzle: puzzle, Date: date})
			}
		}
	}
	return all
}

func showPage(b *statetest.Rig, pages facts, scope player.Scope, ranking player.Ranking) {
	page, err := b.Page(b.T.Context(), state.PageRequest{Scope: scope, Ranking: ranking, At: b.Now})
	b.Must(err)
	name := strings.Fields(fmt.Sprintln(scope, ranking.Measure, ranking.Puzzle, dateText(ranking.Date)))
	pages[strings.Join(name, " ")] = statetest.Mapped(page.Lines, func(l player.Line) facts {
		return facts{"rank": l.Rank, "player": l.Player, "name": l.Name, "figure": l.Figure}
	})
}

func shownPlayer(b *statetest.Rig, id ids.Player) facts {
	p := b.Record(id)
	reminder, err := b.Reminder(b.T.Context(), id)
	b.Must(err)
	puzzles, best := map[player.Series]facts{}, facts{}
	for series, track := range p.Dailies {
		stats, run := track.Stats, track.Streak
		average, _ := stats.Average()
		puzzles[series] = facts{
			"played": stats.Played(), "wins": stats.Wins(), "scores": stats.Scores, "average": average,
			"streak": run.Current, "bestStreak": run.Best, "freezes": run.Freezes, "freezesSpent": run.FreezesSpent,
			"date": dateText(track.Date), "answer": track.Game.Answer, "guesses": []string(track.Game.Guesses),
		}
	}
	for size, finish := range p.Memory.Best {
		best[fmt.Sprint(size.Pairs())] = facts{"moves": finish.Moves, "ms": finish.Took.Milliseconds()}
	}
	return facts{
		"hard": p.Settings.Hard, "tiles": p.Settings.Tiles, "zone": p.Zone.String(), "deleted": p.Gone,
		"puzzles": puzzles, "together": p.Together.Tallies, "archive": facts{"played": p.Archive.Played, "won": p.Archive.Won},
		"memory": facts{
			"cleared": p.Memory.Cleared, "best": best,
			"won": p.Memory.Won, "rankedWins": p.Memory.RankedWins(), "drawn": p.Memory.Drawn, "lost": p.Memory.Lost,
		},
		"reminder": shownSchedule(reminder),
	}
}

func shownSchedule(s recap.Schedule) facts {
	schedule := facts{"channel": s.Channel, "hour": s.Hour, "paused": s.Paused}
	if !s.Next.IsZero() {
		schedule["next"] = s.Next.UTC()
	}
	return schedule
}

func shownServer(b *statetest.Rig, id ids.Server) facts {
	ctx := b.T.Context()
	s, errServer := b.Server(ctx, id)
	library, errLibrary := b.Library(ctx, id)
	champion, errChampion := b.Champion(ctx, id)
	hidden, errHidden := b.Hidden(ctx, id)
	listed, errDecks := b.Decks(ctx, id)
	b.Must(errors.Join(errServer, errLibrary, errChampion, errHidden, errDecks))
	pairs := facts{}
	for _, listing := range listed {
		deck, err := b.Deck(ctx, id, listing.Name)
		b.Must(err)
		pairs[deck.Name] = deck.Pairs
	}
	var off []string
	for day := range time.Saturday + 1 {
		if s.DaysOff&(1<<day) != 0 {
			off = append(off, day.String())
		}
	}
	return facts{
		"puzzle": s.Puzzle, "zone": s.Zone.String(), "language": s.Language, "anyGuess": s.AnyGuess, "daysOff": off,
		"recap": shownSchedule(s.Recap), "ping": s.Ping, "decks": pairs,
		"results":  facts{"channel": s.Results.Channel, "paused": s.Results.Paused},
		"champion": facts{"role": champion.Role, "barred": champion.Barred, "stuck": champion.Stuck},
		"hidden":   statetest.Mapped(hidden, func(l player.Line) ids.Player { return l.Player }),
		"library": statetest.Mapped(library.Words, func(e wordle.Entry) facts {
			return facts{
				"word": e.Word, "used": e.Used, "date": dateText(e.Date),
				"meaning": e.Note.Meaning, "hint": e.Note.Hint, "spelling": e.Note.Spelling,
			}
		}),
	}
}

// sinceFormat1 matches what the release of format 1 did not report, and the players and servers that its story lacks.
const sinceFormat1 = `^\.players\.([7-9]|1\d)\.|^\.servers\.90[2-5]\.|\.(freezes|freezesSpent|rankedWins)$|\.hidden\.| points `

// wantShown checks that the store reports what the story's release did at one of its moments.
func wantShown(b *statetest.Rig, story fixture.Story, moment string, imported bool) {
	b.T.Helper()
	var moments map[string]json.RawMessage
	b.Must(json.Unmarshal([]byte(story.Read(b.T, fixture.Shown)), &moments))
	want, got := fixture.Fields{}.Add(b.T, "", moments[moment]), shown(b)
	if story.Format == 1 {
		got.Without(sinceFormat1)
	}
	if imported {
		// No export says that this server's deletion is under way. Its reviews start over, and delete it again.
		got.Without(`^\.leaderboards\.905 `)
	}
	statetest.WantSame(b.T, "the facts of "+moment, want, got)
}
