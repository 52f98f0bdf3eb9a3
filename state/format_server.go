package state

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
)

// pinsRecord holds the words of the latest dates that have been played, where a move
// finds them without a further read.
type pinsRecord map[calendar.Date]string

const pinsKept = 7

func (p pinsRecord) with(date calendar.Date, word string) pinsRecord {
	pins := pinsRecord{date: word}
	maps.Copy(pins, p)
	maps.DeleteFunc(pins, func(pinned calendar.Date, _ string) bool { return pinned <= date-pinsKept })
	return pins
}

// span is for the pins of format 1, which kept no other words.
func (p pinsRecord) span() spanRecord {
	if len(p) == 0 {
		return spanRecord{}
	}
	return spanRecord{Since: slices.Min(slices.Collect(maps.Keys(p))), Cut: true}
}

type spanRecord struct {
	Since calendar.Date `json:"since"`
	Cut   bool          `json:"cut,omitzero"`
}

// with returns the span once date has been given its word.
func (r spanRecord) with(date calendar.Date) spanRecord {
	r.Since = min(cmp.Or(r.Since, date), date)
	return r
}

// answersRecord holds the words of one puzzle in one month.
type answersRecord map[calendar.Date]string

// wordsRecord is the draw of a built-in puzzle.
type wordsRecord struct {
	Pins pinsRecord `json:"pins"`
	// Used holds the words drawn since the list last started over.
	Used string     `json:"used"`
	Span spanRecord `json:"span,omitzero"`
}

type serverRecord struct {
	Puzzle  string               `json:"puzzle,omitzero"`
	Zone    string               `json:"zone,omitzero"`
	Recap   recapRecord          `json:"recap,omitzero"`
	Pins    pinsRecord           `json:"pins,omitempty"`
	Span    spanRecord           `json:"span,omitzero"`
	Results resultsChannelRecord `json:"results,omitzero"`
	Ping    id                   `json:"ping,omitzero"`
	// Podium is the date of the latest recap that was a month's first.
	Podium calendar.Date `json:"podium,omitzero"`
	// DaysOff has a bit for each weekday without a word, from Sunday's at 1.
	DaysOff  calendar.Weekdays `json:"off,omitzero"`
	AnyGuess bool              `json:"anyGuess,omitzero"`
	// Notes has those of the words in Pins, which spares a move reading the whole library's.
	Notes    notesRecord   `json:"notes,omitempty"`
	Language language.Code `json:"language,omitzero"`
	// Former has the languages of the words that were drawn before the latest changes of Language, in order.
	Former []formerLanguageRecord `json:"former,omitempty"`
}

type formerLanguageRecord struct {
	Through calendar.Date `json:"through"`
	Code    language.Code `json:"code"`
}

const formerLanguagesKept = 20

func (r serverRecord) languageOn(date calendar.Date) language.Code {
	if i := slices.IndexFunc(r.Former, func(former formerLanguageRecord) bool { return date <= former.Through }); i >= 0 {
		return r.Former[i].Code
	}
	return r.Language
}

// speak changes the language, but not that of the words which have been drawn.
func (r *serverRecord) speak(code language.Code) {
	if latest := slices.Max(append(slices.Collect(maps.Keys(r.Pins)), 0)); latest != 0 && code != r.Language && r.languageOn(latest) == r.Language {
		r.Former = append(r.Former, formerLanguageRecord{latest, r.Language})
		r.Former = r.Former[max(0, len(r.Former)-formerLanguagesKept):]
	}
	r.Language = code
}

type resultsChannelRecord struct {
	Channel id   `json:"channel"`
	Paused  bool `json:"paused,omitzero"`
}

// postRecord is a public message that the worker keeps true.
type postRecord struct {
	Shows PostKind `json:"shows"`
	// Of is the ID of a game or a message, or a date, as Shows needs.
	Of id `json:"of"`
	// Server is absent where that is the record's owner.
	Server  id `json:"server,omitzero"`
	Channel id `json:"channel"`
	// Message is zero until the post has been made.
	Message id `json:"message,omitzero"`
	// Due is when the post next needs an edit, or zero if it is true.
	Due millis `json:"due,omitzero"`
	// Claimed is set while a process has it, to when another may take it over.
	Claimed millis `json:"claimed,omitzero"`
	// Gone is set once the message has been deleted or is out of reach.
	Gone bool `json:"gone,omitzero"`
	// Asked counts the admins' requests for the post that no edit has met yet. Remade counts
	// how often one has replaced a deleted message.
	Asked  int `json:"asks,omitzero"`
	Remade int `json:"remade,omitzero"`
}

type recapRecord struct {
	Channel id `json:"channel,omitzero"`
	// Hour is absent until an admin has set the server up.
	Hour    *int          `json:"hour,omitempty"`
	Paused  bool          `json:"paused,omitzero"`
	Posted  calendar.Date `json:"posted,omitzero"`
	Next    millis        `json:"next,omitzero"`
	Doubted millis        `json:"doubted,omitzero"`
	Owed    calendar.Date `json:"owed,omitzero"`
}

