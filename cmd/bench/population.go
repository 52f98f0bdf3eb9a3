package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/state"
	"tilebot/state/cards"
)

// A population is regular players of one server, whose last day of play is
// lastDay. Some hundreds really play for five weeks, and the rest are copies.
const (
	serverID    = 900_000_000_000_000_000
	firstPlayer = 800_000_000_000_000_000
	daysPlayed  = 35
)

var (
	lastDay = time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)
	// morningAfter is when a bot starts.
	morningAfter = lastDay.Add(18 * time.Hour)
	// zones share a date from midnight to noon in UTC.
	zones = []string{"UTC", "Europe/Berlin", "Asia/Kolkata", "Asia/Tokyo", "Australia/Brisbane"}
	// misses are valid guesses that are never the word.
	misses = []string{"soare", "linty", "dumps", "chawk", "vibex", "fjeld"}
)

func playerID(n int) ids.Player { return firstPlayer + ids.Player(n)<<22 }
func playerName(n int) string   { return "regular_" + strconv.Itoa(1000+n%regularsThatPlay) }

const regularsThatPlay = 200

// mostImported is the largest population that reaches an embedded store by an import.
const mostImported = 100_000

// populate fills an empty store with the subject's population.
func (l *lab) populate(ctx context.Context, s *subject) (err error) {
	originals := min(regularsThatPlay, l.count(10*regularsThatPlay))
	if l.regulars == nil {
		if l.regulars, err = l.playRegulars(ctx, originals); err != nil {
			return err
		}
	}
	export := l.regulars
	if s.allRounders {
		export = allRounders(export)
	}
	store, err := state.Open(ctx, s.store)
	if err != nil {
		return err
	}
	imported := s.players
	if s.embedded && s.players > l.count(mostImported) {
		imported = originals
	}
	if err = store.Import(ctx, cloneExport(export, originals, imported), nil); err == nil && s.furnish != nil {
		err = s.furnish(ctx, s, store)
	}
	if err = cmp.Or(err, store.Close()); err != nil || imported == s.players {
		return err
	}
	return multiply(ctx, s.store.Dir, originals, s.players)
}

// playRegulars returns the export of a store in which they have played.
func (l *lab) playRegulars(ctx context.Context, regulars int) ([]byte, error) {
	server, err := l.startRedis(ctx)
	if err != nil {
		return nil, err
	}
	defer server.stop()
	store, err := state.Open(ctx, state.Options{Redis: state.Redis{URL: server.url}})
	if err != nil {
		return nil, err
	}
	defer store.Close()
	for day := 1 - daysPlayed; day <= 0; day++ {
		err := forEach(ctx, 0, regulars, func(ctx context.Context, n int) error {
			r := regular{store, n, serverID, lastDay.AddDate(0, 0, day), rand.New(rand.NewPCG(uint64(n), uint64(day)))}
			return r.playDay(ctx, day == 0)
		})
		if err != nil {
			return nil, err
		}
	}
	if err := store.Settle(ctx, lastDay); err != nil {
		return nil, err
	}
	var export bytes.Buffer
	err = store.Export(ctx, &export, nil)
	return export.Bytes(), err
}

// regular is one player on one day.
type regular struct {
	store  *state.Store
	n      int
	server ids.Server
	now    time.Time
	random *rand.Rand
}

func (r *regular) act() state.Action {
	r.now = r.now.Add(5 * time.Second)
	id := ids.Action(r.random.Uint64() >> 3)
	return state.Action{ID: id, At: r.now, Player: playerID(r.n), Server: r.server, Name: playerName(r.n)}
}

// playDay wins the daily word on 19 days of 20. The last day, whose games are
// still stored, is played in full: four guesses and a memory game.
func (r *regular) playDay(ctx context.Context, last bool) error {
	if _, err := r.store.Visit(ctx, r.act(), func(s *player.Settings) { s.Zone = zones[r.n%len(zones)] }); err != nil {
		return err
	}
	if !last && r.random.IntN(20) == 0 {
		return nil
	}
	board, err := r.store.OpenBoard(ctx, r.act(), wordle.English5)
	if err != nil {
		return err
	}
	wrong := r.random.IntN(2)
	if last {
		wrong = 3
	}
	for _, word := range append(misses[:wrong:wrong], board.Game.Answer) {
		if _, err := r.store.Guess(ctx, r.act(), board.Ref, word); err != nil {
			return err
		}
	}
	if !last {
		return nil
	}
	return r.clearTable(ctx)
}

func (r *regular) clearTable(ctx context.Context) error {
	game, err := r.store.StartSolo(ctx, r.act(), memory.NewDeal(memory.Medium, "animals", r.random), memory.Wish{})
	if err != nil {
		return err
	}
	for pair := range memory.Face(memory.Medium.Pairs()) {
		for card, face := range game.Table.Faces {
			if face != pair {
				continue
			}
			flip := cards.Flip{Button: memory.Button{Deal: game.Deal, Message: game.Message}, Card: memory.Card(card)}
			if _, err := r.store.FlipSolo(ctx, r.act(), flip); err != nil {
				return err
			}
		}
	}
	return nil
}

// allRounders gives an export's players a result in each game that regulars do not play.
// It also spreads their last visits over four weeks. Their rows then lapse on as many
// dates, which is what makes a page costly.
func allRounders(export []byte) []byte {
	today, random := calendar.DateOf(lastDay, time.UTC), rand.New(rand.NewPCG(1, 1))
	points := func(kind together.Kind) string {
		return fmt.Sprintf(`{"kind":%q,"server":"%d","month":%d,"points":%d}`, kind, uint64(serverID), today.Month().Last(), 1+random.IntN(100))
	}
	var out bytes.Buffer
	for line := range strings.Lines(string(export)) {
		results := fmt.Sprintf(`"together":{"months":[%s,%s,%s]},"memory":{"won":%d,"dailies":[{"date":%d,"moves":%d}],`,
			points(wordle.CoopGame), points(wordle.RaceGame), points(memory.PartyGame), 1+random.IntN(50), today, 10+random.IntN(20))
		line = strings.Replace(line, `"memory":{`, results, 1)
		out.WriteString(strings.Replace(line, fmt.Sprintf(`"seen":%d`, today), fmt.Sprintf(`"seen":%d`, int(today)-random.IntN(28)), 1))
	}
	return out.Bytes()
}

// cloneExport repeats the records of an export's players, under new IDs, until
// it has as many as asked for.
func cloneExport(export []byte, originals, players int) io.Reader {
	var out bytes.Buffer
	records := -1
	for line := range strings.Lines(string(export)) {
		// A record's line begins {"key":"KIND:OWNER".
		kind, rest, _ := strings.Cut(strings.TrimPrefix(line, `{"key":"`), ":")
		digits, rest, _ := strings.Cut(rest, `"`)
		switch owner, _ := strconv.ParseUint(digits, 10, 64); {
		case kind == "player" || kind == "solo" || kind == "seen":
			for n := int((owner - firstPlayer) >> 22); n < players; n += originals {
				fmt.Fprintf(&out, `{"key":"%s:%d"%s`, kind, playerID(n), rest)
				records++
			}
		case !strings.HasPrefix(line, `{"records"`):
			out.WriteString(line)
			records++
		}
	}
	fmt.Fprintf(&out, `{"records":%d,"sha256":"%x"}`, records, sha256.Sum256(out.Bytes()))
	return &out
}
