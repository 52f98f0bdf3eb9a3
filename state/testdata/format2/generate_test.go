package state

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/internal/testkit/redistest"
)

var out = flag.String("out", "", "the directory for the fixtures")

func TestGenerate(t *testing.T) {
	all := format2(t)

	b := told(t, Options{Dir: t.TempDir()}, nil)
	embedded := b.shown()
	var export bytes.Buffer
	b.must(b.Export(t.Context(), &export, nil))
	b.writeCovered(all, "export.jsonl", export.Bytes(), export.Bytes(), all.notExported()...)
	b.raw(func(client redis.UniversalClient) {
		file, err := os.ReadFile(filepath.Join(b.options.Dir, "tilebot.db"))
		b.must(err)
		// Only Cluster and Sentinel need rows confirmed.
		b.writeCovered(all, "tilebot.db", file, b.dump(client), "job confirm")
	})

	sentinel := redistest.StartSentinel(t, redistest.Options{})
	asked := redis.NewSentinelClient(&redis.Options{Addr: sentinel.Addrs()[0]})
	defer asked.Close()
	master, err := asked.GetMasterAddrByName(t.Context(), sentinel.MasterName).Result()
	b.must(err)
	watched := newBackend(t, Options{Redis: Redis{Sentinels: sentinel.Addrs(), SentinelMaster: sentinel.MasterName}})
	b = told(t, Options{Redis: Redis{URL: "redis://" + strings.Join(master, ":")}}, watched.Store)
	b.raw(func(client redis.UniversalClient) { b.writeRedisAndShown(all, client, embedded) })
}

func declared[R any](c coverage, kinds ...store.Kind[R]) {
	for _, kind := range kinds {
		c.records[kind.Name] = reflect.TypeFor[R]()
	}
}

// format2 returns all that the release can store.
func format2(t *testing.T) coverage {
	c := coverage{
		records: map[string]reflect.Type{
			"meta": reflect.TypeFor[store.MetaRecord](),
			// The engine does not export this one's type.
			"turn": reflect.TypeFor[struct {
				Holder id     `json:"holder"`
				Until  millis `json:"until"`
			}](),
		},
		sets: []string{"board", "lapses", "jobs", "backlog"}, queues: []string{"jobs", "backlog"}, never: map[string]string{},
	}
	declared(c, draws)
	declared(c, pulses)
	declared(c, answers)
	declared(c, players)
	declared(c, solos, dailyDeals)
	declared(c, shares)
	declared(c, marks)
	declared(c, histories)
	declared(c, reminders)
	declared(c, seats)
	declared(c, playerUses, serverUses)
	declared(c, gatherings)
	declared(c, channels)
	declared(c, posts)
	declared(c, duels)
	declared(c, challenges)
	declared(c, servers)
	declared(c, libraries)
	declared(c, notes)
	declared(c, playerLanguages)
	declared(c, decks)
	declared(c, deckLists)
	declared(c, crowns)
	declared(c, wordlessDates)
	declared(c, drafts)
	declared(c, receipts)
	declared(c, hiddenLists)
	declared(c, days)
	declared(c, hiddenMarks)
	declared(c, members)
	for kind := range schema {
		if c.records[kind] == nil && !slices.Contains(c.sets, kind) {
			t.Fatalf("the kind %s is not listed", kind)
		}
	}
	for job := range jobTable {
		c.jobs = append(c.jobs, string(job))
	}
	for reason, where := range map[string]string{
		"set only while a store is being rewritten, when no bot plays on it": "meta.importing meta.upgrading",
		"only a challenge's game keeps a spelling": "player.dailies.as player.archive.games.as " +
			"player.practice.as player.lastPractice.as game.coop.as",
		"only a server's own puzzle has hints": "player.practice.hinted player.lastPractice.hinted " +
			"player.challenges.hinted game.coop.hinted",
		"only a challenge has an end, a post and an author": "player.practice.expires player.practice.name " +
			"player.practice.own player.lastPractice.expires player.lastPractice.name player.lastPractice.own",
		"the last practice game is kept only to be shared":        "player.lastPractice.used",
		"co-op has no hard mode":                                  "game.coop.hard",
		"a party's need of text is in game.text":                  "game.party.text",
		"only a daily deal has a date":                            "solo.date solo.late",
		"a daily deal is public, of pictures, and sets no record": "deal.private deal.press deal.deck deal.best",
	} {
		for place := range strings.FieldsSeq(where) {
			c.never[place] = reason
		}
	}
	return c
}

// shown returns what the release reports now.
func (b *backend) shown() facts {
	boards, people, places := facts{}, facts{}, facts{}
	for server := uint64(club); server <= deleted; server++ {
		places[decimal(server)] = b.shownServer(server)
		for name, ranking := range b.rankings() {
			b.showPage(boards, decimal(server)+" "+name, server, ranking)
		}
	}
	for _, challenge := range []uint64{annsChallenge, faysChallenge, jonsChallenge} {
		b.showPage(boards, decimal(challenge)+" challenge", challenge, Ranking{Measure: player.ByChallenge})
	}
	for who := uint64(ann); who <= mia; who++ {
		people[decimal(who)] = b.shownPlayer(who)
	}
	return facts{"at": timeText(b.now), "leaderboards": boards, "players": people, "servers": places}
}

