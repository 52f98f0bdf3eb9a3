package core

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

var (
	// draws are keyed by 0 and a built-in puzzle.
	draws = store.Declare[ids.Server](&Schema, store.Kind[draw]{
		Name: "words", Upgrades: map[int]func(*store.Txn, *store.Record[draw]){1: upgradeDraw},
	})
	// answers are keyed by a server or 0, a puzzle and a month. A date gets its word when someone first opens it.
	answers = store.Declare[ids.Server](&Schema, store.Kind[wordle.Fixed]{
		Name: "answers", Review: ServerReview, Blank: func() wordle.Fixed { return wordle.Fixed{} },
	})
)

// Drawn is what a puzzle has drawn.
type Drawn struct {
	// Pins holds the words of the latest dates, where a move finds them without a further read.
	Pins wordle.Fixed `json:"pins,omitempty"`
	Span wordle.Span  `json:"span,omitzero"`
}

// draw is that of a built-in puzzle.
type draw struct {
	Drawn
	// Used holds the words drawn since the list last started over, with spaces between them.
	Used string `json:"used"`
}

func drawOf(puzzle wordle.Puzzle) store.Ref[draw] { return draws.At(0, string(puzzle)) }

// Answers names the record that keeps a month's words for good.
func Answers(series player.Series, month calendar.Month) store.Ref[wordle.Fixed] {
	return answers.At(series.Server, string(series.Puzzle), month.Last().Time().Format("2006-01"))
}

// KeepAnswers keeps words for good. It never replaces a date's word.
func KeepAnswers(t *store.Txn, series player.Series, words wordle.Fixed) {
	for date, word := range words {
		Answers(series, date.Month()).Change(t, func(kept *wordle.Fixed) {
			(*kept)[date] = cmp.Or((*kept)[date], word)
		})
	}
}

// UpgradeFormat1 keeps the pinned words for good. That format kept no others.
func (d *Drawn) UpgradeFormat1(t *store.Txn, series player.Series) {
	if d.Span.Since == 0 && len(d.Pins) > 0 {
		d.Span = wordle.Span{Since: slices.Min(slices.Collect(maps.Keys(d.Pins))), Cut: true}
	}
	KeepAnswers(t, series, d.Pins)
}

func upgradeDraw(t *store.Txn, r *store.Record[draw]) {
	r.Data.UpgradeFormat1(t, player.Series{Puzzle: wordle.Puzzle(r.Key.Detail())})
	r.Save(t, store.Stamp{})
}

// Why a server's own puzzle has no word for a date.
const (
	ErrLibraryEmpty player.NoWordError = "the server's library is empty"
	ErrNoWordToday  player.NoWordError = "every word of the server's library is set for another date"
	ErrDayOff       player.NoWordError = "the server has no word on that day of the week"
)

// Pin gives date the word that it has had, or else one drawn from library. previous is the
// word of the date before, as the library has it.
func (d *Drawn) Pin(
	t *store.Txn, series player.Series, date calendar.Date, library wordle.Library, lot [32]byte, previous string,
) error {
	word, found := Answers(series, date.Month()).Open(t).Data[date]
	if !found && len(library) == 0 {
		return ErrLibraryEmpty
	}
	if !found {
		word, found = library.Draw(date, binary.BigEndian.Uint64(lot[:]), previous)
	}
	if !found {
		return ErrNoWordToday
	}
	// The earlier pins go along, for they may have been put back after a loss of data.
	KeepAnswers(t, series, d.Pins)
	KeepAnswers(t, series, wordle.Fixed{date: word})
	d.Pins, d.Span = d.Pins.With(date, word), d.Span.With(date)
	return nil
}

// BuiltInWord returns the word of a date, and draws it if need be.
func (c *Core) BuiltInWord(r *store.Reader, puzzle wordle.Puzzle, date calendar.Date) (word string) {
	if known := c.known.Load(); known != nil && known.draws[puzzle] != nil {
		word = known.draws[puzzle].Data.Pins[date]
	}
	if word != "" || r.Err() != nil {
		return word
	}
	r.Fail(c.changeDailyWords(r.Context(), func(t *store.Txn, d *dailyWords) (err error) {
		drawn := d.draws[puzzle]
		if drawn == nil {
			return player.ErrLanguageGone
		}
		if drawn.Data.Pins[date] == "" {
			words := c.Languages().First(puzzle.Language()).Answers(puzzle.Length())
			library, lot := wordle.LibraryOf(words, drawn.Data.Used), d.lot(string(puzzle), date)
			err = drawn.Data.Pin(t, player.Series{Puzzle: puzzle}, date, library, lot, drawn.Data.Pins[date-1])
			drawn.Data.Used = library.Used()
			drawn.Save(t, store.Stamp{})
		}
		word = drawn.Data.Pins[date]
		return err
	}))
	return word
}

// BuiltInSpan returns for which past dates a built-in puzzle has its words.
func BuiltInSpan(r *store.Reader, puzzle wordle.Puzzle) wordle.Span {
	return drawOf(puzzle).Read(r).Data.Span
}
