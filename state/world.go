package state

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
)

// world answers, for one action, what the rules ask about records in other buckets.
// Asked for one that it has not read, it notes the question and returns
// [store.ErrUnread]. The transaction then calls [world.read], and starts over.
type world struct {
	store   *Store
	now     time.Time
	servers map[uint64]serverRecord
	// library is that of the server being played in, once hasLibrary is set.
	library    wordle.Library
	hasLibrary bool
	// notes is nil until that server's have been read.
	notes  notesRecord
	secret []byte
	games  map[together.Ref]gatheringRecord
	// live tells which of the games that a player has begun are under way.
	live map[together.Ref]bool
	// undrawn has why the date last asked about has no word, if it has none.
	undrawn map[calendar.Date]error
	// outages is nil until it has been read.
	outages  *wordle.Outages
	supplies map[uint64]wordle.Supply
	// past and pastWord are those of the one series and date that an action opens in the archive.
	past       *past
	pastWord   string
	unanswered question
}

type question struct {
	about  topic
	series player.Series
	date   calendar.Date
	game   together.Ref
	games  []together.Ref
}

type topic int

const (
	aboutServer topic = iota
	aboutBuiltInWord
	aboutServerWord
	aboutLibrary
	aboutNotes
	aboutSecret
	aboutGame
	aboutLive
	aboutOutages
	aboutSupply
	aboutPast
	aboutPastWord
)

func (w *world) ask(q question) error {
	w.unanswered = q
	return store.ErrUnread
}

// read fetches what the latest question needs, and draws a word that it asks for.
func (w *world) read(ctx context.Context) (err error) {
	switch q := w.unanswered; q.about {
	case aboutServer:
		err = w.load(ctx, q.series.Server)
	case aboutBuiltInWord:
		err = w.store.drawBuiltIn(ctx, q.series.Puzzle, q.date)
	case aboutServerWord:
		var r serverRecord
		if r, err = w.store.drawFromLibrary(ctx, q.series, q.date); err == nil {
			w.servers = with(w.servers, q.series.Server, r)
		} else if lacksWord(err) {
			w.undrawn, err = map[calendar.Date]error{q.date: err}, nil
		}
	case aboutLibrary:
		w.library, err = w.store.bareLibrary(ctx, q.series.Server)
		w.hasLibrary = err == nil
	case aboutNotes:
		var library Library
		if library, err = w.store.Library(ctx, q.series.Server); err == nil {
			w.notes = recordNotes(library.Words)
		}
	case aboutSecret:
		w.secret, err = w.store.secret(ctx)
	case aboutGame:
		var game gatheringRecord
		if game, err = w.store.gathering(ctx, q.game); err == nil {
			w.games = with(w.games, q.game, game)
		}
	case aboutLive:
		w.live, err = w.store.liveAmong(ctx, q.games, w.now)
	case aboutOutages:
		var outages wordle.Outages
		if outages, err = w.store.outages(ctx, w.now); err == nil {
			w.outages = &outages
		}
	case aboutPast:
		var past past
		if past, err = w.store.pastOf(ctx, q.series); err == nil {
			w.past = &past
		}
	case aboutPastWord:
		w.pastWord, err = w.store.pastAnswer(ctx, q.series, q.date, w.now)
	case aboutSupply:
		var supply wordle.Supply
		if supply, err = w.store.supply(ctx, q.series.Server); err == nil {
			w.supplies = with(w.supplies, q.series.Server, supply)
		}
	}
	return err
}

func (w *world) load(ctx context.Context, server uint64) error {
	r, err := servers.At(server).Fetch(ctx, w.store.db)
	if err == nil {
		w.servers = with(w.servers, server, r.Data)
	}
	return err
}

// with adds to a map that is made only when needed, as most actions need few.
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		return map[K]V{key: value}
	}
	m[key] = value
	return m
}

func (w *world) zoneOf(server uint64) (*time.Location, error) {
	r, known := w.servers[server]
	if !known && server != 0 {
		return nil, w.ask(question{about: aboutServer, series: player.Series{Server: server}})
	}
	return w.store.zoneOf(r)
}

func (s *Store) zoneOf(r serverRecord) (*time.Location, error) {
	if r.Zone == "" {
		return s.zone, nil
	}
	return calendar.LoadZone(r.Zone)
}

// defaultPuzzle is for the server of the action, which is always loaded.
func (w *world) defaultPuzzle(server uint64) wordle.Puzzle {
	return w.store.usualPuzzle(w.servers[server])
}

func (w *world) Answer(series player.Series, date calendar.Date) (string, error) {
	if series.Puzzle != wordle.ServerWords {
		if word := w.store.known.Load().pinned(series.Puzzle, date); word != "" {
			return word, nil
		}
		return "", w.ask(question{about: aboutBuiltInWord, series: series, date: date})
	}
	if word, ok := w.servers[series.Server].Pins[date]; ok {
		return word, nil
	}
	if err := w.undrawn[date]; err != nil {
		return "", err
	}
	return "", w.ask(question{about: aboutServerWord, series: series, date: date})
}

