package hosting

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/store"
	"tilebot/internal/testkit/bottest"
)

// Each testdata/formatN holds a club's history as the release with that format
// wrote it. Once a format is released, its fixtures must never change. Those of
// state/testdata use every field, and are checked record by record.
const dataFixture, exportFixture = "tilebot.db", "export.jsonl"

// firstExport also serves the tests that need any export with games in it.
const firstExport = "testdata/format1/" + exportFixture

var regenerate = flag.Bool("regenerate", false, "write the fixtures of the current data format anew")

// TestRegenerate is not parallel, so that it ends before any fixture is read.
func TestRegenerate(t *testing.T) {
	if !*regenerate {
		t.Skip("run with -regenerate to write the current format's fixtures")
	}
	w := bottest.New(t, fake.Options{})
	bot := w.Start()
	newClub(t, w).playHistory()
	bot.Stop()
	dir := filepath.Join("testdata", fmt.Sprint("format", store.Format))
	must(t, os.MkdirAll(dir, 0o755))
	must(t, os.WriteFile(filepath.Join(dir, exportFixture), []byte(export(t, w)), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, dataFixture), []byte(readFile(t, filepath.Join(w.DataDir, dataFixture))), 0o644))
}

func TestEveryFormatStillOpens(t *testing.T) {
	t.Parallel()
	for format := 1; format <= store.Format; format++ {
		dir := fmt.Sprint("format", format)
		whole := readFile(t, filepath.Join("testdata", dir, exportFixture))
		var kinds []string
		for _, record := range recordsOf(t, whole) {
			kinds = append(kinds, record.kind())
		}
		want := []string{"challenge", "days", "deal", "draft", "duel", "hidden", "library", "meta", "player", "server", "solo", "words"}
		if format > 1 {
			want = slices.Sorted(slices.Values(append(want, "answers", "deck", "decks", "notes", "pulse", "receipt", "unlisted", "wordless")))
		}
		if format > 2 {
			want = slices.Sorted(slices.Values(append(want, "hosted", "seats", "seen", "used")))
			// These last 15 minutes, which its story outlasts.
			want = slices.DeleteFunc(want, func(kind string) bool { return kind == "draft" || kind == "receipt" })
		}
		wantSame(t, "kinds of record", want, slices.Compact(kinds))

		// Earlier formats dated an expiry by the host's clock, which was not the story's.
		// Copies with other expiries show what becomes of short-lived records.
		expiring := func(at time.Time) string {
			return edited(t, whole, func(e *exported) {
				if e.Expires != 0 {
					e.Expires = at.UnixMilli()
				}
			})
		}
		for name, c := range map[string]struct{ export, memoryGame string }{
			"data file":       {},
			"export":          {export: whole},
			"export, expired": {expiring(afterHistory.Add(-time.Hour)), "0 of 8 pairs"},
			"export, fresh":   {expiring(afterHistory.Add(time.Hour)), "is up"},
		} {
			t.Run(dir+"/"+name, func(t *testing.T) {
				t.Parallel()
				w := bottest.New(t, fake.Options{})
				if c.export == "" {
					data := readFile(t, filepath.Join("testdata", dir, dataFixture))
					must(t, os.WriteFile(filepath.Join(w.DataDir, dataFixture), []byte(data), 0o600))
				} else {
					mustImport(t, w, c.export)
				}
				w.Discord.SetTime(afterHistory)
				w.Start()
				club := newClub(t, w)
				club.wantHistory()
				if format > 1 {
					bottest.Want(t, club.ann.Do("memory-admin decks"), "Letters", "6 pairs")
					bottest.Want(t, club.ann.Do("wordle-admin library"), "`BADGER` · meaning")
				}
				club.wantWordleToGoOn()
				bottest.Want(t, club.bob.Do("memory play"), c.memoryGame)
			})
		}
	}
}
