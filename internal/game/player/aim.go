package player

import (
	"errors"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

const (
	// focusFor is how long after its last use a board is taken to be the one in use.
	focusFor = 15 * time.Minute
	// mostChoices is how many boards a player is asked to choose from.
	mostChoices = 20
)

// Form is the kind of word that a board takes. The zero Form takes none.
type Form struct {
	Language language.Code
	Length   int
}

func formOf(game wordle.Game) Form { return Form{game.Language, game.Length()} }

// Aim is where a guess that names no board goes.
type Aim struct {
	// Board takes the guess, or says why it cannot. It is zero if the player has to choose.
	Board Ref
	// Choices has the other boards that the guess fits, if Board is zero or will refuse it.
	Choices []Listing
}

// NoFitError refuses a guess that fits none of several boards. None of them counts as used for that.
type NoFitError struct{ Boards []Listing }

func (NoFitError) Error() string { return "the guess fits no board" }

// Aim follows the rules in docs/playing.md. usual is the default series where the player is, and ended
// is what [Player.AimTogether] gave. formOn gives the form of a date's word.
func (p *Player) Aim(
	typed string, usual Series, ended time.Time, visit Visit, languages *language.Set,
	formOn func(Series, calendar.Date) Form,
) (Aim, error) {
	now := visit.At
	var open, fitting []Listing
	for _, board := range p.candidates(usual, visit) {
		form := formOf(board.Game)
		if board.Ref.Mode == Daily && board.Ref.Date != p.Dailies[board.Ref.Series].Date {
			form = formOn(board.Ref.Series, board.Ref.Date)
		}
		if form.Length == 0 || board.Game.Over() {
			continue
		}
		open = append(open, board)
		in, found := languages.Find(form.Language)
		if found && language.Length(in.Fold(typed)) == form.Length && in.Spells(in.Fold(typed)) {
			fitting = append(fitting, board)
		}
	}
	choices := latestFew(fitting)

	used := p.listings(visit.Server)
	if len(choices) > 0 && now.Sub(ended) <= focusFor && (len(used) == 0 || !ended.Before(used[0].Used)) {
		return Aim{Choices: choices}, nil
	}
	if len(used) > 0 && now.Sub(used[0].Used) <= focusFor {
		switch last := used[0]; {
		case last.Game.Over() && len(choices) > 0:
			// It is listed too, which shows why they are asked.
			return Aim{Choices: latestFew(slices.Insert(fitting, 0, last))}, nil
		case slices.ContainsFunc(fitting, last.sameBoard) && !last.Game.Over():
			return Aim{Board: last.target()}, nil
		default:
			return Aim{last.target(), choices}, nil
		}
	}
	switch {
	case len(fitting) == 1 && !p.usedSince(fitting[0], open, now):
		return Aim{Board: fitting[0].target()}, nil
	case len(fitting) > 0:
		return Aim{Choices: choices}, nil
	case len(open) > 1:
		return Aim{}, NoFitError{latestFew(open)}
	case len(open) == 1:
		return Aim{Board: open[0].target()}, nil
	}
	return Aim{Board: Ref{Mode: Daily, Series: usual}}, nil
}

func latestFew(boards []Listing) []Listing { return boards[:min(len(boards), mostChoices)] }

// target names a board for a guess. Should an unfinished daily board's date have passed, that is for the next.
func (l Listing) target() Ref {
	if l.Ref.Mode == Daily && !l.Game.Over() {
		l.Ref.Date = 0
	}
	return l.Ref
}

// candidates returns the boards that a guess may be for, the latest first: unfinished games, boards that were
// opened lately, and the playable boards of the default puzzle and of those that the player follows.
func (p *Player) candidates(usual Series, visit Visit) (boards []Listing) {
	now, today := visit.At, p.Today(visit.At)
	for _, l := range p.listings(visit.Server) {
		lately := p.Today(l.Used) == today || now.Sub(l.Used) <= focusFor
		switch track := p.Dailies[l.Ref.Series]; {
		case l.Ref.Mode == Daily && (lately || track.Follows(today) || l.Ref.Series == usual):
			boards = append(boards, p.playableListing(l.Ref.Series, now))
		case l.Ref.Mode != Daily && p.open(l, now) && (lately || l.underWay()):
			boards = append(boards, l)
		}
	}
	// These may have no time of use, as when the default puzzle is new to the player.
	for _, series := range append(p.followed(visit.Server), usual) {
		board := p.playableListing(series, now)
		if (series == usual || p.Dailies[series].Follows(today)) && !slices.ContainsFunc(boards, board.sameBoard) {
			boards = append(boards, board)
		}
	}
	return boards
}

// usedSince reports whether one of others has been used today, and more lately than board.
func (p *Player) usedSince(board Listing, others []Listing, now time.Time) bool {
	return slices.ContainsFunc(others, func(other Listing) bool {
		return other.Used.After(board.Used) && p.Today(other.Used) == p.Today(now)
	})
}

func (p *Player) playableListing(series Series, now time.Time) Listing {
	track := p.Dailies[series]
	listing := Listing{Ref: Ref{Mode: Daily, Series: series, Date: track.Playable(p.Today(now))}, Used: track.Used}
	if listing.Ref.Date == track.Date {
		listing.Game = track.Game
	}
	return listing
}

// HeldGuess waits for its player to say which board it is for. Buttons cannot carry it,
// since no custom ID may hold a player's letters.
type HeldGuess struct {
	// ID and At are those of the action that made it.
	ID ids.Action `json:"id"`
	At time.Time  `json:"at"`
	// Word is empty once the player has cancelled it, or has made another guess.
	Word string `json:"word"`
	// Placed is set once it has been scored.
	Placed bool `json:"placed,omitzero"`
}

// WhichBoardError asks which board a guess is for.
type WhichBoardError struct {
	Choices []Listing
	// Refused is set if the board in use has refused the guess, and says why.
	Refused error
}

func (WhichBoardError) Error() string { return "the guess could be for another board" }

// ErrGuessGone means that a held guess has expired, or has gone to another board.
var ErrGuessGone = errors.New("the guess is no longer held")

// Place plays the guess held under id, once, on the board that the player chose. Its
// results are those of [Player.Guess], or the board unplayed with [ErrGuessGone].
func (p *Player) Place(id ids.Action, ref Ref, now time.Time, words Words) (Board, error) {
	if held := p.Held; held.ID == id && !held.Placed && held.Word != "" {
		board, err := p.Guess(ref, held.Word, now, words)
		p.Held.Word, p.Held.Placed = held.Word, err == nil
		return board, err
	}
	board, err := p.Resume(ref, now, words)
	word, _, _ := Fold(p.Held.Word, board.Game, words.Languages())
	if err == nil && (p.Held.ID != id || !slices.Contains(board.Game.Guesses, word)) {
		err = ErrGuessGone
	}
	return board, err
}

// Cancel lets go of the guess held under id. It reports false if that has been played already.
func (p *Player) Cancel(id ids.Action) bool {
	if p.Held.ID == id && !p.Held.Placed {
		p.Held.Word = ""
	}
	return p.Held.ID != id || !p.Held.Placed
}

// mostUses leaves room for lobbies that never start.
const mostUses = 5

// Use is when a player last joined a channel's game, opened its board or guessed in it.
type Use struct {
	Game together.Ref `json:",inline"`
	At   time.Time    `json:"at"`
}

// Use notes one.
func (t *Together) Use(game together.Ref, at time.Time) {
	t.Used = slices.DeleteFunc(t.Used, func(use Use) bool { return use.Game == game })
	t.Used = append(t.Used[max(0, len(t.Used)-mostUses+1):], Use{game, at})
}

// TogetherError says that a guess which names no board is for a channel's game.
type TogetherError struct {
	Kind together.Kind
	Game together.Ref
}

func (TogetherError) Error() string { return "the guess is for a channel's game" }

// GameAt returns a game as a race or as a co-op game. What it is not is zero.
type GameAt func(together.Ref) (wordle.Race, wordle.Coop)

// AimTogether returns a [TogetherError] if a race or a co-op game is what the player used last. It also
// returns when they last used such a game that has ended since, or a challenge that has expired.
func (p *Player) AimTogether(id ids.Player, visit Visit, gameAt GameAt) (ended time.Time, aimed error) {
	own := p.listings(visit.Server)
	var latest time.Time
	var kept []Use
	for _, use := range p.Together.Used {
		race, coop := gameAt(use.Game)
		kind, used, inUse := wordle.CoopGame, use.At, coop.Live(visit.At) && visit.At.Sub(use.At) <= focusFor
		if raced, racing := race.LastUse(id, visit.At); racing {
			kind, used, inUse = wordle.RaceGame, calendar.Later(used, raced), !race.Past(visit.At)
		}
		if !inUse && race.Past(visit.At) {
			if visit.At.Sub(used) <= focusFor {
				kept = append(kept, use)
				ended = calendar.Later(ended, used)
			}
			continue
		}
		// A finished board takes no guess, so it keeps none from a race, whose clock is running.
		left := slices.ContainsFunc(own, func(l Listing) bool {
			return l.Used.After(used) && (kind == wordle.CoopGame || !l.Game.Over())
		})
		if kept = append(kept, use); inUse && !left && !used.Before(latest) {
			aimed, latest = TogetherError{kind, use.Game}, used
		}
	}
	p.Together.Used = kept
	return ended, aimed
}
