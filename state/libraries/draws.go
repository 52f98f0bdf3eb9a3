package libraries

import (
	"errors"
	"math/rand/v2"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/servers"
)

var wordless = store.Declare[ids.Server](&Schema, store.Kind[wordle.Wordless]{
	Name: "wordless", Review: core.ServerReview,
})

// LacksWord reports whether err says that a puzzle has no word for a date.
func LacksWord(err error) bool { return errors.As(err, new(player.NoWordError)) }

// WordOf returns the word of a date that is today somewhere, and draws it if need be.
// Its error is a [player.NoWordError].
func (l Libraries) WordOf(r *store.Reader, series player.Series, date calendar.Date) (string, error) {
	if series.Puzzle != wordle.ServerWords {
		return l.BuiltInWord(r, series.Puzzle, date), nil
	}
	ref := servers.Records.At(series.Server)
	if word := ref.Read(r).Data.Pins[date]; word != "" {
		return word, nil
	}
	lot := l.Lot(r, series.Server.Text(), date)
	if r.Err() != nil {
		return "", nil
	}
	_, err := ref.Update(r.Context(), l.DB, store.Stamp{}, func(t *store.Txn, server *servers.Record) error {
		switch {
		case server.Data.Pins[date] != "":
			return nil
		case server.Data.DaysOff.Covers(date):
			return core.ErrDayOff
		}
		stored := open(t, series.Server)
		library := stored.library().Words
		if err := server.Data.Pin(t, series, date, library, lot, l.InPlay(server.Data)[date-1]); err != nil {
			return err
		}
		l.pinNotes(&server.Data, library)
		stored.words.Data = listOf(library)
		stored.words.Save(t, store.Stamp{})
		return nil
	})
	if LacksWord(err) {
		return "", err
	}
	r.Fail(err)
	r.Load(ref.Key)
	return ref.Read(r).Data.Pins[date], nil
}

// BeforeArchiveError refuses a date that is earlier than a puzzle's words go back.
type BeforeArchiveError struct{ Words wordle.Span }

func (BeforeArchiveError) Error() string { return "the archive does not go back to the date" }

// ErrNoWordThatDay means that a server's own puzzle had no word on a past date.
var ErrNoWordThatDay = errors.New("the date had no word")

// PastWord returns the word of a past date. If nobody opened that date's board, it draws one.
func (l Libraries) PastWord(r *store.Reader, series player.Series, date calendar.Date, now time.Time) (string, error) {
	kept := core.Answers(series, date.Month())
	if word := kept.Read(r).Data[date]; word != "" {
		return word, nil
	}
	switch span := SpanOf(r, series); {
	case !span.Has(date):
		return "", BeforeArchiveError{span}
	case l.WordDates(r, series).Lacks(date):
		return "", ErrNoWordThatDay
	case series.Puzzle != wordle.ServerWords || now.Before(date.EndEverywhere()):
		if _, err := l.WordOf(r, series, date); err != nil {
			return "", ErrNoWordThatDay
		}
	default:
		// The library is left as it is, or one member's archive could use up the words that are still to come.
		word, found := ReadWords(r, series.Server).DrawAgain(date, rand.Uint64())
		if !found || r.Err() != nil {
			return "", ErrNoWordThatDay
		}
		r.Beside(kept.Key, func(t *store.Txn) { core.KeepAnswers(t, series, wordle.Fixed{date: word}) })
	}
	r.Load(kept.Key)
	return kept.Read(r).Data[date], nil
}

// SpanOf returns for which past dates a series has its words.
func SpanOf(r *store.Reader, series player.Series) wordle.Span {
	if series.Puzzle != wordle.ServerWords {
		return core.BuiltInSpan(r, series.Puzzle)
	}
	return servers.Records.At(series.Server).Read(r).Data.Span
}

// WordDates tells which dates of a series have a word. While its language is removed it has
// none, since its words may be impossible to type, and so it breaks no streak.
func (l Libraries) WordDates(r *store.Reader, series player.Series) wordle.WordDates {
	switch {
	case !series.Puzzle.Among(l.Languages()):
		return wordle.WordDates{}
	case series.Puzzle != wordle.ServerWords:
		return wordle.EveryDate
	}
	settings, noted := servers.Records.At(series.Server), wordless.At(series.Server)
	r.Load(settings.Key, noted.Key, wordLists.At(series.Server).Key)
	server := settings.Read(r).Data
	if l.CheckLanguage(server.Language) != nil {
		return wordle.WordDates{}
	}
	return noted.Read(r).Data.Of(ReadWords(r, series.Server), server.DaysOff, server.Pins)
}

// NoteWordless comes before an edit of the library or of the days off, which would hide the dates that had no word.
func (l Libraries) NoteWordless(t *store.Txn, action core.Action, server servers.Settings) {
	library := wordLists.At(action.Server).Open(t).Data.library(nil)
	today := calendar.DateOf(action.At, l.ZoneOf(&t.Reader, server))
	wordless.At(action.Server).Change(t, func(noted *wordle.Wordless) {
		*noted = noted.Of(library, server.DaysOff, server.Pins).BeforeEdit(today)
	})
}