func (w *world) PastAnswer(series player.Series, date calendar.Date) (string, error) {
	if w.pastWord == "" {
		return "", w.ask(question{about: aboutPastWord, series: series, date: date})
	}
	return w.pastWord, nil
}

func (w *world) pastOf(series player.Series) (past, error) {
	if w.past == nil {
		return past{}, w.ask(question{about: aboutPast, series: series})
	}
	return *w.past, nil
}

func (w *world) formOn(series player.Series, date calendar.Date) (player.Form, error) {
	if length := series.Puzzle.Length(); length > 0 {
		return player.Form{Language: series.Puzzle.Language(), Length: length}, nil
	}
	answer, err := w.Answer(series, date)
	if lacksWord(err) {
		return player.Form{}, nil
	}
	return player.Form{Language: w.LanguageOf(series, date, answer), Length: language.Length(answer)}, err
}

// noteOf returns the note of a board's answer.
func (w *world) noteOf(board player.Board) (wordle.Note, error) {
	series := board.Ref.Series
	switch server := w.servers[series.Server]; {
	case series.Puzzle != wordle.ServerWords || board.Game.Answer == "":
		return wordle.Note{}, nil
	case server.Pins[board.Ref.Date] == board.Game.Answer:
		return wordle.Note(server.Notes[board.Game.Answer]), nil
	case w.notes == nil:
		return wordle.Note{}, w.ask(question{about: aboutNotes, series: series})
	}
	if note, found := w.notes[board.Game.Answer]; found || board.Game.Language == w.servers[series.Server].Language {
		return wordle.Note(note), nil
	}
	// The library is in the letters of the server's language, which has changed since.
	in := w.Languages().First(board.Game.Language)
	for _, word := range slices.Sorted(maps.Keys(w.notes)) {
		if in.Fold(word) == board.Game.Answer {
			note := wordle.Note(w.notes[word])
			note.Spelling = cmp.Or(note.Spelling, word)
			return note, nil
		}
	}
	return wordle.Note{}, nil
}

func (w *world) gameAt(ref together.Ref) (_ together.Race, _ together.Coop, err error) {
	game, known := w.games[ref]
	if !known {
		err = w.ask(question{about: aboutGame, game: ref})
	}
	return game.race(), game.coop(), err
}

func (w *world) stillLive(games []together.Ref) (map[together.Ref]bool, error) {
	if slices.ContainsFunc(games, func(game together.Ref) bool { _, read := w.live[game]; return !read }) {
		return nil, w.ask(question{about: aboutLive, games: games})
	}
	return w.live, nil
}

func (w *world) pardoned(series player.Series, date calendar.Date, zone *time.Location) (bool, error) {
	switch {
	case w.outages == nil:
		return false, w.ask(question{about: aboutOutages})
	case w.outages.Pardon(date, zone):
		return true, nil
	}
	supply, err := w.supplyOf(series)
	return supply.Pardon(date), err
}

func (w *world) supplyOf(series player.Series) (_ wordle.Supply, err error) {
	switch {
	case !series.Puzzle.Among(w.Languages()):
		// While its language is removed a puzzle has no word, and so breaks no streak.
		return wordle.Supply{}, nil
	case series.Puzzle != wordle.ServerWords:
		return wordle.Endless, nil
	}
	supply, known := w.supplies[series.Server]
	if !known {
		// The answer is not used, but must let a loop over dates end.
		return wordle.Endless, w.ask(question{about: aboutSupply, series: series})
	}
	return supply, nil
}

// catchUp is [player.Player.CatchUp] under the host's rules.
func (w *world) catchUp(p *profile) (bool, error) {
	p.NoFreezes = w.store.noFreezes
	return p.CatchUp(w.now, w.zoneOf, w.pardoned)
}

// bringUpToDate does for a player between visits what a visit would, and reports whether
// their record has to be saved for that.
func (w *world) bringUpToDate(p *profile) (bool, error) {
	carried, err := w.catchUp(p)
	if err != nil {
		return false, err
	}
	moved, err := p.FollowHome(w.now, w.zoneOf)
	return err == nil && (carried || moved), err
}

// answer runs ask, which changes no record, until it has all that it asks about.
func (w *world) answer(ctx context.Context, ask func() error) error {
	for {
		if err := ask(); !errors.Is(err, store.ErrUnread) {
			return err
		}
		if err := w.read(ctx); err != nil {
			return err
		}
	}
}

func (w *world) lot(purpose string, date calendar.Date) ([32]byte, error) {
	if w.secret == nil {
		return [32]byte{}, w.ask(question{about: aboutSecret})
	}
	return drawLot(w.secret, purpose, date), nil
}
