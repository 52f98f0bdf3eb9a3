package wordle

import (
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/language"
)

const (
	// CoopRows is how many guesses a channel has.
	CoopRows = 9
	// CoopWait is how long a member waits after their guess, unless someone else guesses.
	CoopWait = 20 * time.Second
)

// The points for being the first to find a letter, to place it, and to solve the word.
const (
	FindPoints  = 1
	PlacePoints = 2
	SolvePoints = 5
)

// CoopGame is the kind of a [Coop].
const CoopGame together.Kind = "coop"

// ErrBlocked refuses a word that may not be shown in public.
const ErrBlocked together.Refusal = "the word may not be shown in public"

// Coop is one word that a channel guesses on one board.
type Coop struct {
	together.SharedGame
	CoopBoard `json:"coop"`
}

// CoopBoard is a co-op game's own part.
type CoopBoard struct {
	Game Game `json:",inline"`
	// Authors has the seat of each guess's author.
	Authors   []int     `json:"authors,omitempty"`
	LastGuess time.Time `json:"lastGuess,omitzero"`
	// Drawing is the action whose message is the board.
	Drawing ids.Action `json:"drawing"`
	// Before is how many words in a row the channel had solved before this one.
	Before int `json:"before,omitzero"`
}

// Dealt reports whether there is a co-op game.
func (c Coop) Dealt() bool { return c.Game.Dealt() }

// CoopWord returns the game that a co-op board plays.
func CoopWord(game Game) Game {
	game.Extra = CoopRows - Attempts
	return game
}

// CoopWish is a request for a channel's board.
type CoopWish struct {
	// Answer is the word, should a new one be needed.
	Answer   string
	Language language.Code
	// Resize says that a board without guesses is to take Answer, since its length or language was asked for.
	Resize bool
	// ByButton says that others may be pressing the same button, and one board will do for all.
	ByButton bool
	Needs    together.Needs
}

// BringUp returns the channel's board in the message of a new action: this one while it
// is live, and otherwise the next. fresh is that action's, and run the channel's.
func (c Coop) BringUp(fresh together.SharedGame, wish CoopWish, run int) (Coop, error) {
	at, word := fresh.Touched, CoopWord(NewGame(wish.Answer, wish.Language))
	switch {
	case !c.Live(at):
		c = Coop{fresh, CoopBoard{Game: word, Before: run}}
	case wish.ByButton:
		return c, together.ErrFollowed
	case wish.Resize && !c.Game.Started():
		c.Game = word
	}
	c.Drawing, c.Post = fresh.ID, 0
	c.Allow(wish.Needs)
	c.Touch(at)
	return c, nil
}

// PostedIn notes the message of a drawing, unless the board has moved on from that.
func (c Coop) PostedIn(drawing ids.Action, post ids.Message) Coop {
	if c.Drawing == drawing {
		c.Post = post
	}
	return c
}

// Guess returns the board after a member's word, folded in the game's language. It can also refuse with a
// [Refusal] or a [together.WaitError].
func (c Coop) Guess(member together.Member, word string, in *language.Language, at time.Time) (Coop, error) {
	if err := c.Admit(at); err != nil {
		return c, err
	}
	if in.Blocked(word) {
		return c, ErrBlocked
	}
	game, err := c.Game.Play(Guess{Word: word, Listed: in.IsGuess(word), In: in})
	if err != nil {
		return c, err
	}
	if left := c.LastGuess.Add(CoopWait).Sub(at); left > 0 && c.guessedLast(member.ID) {
		return c, together.WaitError{Left: min(left, CoopWait)}
	}
	seat := c.Sit(member)
	c.Game, c.Authors, c.LastGuess = game, append(slices.Clip(c.Authors), seat), at
	if c.Touch(at); game.Over() {
		c.Ended = c.Touched
	}
	return c, nil
}

// LastWas reports whether the latest row is that guess of that player's.
func (c Coop) LastWas(player ids.Player, word string) bool {
	return c.guessedLast(player) && c.Game.last() == word
}

func (c Coop) guessedLast(player ids.Player) bool {
	return c.Game.Started() && c.Authors[len(c.Authors)-1] == c.Seat(player)
}

// Run returns how many words in a row the channel has solved, should nothing more happen.
// A word that was begun and left ends the run, or waiting a day would undo any loss.
func (c Coop) Run() int {
	switch {
	case c.Game.Won():
		return c.Before + 1
	case c.Game.Started():
		return 0
	}
	return c.Before
}

// RowPoints returns what each guess has earned.
func (c Coop) RowPoints() []int {
	points, earned := make([]int, len(c.Game.Guesses)), 0
	for row := range points {
		game := c.Game
		game.Guesses = game.Guesses[:row+1]
		total := language.Length(game.found())*FindPoints + len(game.placed())*PlacePoints
		if game.Won() {
			total += SolvePoints
		}
		points[row], earned = total-earned, total
	}
	return points
}

// Outcome ranks all who have guessed.
func (c Coop) Outcome() together.Outcome {
	results := c.Results()
	for row, points := range c.RowPoints() {
		results[c.Authors[row]].Points += points
	}
	if c.Game.Won() {
		results[c.Authors[len(c.Authors)-1]].Won = true
	}
	return together.Outcome{Kind: CoopGame, Results: together.Rank(results, together.ByPoints)}
}