func (r recapRecord) schedule() recap.Schedule {
	s := recap.Schedule{Channel: uint64(r.Channel), Hour: recap.DefaultHour, Paused: r.Paused, Posted: r.Posted, Next: r.Next.Time(), Doubted: r.Doubted.Time(), Owed: r.Owed}
	if r.Hour != nil {
		s.Hour = *r.Hour
	}
	return s
}

func recordSchedule(s recap.Schedule) recapRecord {
	return recapRecord{id(s.Channel), &s.Hour, s.Paused, s.Posted, store.MillisOf(s.Next), store.MillisOf(s.Doubted), s.Owed}
}

// puzzleChangeRecord says that a puzzle stopped being a server's default on a date.
type puzzleChangeRecord struct {
	On   calendar.Date `json:"on"`
	From wordle.Puzzle `json:"from"`
}

type crownRecord struct {
	Role    id                 `json:"role,omitzero"`
	Judged  millis             `json:"judged,omitzero"`
	Holders []id               `json:"holders,omitempty"`
	Pending []roleChangeRecord `json:"pending,omitempty"`
	Barred  bool               `json:"barred,omitzero"`
	Stuck   id                 `json:"stuck,omitzero"`
	Next    millis             `json:"next,omitzero"`
}

type roleChangeRecord struct {
	Role   id   `json:"role"`
	Player id   `json:"player"`
	Give   bool `json:"give,omitzero"`
}

func (r crownRecord) crown() recap.Crown {
	pending := mapped(r.Pending, func(c roleChangeRecord) recap.RoleChange {
		return recap.RoleChange{Role: uint64(c.Role), Player: uint64(c.Player), Give: c.Give}
	})
	return recap.Crown{Role: uint64(r.Role), Judged: r.Judged.Time(), Stuck: uint64(r.Stuck), Holders: convertIDs[uint64](r.Holders), Pending: pending, Barred: r.Barred, Next: r.Next.Time()}
}

func recordCrown(c recap.Crown) crownRecord {
	pending := mapped(c.Pending, func(c recap.RoleChange) roleChangeRecord { return roleChangeRecord{id(c.Role), id(c.Player), c.Give} })
	return crownRecord{id(c.Role), store.MillisOf(c.Judged), convertIDs[id](c.Holders), pending, c.Barred, id(c.Stuck), store.MillisOf(c.Next)}
}

// pulseRecord has the latest heartbeat of any process, and the gaps between those before.
type pulseRecord struct {
	Last    millis      `json:"last"`
	Outages [][2]millis `json:"outages,omitempty"`
}

func (r pulseRecord) outages() wordle.Outages {
	return mapped(r.Outages, func(o [2]millis) wordle.Outage { return wordle.Outage{From: o[0].Time(), To: o[1].Time()} })
}

func recordPulse(last time.Time, outages wordle.Outages) pulseRecord {
	return pulseRecord{store.MillisOf(last), mapped(outages, func(o wordle.Outage) [2]millis { return [2]millis{store.MillisOf(o.From), store.MillisOf(o.To)} })}
}

type hiddenRecord struct {
	Hidden bool `json:"hidden"`
}

// daysRecord holds, by puzzle, the dates on which anyone in a server played and won.
type daysRecord map[wordle.Puzzle]puzzleDaysRecord

type puzzleDaysRecord struct {
	Played spansRecord `json:"played,omitempty"`
	Won    spansRecord `json:"won,omitempty"`
	// Streak was the server's own on the date Counted, which spares keeping all its spans.
	Counted calendar.Date `json:"counted,omitzero"`
	Streak  int           `json:"streak,omitzero"`
}

// spansRecord lists the first and last date of each run.
type spansRecord [][2]calendar.Date

func (r spansRecord) days() recap.Days {
	return mapped(r, func(span [2]calendar.Date) recap.Span { return recap.Span{First: span[0], Last: span[1]} })
}

func (r spansRecord) with(date calendar.Date) spansRecord { return recordDays(r.days().With(date)) }

// marked returns the spans with or without date.
func (r spansRecord) marked(date calendar.Date, in bool) spansRecord {
	if in {
		return r.with(date)
	}
	return recordDays(r.days().Without(date))
}

func recordDays(days recap.Days) spansRecord {
	return mapped(days, func(span recap.Span) [2]calendar.Date { return [2]calendar.Date{span.First, span.Last} })
}

type challengeRecord struct {
	Author   string        `json:"author"`
	Answer   string        `json:"answer"`
	Expires  millis        `json:"expires"`
	Channel  id            `json:"channel,omitzero"`
	Message  id            `json:"message,omitzero"`
	Language language.Code `json:"in,omitzero"`
	Spelling string        `json:"as,omitzero"`
}

// memberRecord is what has been derived from one player for one scope.
type memberRecord struct {
	// From is the revision of the player's record, then how many of its closings
	// had passed. A derived write never replaces a later one.
	From [2]int64 `json:"from"`
	Name string   `json:"name,omitzero"`
	// Rows holds the player's score in each board, even while they are hidden.
	Rows map[string]int64 `json:"rows,omitempty"`
}
