// Package servers keeps what each server's admins have set up, and the words that its own puzzle has in play.
package servers

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// Schema has this package's kinds.
var Schema store.Schema

var (
	// RecapJob posts a server's recap.
	RecapJob = store.DeclareJob(&Schema, store.JobKind{Name: "recap", Queue: store.Calls})
	// ZoneJob moves its members' streaks to its new time zone.
	ZoneJob = store.DeclareJob(&Schema, store.JobKind{Name: "zone"})

	// Records has each server's settings.
	Records = store.Declare[ids.Server](&Schema, store.Kind[Settings]{
		Name: "server", Review: core.ServerReview,
		Blank: func() Settings { return Settings{Recap: recap.Schedule{Hour: recap.DefaultHour}} },
		Jobs: func(r *Record) store.Jobs {
			return store.JobOf(RecapJob, r.Key.Owner()).At(r.Data.Recap.Next)
		},
		// Its members may have yet to follow a change of zone. That waits for a bot's clock.
		Rebuild: func(r *Record) store.Jobs {
			return Rezone(ids.Server(r.Key.Owner()), r.Revision).At(time.UnixMilli(max(1, r.Revision)))
		},
		Upgrades: map[int]func(*store.Txn, *Record){1: upgradeFormat1, 2: requeueRecap},
	})
)

// Record is a server's settings as they are stored.
type Record = store.Record[Settings]

// Settings is a server's record. Every interaction reads it, so it is kept small.
type Settings struct {
	// OwnPuzzle, OwnZone and Language are empty until they are chosen.
	OwnPuzzle wordle.Puzzle `json:"puzzle,omitzero"`
	OwnZone   string        `json:"zone,omitzero"`
	Language  language.Code `json:"language,omitzero"`

	Recap   recap.Schedule       `json:"recap"`
	Results recap.ResultsChannel `json:"results,omitzero"`
	// Ping is the role that its recap mentions, if any.
	Ping ids.Role `json:"ping,omitzero"`
	// Podium is the date of the latest recap that was a month's first.
	Podium calendar.Date `json:"podium,omitzero"`

	// DaysOff are those on which its own puzzle has no word.
	DaysOff calendar.Weekdays `json:"off,omitzero"`
	// AnyGuess says that its own puzzle takes any letters as a guess.
	AnyGuess bool `json:"anyGuess,omitzero"`
	core.Drawn
	// Notes has those of the words in Pins, which spares a move reading the whole library's.
	Notes map[string]wordle.Note `json:"notes,omitempty"`
	// Former has the languages of the words that were drawn before the latest changes of Language, in order.
	Former []formerLanguage `json:"former,omitempty"`
}

type formerLanguage struct {
	Through calendar.Date `json:"through"`
	Code    language.Code `json:"code"`
}

const formerLanguagesKept = 20

// LanguageOn returns the language in which a date's word was drawn.
func (s Settings) LanguageOn(date calendar.Date) language.Code {
	if i := slices.IndexFunc(s.Former, func(former formerLanguage) bool { return date <= former.Through }); i >= 0 {
		return s.Former[i].Code
	}
	return s.Language
}

// Speak changes the language, but not that of the words which have been drawn.
func (s *Settings) Speak(code language.Code) {
	latest := slices.Max(append(slices.Collect(maps.Keys(s.Pins)), 0))
	if latest != 0 && code != s.Language && s.LanguageOn(latest) == s.Language {
		s.Former = append(s.Former, formerLanguage{latest, s.Language})
		s.Former = s.Former[max(0, len(s.Former)-formerLanguagesKept):]
	}
	s.Language = code
}

// Rezone returns the job that follows a change of zone in that revision of a server's settings.
func Rezone(server ids.Server, revision int64) store.Job {
	return store.JobOf(ZoneJob, server, strconv.FormatInt(revision, 10))
}

func upgradeFormat1(t *store.Txn, r *Record) {
	r.Data.UpgradeFormat1(t, player.SeriesOf(wordle.ServerWords, ids.Server(r.Key.Owner())))
	r.Save(t, store.Stamp{})
}

// requeueRecap makes up for another process, which may have moved an older time over from the former queue.
func requeueRecap(t *store.Txn, r *Record) {
	r.Requeue(t, store.JobOf(RecapJob, r.Key.Owner()))
}

// Servers reads servers' settings.
type Servers struct{ *core.Core }

// Server is a server's settings, with what they come to.
type Server struct {
	Settings
	ID ids.Server
	// Puzzle is the default one, and Zone the one in force.
	Puzzle wordle.Puzzle
	Zone   *time.Location
	// InPlay holds the words of its own puzzle for the latest dates played, as its library has them.
	InPlay wordle.Fixed
}

// Server returns a server's settings.
func (s Servers) Server(ctx context.Context, id ids.Server) (Server, error) {
	r := s.DB.Reader(ctx)
	return s.ReadServer(r, id), r.Err()
}

// ReadServer returns them as r has them.
func (s Servers) ReadServer(r *store.Reader, id ids.Server) Server {
	return s.ServerOf(r, id, Records.At(id).Read(r).Data)
}

// ServerOf returns what settings come to.
func (s Servers) ServerOf(r *store.Reader, id ids.Server, settings Settings) Server {
	return Server{settings, id, s.UsualPuzzle(settings), s.ZoneOf(r, settings), s.InPlay(settings)}
}

// ZoneOf returns a server's own zone, or else the default. One that this host does not know fails r.
func (s Servers) ZoneOf(r *store.Reader, settings Settings) *time.Location {
	if settings.OwnZone == "" {
		return s.DefaultZone()
	}
	zone, err := calendar.LoadZone(settings.OwnZone)
	r.Fail(err)
	return cmp.Or(zone, s.DefaultZone())
}

// UsualPuzzle returns a server's default. One that it has chosen stays stored even if it is
// not installed, since it may come back.
func (s Servers) UsualPuzzle(settings Settings) wordle.Puzzle {
	if settings.OwnPuzzle.Among(s.Languages()) {
		return settings.OwnPuzzle
	}
	return wordle.UsualPuzzle(s.Languages().First(settings.Language))
}

// InPlay returns a server's pinned words as its library has them. A change of language puts the
// library into other letters, while a word that was drawn before is played on in the old ones.
func (s Servers) InPlay(settings Settings) wordle.Fixed {
	fixed := maps.Clone(settings.Pins)
	for date, word := range settings.Pins {
		if settings.LanguageOn(date) != settings.Language {
			fixed[date] = s.Languages().First(settings.Language).Fold(cmp.Or(settings.Notes[word].Spelling, word))
		}
	}
	return fixed
}