// rankings returns those of today and yesterday, and of this month and the last.
func (b *backend) rankings() map[string]Ranking {
	today, all := calendar.DateOf(b.now, time.UTC), map[string]Ranking{}
	for _, measure := range player.Measures() {
		puzzles, dates := []Puzzle{""}, []Date{0}
		if measure.ByPuzzle() {
			puzzles = wordle.Puzzles(b.languages)
		}
		switch {
		case measure == player.OnRoll:
			continue
		case measure.Monthly():
			dates = []Date{today.Month().Last(), (today.Month() - 1).Last()}
		case measure == player.ByToday, measure == player.ByDailyMoves:
			dates = []Date{today, today - 1}
		}
		for _, puzzle := range puzzles {
			for _, date := range dates {
				name := strings.Fields(fmt.Sprint(measure, " ", puzzle, " ", dateText(date)))
				all[strings.Join(name, " ")] = Ranking{Measure: measure, Puzzle: puzzle, Date: date}
			}
		}
	}
	return all
}

func (b *backend) showPage(boards facts, name string, scope uint64, ranking Ranking) {
	page, err := b.Page(b.t.Context(), PageRequest{Scope: scope, Ranking: ranking, At: b.now})
	b.must(err)
	if page.Total > len(page.Lines) {
		b.t.Fatalf("%s has a second page", name)
	}
	if page.Total > 0 {
		boards[name] = mapped(page.Lines, func(l Line) facts {
			return facts{"rank": l.Rank, "player": decimal(l.Player), "name": l.Name, "figure": l.Figure}
		})
	}
}

func (b *backend) shownPlayer(who uint64) facts {
	p, err := b.Player(b.t.Context(), who, b.now)
	b.must(err)
	reminder, err := b.Reminder(b.t.Context(), who)
	b.must(err)
	puzzles, best, tallies := facts{}, facts{}, facts{}
	for series, track := range p.Dailies {
		stats, streak := track.Stats, track.Stats.Streak
		average, _ := stats.Average()
		puzzles[seriesName(series)] = facts{
			"played": stats.Played(), "wins": stats.Wins(), "scores": stats.Scores, "average": average,
			"streak": streak.Current, "bestStreak": streak.Best, "freezes": streak.Freezes, "freezesSpent": streak.FreezesSpent,
			"date": dateText(track.Date), "answer": track.Game.Answer, "guesses": track.Game.Guesses,
		}.brief()
	}
	for size, finish := range p.Memory.Best {
		best[fmt.Sprint(size.Pairs())] = facts{"moves": finish.Moves, "ms": finish.Took.Milliseconds()}
	}
	for kind, tally := range p.Together.Tallies {
		tallies[string(kind)] = facts{"played": tally.Played, "won": tally.Won, "points": tally.Points}.brief()
	}
	return facts{
		"hard": p.Settings.Hard, "tiles": p.Settings.Tiles, "zone": p.Zone.String(), "deleted": p.Gone,
		"puzzles": puzzles, "together": tallies, "archive": facts{"played": p.Archive.Played, "won": p.Archive.Won}.brief(),
		"memory": facts{
			"cleared": p.Memory.Cleared, "best": best,
			"won": p.Memory.Won, "rankedWins": p.Memory.RankedWins(), "drawn": p.Memory.Drawn, "lost": p.Memory.Lost,
		}.brief(),
		"reminder": shownSchedule(reminder),
	}.brief()
}

func shownSchedule(s RecapSchedule) facts {
	return facts{"channel": idText(s.Channel), "hour": s.Hour, "paused": s.Paused, "next": timeText(s.Next)}.brief()
}

func (b *backend) shownServer(server uint64) facts {
	ctx := b.t.Context()
	s, err := b.Server(ctx, server)
	b.must(err)
	library, err := b.Library(ctx, server)
	b.must(err)
	champion, err := b.Champion(ctx, server)
	b.must(err)
	hidden, err := b.Hidden(ctx, server)
	b.must(err)
	listed, err := b.Decks(ctx, server)
	b.must(err)
	pairs := facts{}
	for _, listing := range listed {
		deck, err := b.Deck(ctx, server, listing.Name)
		b.must(err)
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
		"recap": shownSchedule(s.Recap), "ping": idText(s.Ping), "decks": pairs,
		"results":  facts{"channel": idText(s.Results.Channel), "paused": s.Results.Paused}.brief(),
		"champion": facts{"role": idText(champion.Role), "barred": champion.Barred, "stuck": idText(champion.Stuck)}.brief(),
		"hidden":   mapped(hidden, func(l Line) string { return decimal(l.Player) }),
		"library": mapped(library.Words, func(e wordle.Entry) facts {
			return facts{
				"word": e.Word, "used": e.Used, "date": dateText(e.Date),
				"meaning": e.Note.Meaning, "hint": e.Note.Hint, "spelling": e.Note.Spelling,
			}.brief()
		}),
	}.brief()
}
