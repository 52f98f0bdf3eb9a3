package player

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

const (
	// ChallengeLasts is how long a challenge can be played.
	ChallengeLasts = 7 * 24 * time.Hour
	// maxChallengesSet and maxChallengesTaken bound the live challenges in a player's
	// record, all of which every guess rewrites.
	maxChallengesSet   = 25
	maxChallengesTaken = 75
	// mostCutShort bounds [Player.CutShort].
	mostCutShort = 10
)

// Why a player cannot take up a challenge.
var (
	ErrOwnChallenge    = errors.New("the player set this challenge")
	ErrChallengePlayed = errors.New("the player played this challenge before deleting their data")
)

// ChallengesFullError refuses a challenge past a player's limit.
type ChallengesFullError struct {
	// Own tells the limit on setting challenges from that on taking them up.
	Own   bool
	Limit int
	// Room is when the first of them ends.
	Room time.Time
}

func (e ChallengesFullError) Error() string {
	return fmt.Sprintf("the player has %d live challenges", e.Limit)
}

// ChallengeOverError says that a challenge came to an end while the player had yet to find its word.
type ChallengeOverError struct {
	Game wordle.Game
	// Withdrawn says that its time was not up: it went with its author's data.
	Withdrawn bool
}

func (ChallengeOverError) Error() string { return "the challenge is over" }

// ChallengeWord is a word that one player has set for others.
type ChallengeWord struct {
	ID      ids.Action `json:"-"`
	Author  string     `json:"author"`
	Answer  string     `json:"answer"`
	Expires time.Time  `json:"expires,omitzero"`
	// Language and Spelling are as in a [wordle.Game].
	Language language.Code `json:"in,omitzero"`
	Spelling string        `json:"as,omitzero"`
}

// Game returns the board that everyone starts with.
func (c ChallengeWord) Game() wordle.Game {
	game := wordle.NewGame(c.Answer, c.Language)
	game.Spelling = c.Spelling
	return game
}

// SetChallenge notes that the player is the author of word, or returns a [ChallengesFullError].
func (p *Player) SetChallenge(word ChallengeWord) error {
	err := p.roomFor(word, true, maxChallengesSet)
	if err == nil {
		p.Challenges[word.ID] = Casual{ID: word.ID, Expires: word.Expires, Own: true}
	}
	return err
}

// TakeChallenge returns the player's board for word, setting it up if need be.
func (p *Player) TakeChallenge(word ChallengeWord, name string, now time.Time) (Board, error) {
	if err := p.roomFor(word, false, maxChallengesTaken); err != nil {
		return Board{}, err
	}
	casual, taken := p.Challenges[word.ID]
	if !taken {
		casual = Casual{ID: word.ID, Game: word.Game(), Expires: word.Expires}
	}
	if casual.Game.Answer != "" {
		if casual.Used = now; !casual.Game.Over() {
			casual.Name = name
		}
	}
	p.Challenges[word.ID] = casual
	return p.Board(Ref{Mode: Challenge, ID: word.ID}, now)
}

// EndChallenge takes a challenge out of play. If that cuts the player's game short, its word is kept to tell them.
func (p *Player) EndChallenge(id ids.Action) {
	if c := p.Challenges[id]; c.Game.Answer != "" && !c.Game.Over() {
		c.Game.Guesses = nil
		latest := p.CutShort[max(0, len(p.CutShort)-mostCutShort+1):]
		p.CutShort = append(slices.Clip(latest), Casual{ID: id, Game: c.Game, Expires: c.Expires})
	}
	delete(p.Challenges, id)
	p.Leaving = append(p.Leaving, Scope(id))
}

// WhyGone returns a [ChallengeOverError] for a game that was cut short, and otherwise [ErrBoardGone].
func (p *Player) WhyGone(id ids.Action, now time.Time) error {
	for _, c := range p.CutShort {
		if c.ID == id {
			return ChallengeOverError{c.Game, now.Before(c.Expires)}
		}
	}
	return ErrBoardGone
}

// roomFor refuses word if it is new, and the player has limit of its kind.
func (p *Player) roomFor(word ChallengeWord, own bool, limit int) error {
	var ends []time.Time
	for _, other := range p.Challenges {
		if other.Own == own {
			ends = append(ends, other.Expires)
		}
	}
	if _, known := p.Challenges[word.ID]; !known && len(ends) >= limit {
		slices.SortFunc(ends, time.Time.Compare)
		return ChallengesFullError{own, limit, ends[len(ends)-limit]}
	}
	return nil
}
