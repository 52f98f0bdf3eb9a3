package store

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"tilebot/internal/store/form"
)

// nextRelease has what a later release might add.
var (
	nextRelease Schema

	laterJob = DeclareJob(&nextRelease, JobKind{Name: "later", Queue: Calls})
	laters   = Declare[uint64](&nextRelease, Kind[note]{Name: "later"})
)

const (
	laterMeta = `{"v":3,"rev":1,"data":{"secret":"c2VjcmV0","x":1}}`
	laterNote = `{"v":3,"rev":1,"by":2,"data":{"count":4,"x":"<é>"}}`
)

// fill gives the store one of everything.
func (s *rig) fill() {
	s.plant(Meta.Key, laterMeta)
	s.write(notes.At(1), note{Count: 1, Ring: minute(5)})
	s.plant(notes.At(2).Key, laterNote)
	s.write(people.At(3), note{Count: 3})
	s.write(games.At(4, "a"), note{Count: 4})
	s.write(caches.At(5), note{Count: 5})
	s.write(notes.At(0), note{Text: "a scan finds this one early"})
	s.commit(func(t *Txn) { t.Add(boards.At(5), "anyone", 1) })
	s.plant(laters.At(6).Key, laterNote)
	s.queue(job(laterJob, 6, "a"), minute(6))
}

// checkFilled checks that the store has what an import should make of that.
func (s *rig) checkFilled() {
	t := s.t
	t.Helper()
	same(t, "meta", string(form.Field([]byte(s.raw(Meta.Key)), "data")), `{"secret":"c2VjcmV0","x":1}`)
	same(t, "records", []note{s.read(notes.At(1)), s.read(people.At(3)), s.read(games.At(4, "a")), s.read(caches.At(5))},
		[]note{{Count: 1, Ring: minute(5)}, {Count: 3}, {Count: 4}, {}})
	same(t, "a later release's", []string{s.raw(notes.At(2).Key), s.raw(laters.At(6).Key)}, []string{laterNote, laterNote})
	same(t, "a note's life", s.life(notes.At(1).Key), -1)
	same(t, "a game's life", s.life(games.At(4, "a").Key).Round(time.Hour), time.Hour)
	same(t, "sweeps", s.queued(Sweeps, 1, 4), map[string]time.Time{"ring:1": minute(5), "count:4": {}})
	same(t, "calls", s.queued(Calls, 6), map[string]time.Time{"later:6:a": minute(6)})
	same(t, "reviews", s.queued(Backlog, 3), map[string]time.Time{"away:3": {}})
	same(t, "queues", s.look(minute(6)), []Queue{Sweeps, Calls, Backlog})
}

func (s *rig) export() string {
	s.t.Helper()
	var export bytes.Buffer
	must(s.t, s.Export(s.ctx, &export, nil))
	return export.String()
}

func (s *rig) restoreFrom(ctx context.Context, export string) error {
	return s.Import(ctx, strings.NewReader(export), nil, func(context.Context) error { return nil })
}

func (s *rig) keys() (count int) {
	s.t.Helper()
	must(s.t, s.scan(s.ctx, func(keys []Key) error {
		count += len(keys)
		return nil
	}))
	return count
}

func filledExport(t *testing.T) string {
	s := open(t, onMiniredis.start(t))
	s.fill()
	return s.export()
}

func TestAnExportCarriesEverythingFromStoreToStore(t *testing.T) {
	export := filledExport(t)
	before, _, _ := strings.Cut(export, `"game:4:a"`)
	if strings.Contains(before, `"note:`) {
		t.Errorf("a record that is to come first does not:\n%s", export)
	}
	on(t, everywhere, func(t *testing.T, s *rig) {
		must(t, s.restoreFrom(s.ctx, export))
		s.checkFilled()
		export = s.export()
	})

	options := onMiniredis.start(t)
	options.Schemas = []*Schema{&nextRelease}
	s := open(t, options)
	must(t, s.restoreFrom(s.ctx, "\ufeff"+strings.ReplaceAll(export, "\n", "\r\n")))
	s.checkFilled()
	same(t, "due for the release that knows them", s.due(minute(6), laterJob), []string{"later:6:a"})
}

