package state

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"tilebot/internal/calendar"
	"tilebot/internal/player"
	"tilebot/internal/redistest"
	"tilebot/internal/wordle"
)

var out = flag.String("out", "", "the directory for the fixtures")

// format1 is all that the release can store.
var format1 = coverage{
	records: map[string]reflect.Type{
		"meta": reflect.TypeFor[metaRecord](), "words": reflect.TypeFor[wordsRecord](), "turn": reflect.TypeFor[turnRecord](),
		"player": reflect.TypeFor[playerRecord](), "challenge": reflect.TypeFor[challengeRecord](),
		"solo": reflect.TypeFor[soloRecord](), "deal": reflect.TypeFor[soloRecord](), "duel": reflect.TypeFor[duelRecord](),
		"server": reflect.TypeFor[serverRecord](), "library": reflect.TypeFor[libraryRecord](), "draft": reflect.TypeFor[draftRecord](),
		"hidden": reflect.TypeFor[hiddenRecord](), "days": reflect.TypeFor[daysRecord](), "member": reflect.TypeFor[memberRecord](),
	},
	sets: []string{"board", "lapses", "due", "recaps"}, queues: []string{"due"}, jobs: []string{"p", "c", "v", "z", "d"},
	never: map[string]string{
		"meta.importing":          "set only during an import, when no bot plays on the store",
		"player.practice.expires": "only a challenge has an end",
		"player.practice.name":    "only a challenge has a post",
		"player.practice.own":     "only a challenge has an author",
		"solo.date":               "only a daily deal has a date",
	},
}

func TestGenerate(t *testing.T) {
	b := told(t, Options{Dir: t.TempDir()})
	embedded, dump := b.shown(), b.dump(b.client)
	var export bytes.Buffer
	b.must(b.Export(t.Context(), &export, nil))
	b.writeCovered(format1, "export.jsonl", export.Bytes(), export.Bytes(), format1.notExported()...)
	b.must(b.Close())
	file, err := os.ReadFile(filepath.Join(b.options.Dir, "tilebot.db"))
	b.must(err)
	// Only a cluster needs rows confirmed.
	b.writeCovered(format1, "tilebot.db", file, dump, "job v")

	b = told(t, Options{Redis: Redis{Cluster: redistest.StartCluster(t, redistest.Options{}).Addrs()}})
	defer b.Close()
	b.writeRedisAndShown(format1, b.client, embedded)
}

// shown returns what the release reports now.
func (b *backend) shown() facts {
	boards, people, places := facts{}, facts{}, facts{}
	for _, server := range []uint64{club, barred} {
		places[decimal(server)] = b.shownServer(server)
		for _, ranking := range b.rankings() {
			b.showPage(boards, server, ranking)
		}
	}
	for _, challenge := range []uint64{annsChallenge, evesChallenge} {
		b.showPage(boards, challenge, player.Ranking{Measure: player.ByChallenge})
	}
	for who := uint64(ann); who <= fay; who++ {
		people[decimal(who)] = b.shownPlayer(who)
	}
	return facts{"at": timeText(b.now), "leaderboards": boards, "players": people, "servers": places}
}

// rankings returns those of today, yesterday and this month.
func (b *backend) rankings() []player.Ranking {
	today := calendar.DateOf(b.now, time.UTC)
	monthEnds := calendar.DateOf(time.Date(b.now.Year(), b.now.Month()+1, 0, 0, 0, 0, 0, time.UTC), time.UTC)
	all := []player.Ranking{
		{Measure: player.ByBestMoves}, {Measure: player.ByDuelsWon},
		{Measure: player.ByDailyMoves, Date: today}, {Measure: player.ByDailyMoves, Date: today - 1},
	}
	for _, puzzle := range []wordle.Puzzle{wordle.English5, wordle.English6, wordle.ServerWords} {
		all = append(all, []player.Ranking{
			{player.ByStreak, puzzle, 0}, {player.ByAverage, puzzle, 0}, {player.ByWins, puzzle, monthEnds},
			{player.ByToday, puzzle, today}, {player.ByToday, puzzle, today - 1},
		}...)
	}
	return all
}

func (b *backend) showPage(boards facts, scope uint64, ranking player.Ranking) {
	page, err := b.Page(b.t.Context(), PageRequest{Scope: scope, Ranking: ranking, At: b.now})
	b.must(err)
	var lines []facts
	for _, l := range page.Lines {
		lines = append(lines, facts{"rank": l.Rank, "player": decimal(l.Player), "name": l.Name, "figure": l.Figure})
	}
	if lines != nil {
		name := strings.Fields(fmt.Sprintln(scope, ranking.Measure, ranking.Puzzle, dateText(ranking.Date)))
		boards[strings.Join(name, " ")] = lines
	}
}

func (b *backend) shownPlayer(who uint64) facts {
	p, err := b.Player(b.t.Context(), who, b.now)
	b.must(err)
	puzzles, best := facts{}, facts{}
	for series, track := range p.Dailies {
		stats := track.Stats
		average, _ := stats.Average()
		puzzles[strings.TrimSuffix(string(series.Puzzle)+":"+idText(series.Server), ":")] = facts{
			"played": stats.Played(), "wins": stats.Wins(), "scores": stats.Scores, "average": average,
			"streak": stats.Streak.Current, "bestStreak": stats.Streak.Best,
			"date": dateText(track.Date), "answer": track.Game.Answer, "guesses": track.Game.Guesses,
		}.brief()
	}
	for size, finish := range p.Memory.Best {
		best[fmt.Sprint(size.Pairs())] = facts{"moves": finish.Moves, "ms": finish.Took.Milliseconds()}
	}
	return facts{
		"hard": p.Settings.Hard, "tiles": p.Settings.Tiles, "zone": p.Zone.String(), "deleted": p.Gone, "puzzles": puzzles,
		"memory": facts{
			"cleared": p.Memory.Cleared, "best": best, "won": p.Memory.Won, "drawn": p.Memory.Drawn, "lost": p.Memory.Lost,
		}.brief(),
	}.brief()
}

func (b *backend) shownServer(server uint64) facts {
	s, err := b.Server(b.t.Context(), server)
	b.must(err)
	library, err := b.Library(b.t.Context(), server)
	b.must(err)
	var words []facts
	for _, e := range library.Words {
		words = append(words, facts{"word": e.Word, "used": e.Used, "date": dateText(e.Date)}.brief())
	}
	return facts{
		"puzzle": s.Puzzle, "zone": s.Zone.String(), "library": words,
		"recap": facts{
			"channel": idText(s.Recap.Channel), "hour": s.Recap.Hour, "paused": s.Recap.Paused, "next": timeText(s.Recap.Next),
		}.brief(),
	}.brief()
}
