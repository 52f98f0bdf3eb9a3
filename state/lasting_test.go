package state_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/store/backend"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/core"
	"tilebot/state/servers"
	"tilebot/state/setups"
)

func wordsKeptForGood(b *statetest.Rig) {
	ctx, first := b.T.Context(), b.Now
	_, err := b.Edit(b.By(1), func(l *wordle.Library) error {
		l.Merge(statetest.Mapped(language.English().Answers(6)[:50], func(word string) wordle.Entry { return wordle.Entry{Word: word} }))
		return nil
	})
	b.Must(err)
	for _, series := range []player.Series{{Puzzle: wordle.English5}, {Puzzle: wordle.ServerWords, Server: statetest.Server}} {
		played, kept := map[calendar.Date]string{}, map[calendar.Date]string{}
		for day := range 30 {
			b.Now = first.AddDate(0, 0, day)
			board, err := b.OpenBoard(ctx, b.By(1), series.Puzzle)
			b.Must(err)
			played[board.Ref.Date] = board.Game.Answer
		}
		for _, month := range []time.Time{first, b.Now} {
			r, err := core.Answers(series, calendar.DateOf(month, time.UTC).Month()).Fetch(ctx, b.DB)
			b.Must(err)
			maps.Copy(kept, r.Data)
		}
		statetest.WantSame(b.T, "words", played, kept)
		record := map[wordle.Puzzle]string{wordle.English5: "words:0:en5", wordle.ServerWords: "server:900"}[series.Puzzle]
		if pins := pinsOf(b, record); len(pins) != pinsKept {
			b.T.Errorf("a move reads the words of %d dates", len(pins))
		}
		b.Now = first
		if board, err := b.OpenBoard(ctx, b.By(2), series.Puzzle); err != nil || board.Game.Answer != played[board.Ref.Date] {
			b.T.Errorf("a date whose pin is gone was drawn anew: %v", err)
		}
	}
}

const pinsKept = 7

// pinsOf returns the words that a record has in play.
func pinsOf(b *statetest.Rig, name string) wordle.Fixed {
	var record struct{ Data struct{ Pins wordle.Fixed } }
	b.Must(json.Unmarshal([]byte(b.Stored(name)), &record))
	return record.Data.Pins
}

func unknownJobs(b *statetest.Rig) {
	winWithoutRows(b, statetest.Server)
	_, err := b.SetUp(b.T.Context(), b.By(1), setups.Setup{Channel: 70})
	b.Must(err)
	// These are ahead of the known ones in the same bucket, and fill several pages.
	later, add := map[string]int64{"nameless": 0}, []backend.Write{b.Queued(statetest.Server, "nameless", 0)}
	for n := range 400 {
		job := fmt.Sprintf("later:%d:%d", statetest.Server, n)
		later[job], add = 0, append(add, b.Queued(statetest.Server, job, 0))
	}
	b.Write(add...)
	// A sweep that went round for ever would end with this context's error.
	ctx, cancel := context.WithTimeout(b.T.Context(), time.Minute)
	defer cancel()
	b.Must(b.Settle(ctx, b.Now))
	if rows, backlog := b.PageOf(statetest.Streaks, 0, 0).Total, b.DB.Swept(); rows != 1 || backlog != 1 {
		b.T.Errorf("a sweep of %d jobs left %d rows", backlog, rows)
	}
	b.Pass(statetest.Day)
	statetest.WantSame(b.T, "due recaps", []store.Job{recapJob}, b.Due(servers.RecapJob))
	left := b.Keys().Jobs()
	maps.DeleteFunc(left, func(job string, _ int64) bool { return !strings.HasPrefix(job, "later") && job != "nameless" })
	statetest.WantSame(b.T, "unknown jobs", later, left)
}

func unknownKinds(b *statetest.Rig) {
	const record = `{"v":3,"rev":5,"data":{"racers":["1"]}}`
	ctx := b.T.Context()
	b.Win(1)
	b.Write(backend.Write{Key: b.Key("later:1:part"), Value: record, Keep: time.Hour}, b.Queued(1, "later:1", 1234))
	b.Must(b.Erase(ctx, b.By(1)))
	var export bytes.Buffer
	b.Must(b.Export(ctx, &export, nil))
	moved := statetest.New(b.T)
	b.Must(moved.Import(ctx, &export, nil))
	if got := moved.Stored("later:1:part"); got != record || moved.Life("later:1:part") <= 0 {
		b.T.Errorf("the record became %q, or lost its expiry", got)
	}
	statetest.WantSame(b.T, "jobs", map[string]int64{"later:1": 1234}, moved.Keys().Sets("jobs"))

	for name, write := range map[string]backend.Write{
		"ladder:1": {Op: backend.Add, Key: b.Key("ladder:1"), Value: "one"},
		"note:1":   {Key: b.Key("note:1"), Value: "no record"},
		"stray":    {Key: b.Beside(1, "stray"), Value: record},
		"nameless": b.Queued(1, "nameless", 1),
	} {
		b.Write(write)
		if err := b.Export(ctx, &export, nil); err == nil || !strings.Contains(err.Error(), name) {
			b.T.Errorf("an export of %s gave %v", name, err)
		}
		b.Write(backend.Write{Op: backend.Delete, Key: write.Key})
	}
}

var recapJob = store.JobOf(servers.RecapJob, ids.Server(statetest.Server))

func recapClaimedOnce(b *statetest.Rig) {
	b.Win(1)
	server := b.Configure(setups.Setup{Channel: 70})
	// A job that has come back early is put right, or the worker would meet it for ever.
	b.Queue(recapJob, time.Time{})
	for want, at := range []time.Time{b.Now, server.Recap.Next} {
		b.Now = at
		if claims := statetest.Claim(b, b.DailyRecaps()); len(claims) != want {
			b.T.Errorf("at %s, there were %d claims", at, len(claims))
		}
		b.WantNoneDue(servers.RecapJob, 0)
	}
}

func TestAnImportPassesOverWhatAnEarlierReleaseCarriedAlong(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	b.Put("latest:900:2", `{"v":2,"rev":5,"data":{"from":[5,0],"name":"stale"}}`)
	var export bytes.Buffer
	b.Must(b.Export(t.Context(), &export, nil))
	// A kind that is not known becomes one that is derived, as it may in a later release.
	lines, trailer, _ := strings.Cut(strings.Replace(export.String(), "latest:", "member:", 1), `{"records"`)
	count, _, _ := strings.Cut(trailer, ",")
	moved := statetest.New(t)
	b.Must(moved.Import(t.Context(), strings.NewReader(fmt.Sprintf(`%s{"records"%s,"sha256":"%x"}`, lines, count, sha256.Sum256([]byte(lines)))), nil))
	if keys := fmt.Sprint(moved.Keys()); strings.Contains(keys, "member:900:2") || !strings.Contains(keys, "member:900:1") {
		t.Errorf("the store holds %s", keys)
	}
}