func TestWhatCannotBeCarriedIsNotExported(t *testing.T) {
	for name, write := range map[string]func(*Txn){
		"ranks:1": func(t *Txn) { t.Add(keyOf("ranks", 1), "anyone", 1) },
		"plain:1": func(t *Txn) { t.set(keyOf("plain", 1), "text", 0) },
		"nobody":  func(t *Txn) { t.Add(Calls.in(0), "nobody", 1) },
	} {
		s := open(t, onEmbedded.start(t))
		s.plant(Meta.Key, laterMeta)
		s.commit(write)
		if err := s.Export(s.ctx, new(bytes.Buffer), nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnExportThatIsNotWholeImportsNothing(t *testing.T) {
	export, s := filledExport(t), open(t, onMiniredis.start(t))
	untrailed, _, _ := strings.Cut(export, `{"records"`)
	for want, damaged := range map[string]string{
		"is empty":             "",
		"not a tilebot export": "hello\n",
		"newer tilebot":        strings.Replace(export, `{"tilebot":3}`, `{"tilebot":4}`, 1),
		"checksum":             strings.Replace(export, `"count":3`, `"count":9`, 1),
		"person:3 is damaged":  strings.Replace(export, `"count":3`, `"count":"3"`, 1),
		"last line is missing": untrailed,
		"cut off at line":      export[:len(export)-10],
	} {
		if err := s.restoreFrom(s.ctx, damaged); err == nil || !strings.Contains(err.Error(), want) || s.keys() > 0 {
			t.Errorf("want %q, got %v and %d keys", want, err, s.keys())
		}
	}
}

func TestAnImportReplacesOnlyWhatAnIdleBotLeaves(t *testing.T) {
	export := filledExport(t)
	on(t, inProcess, func(t *testing.T, s *rig) {
		s.plant(Meta.Key, `{"v":3,"rev":1,"data":{"secret":"b3RoZXI="}}`)
		must(t, s.AwaitTurn(s.ctx, "recaps", time.Minute))
		s.write(notes.At(9), note{Ring: noon})
		if err := s.restoreFrom(s.ctx, export); !errors.Is(err, errNotEmpty) || s.raw(notes.At(1).Key) != "" {
			t.Fatalf("into a store with a record: %v", err)
		}
		s.write(notes.At(9), note{})
		s.commit(func(t *Txn) { t.Delete(notes.At(9).Key) })
		must(t, s.restoreFrom(s.ctx, export))
		s.checkFilled()
	})
}

func TestAnImportThatStopsPartWayIsMarkedUntilItIsRunAgain(t *testing.T) {
	export := filledExport(t)
	on(t, inProcess, func(t *testing.T, s *rig) {
		for _, stop := range []func() error{
			func() error { return s.restoreFrom(dyingAt(s.ctx, 1), export) },
			func() error { return s.restoreFrom(dyingAt(s.ctx, 4), export) },
			func() error {
				return s.Import(s.ctx, strings.NewReader(export), nil, func(context.Context) error { return errRefused })
			},
			func() error { return s.restoreFrom(dyingAt(s.ctx, 3), export) },
		} {
			if stop() == nil {
				t.Fatal("the import did not stop")
			}
			for _, err := range []error{s.Probe(s.ctx), s.Export(s.ctx, new(bytes.Buffer), nil)} {
				if !errors.Is(err, ErrImportUnfinished) {
					t.Errorf("the store gives %v", err)
				}
			}
		}
		s.write(notes.At(9), note{Text: "from another export", Ring: noon})
		must(t, s.restoreFrom(s.ctx, export))
		s.checkFilled()
		same(t, "leftovers", s.raw(notes.At(9).Key), "")
		same(t, "their jobs", s.due(noon, ringJob), nil)
		must(t, s.Probe(s.ctx))
	})
}
