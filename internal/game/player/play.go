package player

import (
	"cmp"
	"errors"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// ErrLanguageGone refuses a guess in a language that the host has removed. The game is kept.
var ErrLanguageGone = errors.New("the game's language is not installed")

// Words answers what a player's record cannot.
type Words interface {
	// Answer returns the word of a date that is today somewhere, or a [NoWordError].
	Answer(series Series, date calendar.Date) (string, error)
	// PastAnswer returns the word of any earlier date.
	PastAnswer(series Series, date calendar.Date) (string, error)
	// Listed reports whether word is a valid guess in series, which is the zero
	// Series for practice and challenges.
	Listed(in *language.Language, series Series, word string) bool
	// LanguageOf returns the language in which the answer of a date is played.
	LanguageOf(series Series, date calendar.Date, answer string) language.Code
	// Languages returns those in which games can be played.
	Languages() *language.Set
}

// NoWordError says why a puzzle has no word for a date.
type NoWordError string

func (e NoWordError) Error() string { return string(e) }

// Fold returns what someone typed as a word of a game, and the game's language.
func Fold(typed string, game wordle.Game, languages *language.Set) (string, *language.Language, error) {
	in, found := languages.Find(game.Language)
	if !found {
		return typed, nil, ErrLanguageGone
	}
	return in.Fold(typed), in, nil
}

// Open returns the playable board of a series, setting it up if need be.
func (p *Player) Open(series Series, now time.Time, words Words) (Board, error) {
	track := p.Dailies[series]
	if date := track.Playable(p.Today(now)); date != track.Date {
		answer, err := words.Answer(series, date)
		if err != nil {
			return Board{}, err
		}
		track.Daily = track.Begin(date, wordle.NewGame(answer, words.LanguageOf(series, date, answer)))
	}
	if !track.Spent() {
		track.Used = now
	}
	p.Dailies[series] = track
	return p.Board(Ref{Mode: Daily, Series: series, Date: track.Date}, now)
}

// Guess plays a word on a board, in the letters of its language. With a [wordle.Refusal], or with
// [ErrDatePassed] for a board of an earlier date, it returns the playable board
// unplayed.
func (p *Player) Guess(ref Ref, word string, now time.Time, words Words) (Board, error) {
	board, err := p.playable(ref, now, words)
	if err != nil {
		return board, err
	}
	guess := wordle.Guess{Hard: p.Settings.Hard}
	if guess.Word, guess.In, err = Fold(word, board.Game, words.Languages()); err != nil {
		return board, err
	}
	guess.Listed = words.Listed(guess.In, ref.Series, guess.Word)
	if err := p.play(board.Ref, guess, now); err != nil {
		return board, err
	}
	// A word that waited for a board has been put right, unless it is this one.
	p.Held.Word = ""
	before := board.Streak
	board, err = p.Board(board.Ref, now)
	board.EarnedFreeze = board.Streak.Freezes+board.Streak.FreezesSpent > before.Freezes+before.FreezesSpent
	p.Seasoned = p.Seasoned || board.Game.Over()
	return board, err
}

func (p *Player) playable(ref Ref, now time.Time, words Words) (Board, error) {
	if ref.Mode != Daily {
		return p.Board(ref, now)
	}
	if track := p.Dailies[ref.Series]; ref.Date == 0 && p.justClosed(track, now) {
		// The guess was meant for the game that has just closed.
		ref.Date = track.Date
	}
	board, err := p.Open(ref.Series, now, words)
	if err == nil && ref.Date != 0 && ref.Date != board.Ref.Date {
		err = ErrDatePassed
	}
	return board, err
}

// justClosed reports whether a track's game has closed without the player knowing.
func (p *Player) justClosed(track Track, now time.Time) bool {
	untold := track.Abandoned.Date == track.Date && track.Told != track.Date
	return track.Spent() &&
		(now.Sub(track.Used) <= focusFor || untold && now.Sub(track.Date.End(p.Zone)) <= 2*streak.Overtime)
}

func (p *Player) play(ref Ref, guess wordle.Guess, now time.Time) (err error) {
	if ref.Mode == Daily {
		track := p.Dailies[ref.Series]
		track.Daily, err = track.Play(guess, now)
		p.Dailies[ref.Series] = p.thawed(track)
		return err
	}
	casual, err := p.casual(ref)
	if err != nil {
		return err
	}
	casual.Used = now
	casual.Game, err = casual.Game.Play(guess)
	p.keep(ref, casual)
	return err
}

// Resume returns a board, and makes it the one in use. For a date that has passed it
// returns the playable board, with [ErrDatePassed].
func (p *Player) Resume(ref Ref, now time.Time, words Words) (Board, error) {
	board, err := p.playable(ref, now, words)
	if casual, _ := p.casual(ref); err == nil && ref.Mode != Daily {
		casual.Used = now
		p.keep(ref, casual)
	}
	return board, err
}

// TakeHint notes that the player has looked at the hint of a board that they can play.
func (p *Player) TakeHint(ref Ref, now time.Time) (Board, error) {
	if ref.Mode == Daily {
		track := p.Dailies[ref.Series]
		track.Game.Hinted = true
		p.Dailies[ref.Series] = track
	} else if casual, err := p.casual(ref); err == nil {
		casual.Game.Hinted = true
		p.keep(ref, casual)
	}
	return p.Board(ref, now)
}

func (p *Player) keep(ref Ref, casual Casual) {
	switch ref.Mode {
	case Practice:
		p.Practice = casual
	case Archive:
		kept := &p.Archive.Games[p.Archive.find(ref)]
		if casual.Game.Over() && !kept.Game.Over() {
			if p.Archive.Played++; casual.Game.Won() {
				p.Archive.Won++
			}
		}
		kept.Game, kept.Used = casual.Game, casual.Used
	default:
		p.Challenges[casual.ID] = casual
	}
}

// ErrPracticeUnderWay refuses a new practice game that would end an unfinished one.
var ErrPracticeUnderWay = errors.New("a practice game is under way")

// PracticeWish is a request for a new practice game.
type PracticeWish struct {
	// GiveUp is the ID of a game under way that the player has agreed to lose.
	GiveUp ids.Action
	// Untouched says that a game of the same length and language will do, if it has no guess yet.
	Untouched bool
}

// StartPractice makes fresh the practice game, as far as wish allows. It returns the practice board,
// also with [ErrPracticeUnderWay].
func (p *Player) StartPractice(id ids.Action, fresh wordle.Game, wish PracticeWish, now time.Time) (Board, error) {
	var refused error
	switch game := p.Practice.Game; {
	case id == p.Practice.ID:
	case game.Started() && !game.Over() && wish.GiveUp != p.Practice.ID:
		refused = ErrPracticeUnderWay
	case wish.Untouched && !game.Started() && formOf(game) == formOf(fresh):
		p.Practice.Used = now
	default:
		if game.Over() {
			p.LastPractice = Casual{ID: p.Practice.ID, Game: game}
		}
		p.Practice = Casual{ID: id, Game: fresh, Used: now}
	}
	board, err := p.Board(Ref{Mode: Practice, ID: p.Practice.ID}, now)
	return board, cmp.Or(err, refused)
}
