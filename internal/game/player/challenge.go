package player

import (
	"errors"
	"fmt"
	"slices"
	"time"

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

// Dare is a word that one player has set for others.
type Dare struct {
	ID      uint64
	Author  string
	Answer  string
	Expires time.Time
	// Language and Spelling are as in a [wordle.Game].
	Language language.Code
	Spelling string
}

// Game returns the board that everyone starts with.
func (d Dare) Game() wordle.Game {
	game := wordle.NewGame(d.Answer, d.Language)
	game.Spelling = d.Spelling
	return game
}

// SetChallenge notes that the player is the author of dare; see [Player.RoomToSet].
func (p *Player) SetChallenge(dare Dare) {
	p.Challenges[dare.ID] = Casual{ID: dare.ID, Expires: dare.Expires, Own: true}
}

// RoomToSet returns a [ChallengesFullError] if the player cannot set dare.
func (p *Player) RoomToSet(dare Dare) error { return p.roomFor(dare, true, maxChallengesSet) }

// TakeChallenge returns the player's board for dare, setting it up if need be.
func (p *Player) TakeChallenge(dare Dare, name string, now time.Time) (Board, error) {
	if err := p.roomFor(dare, false, maxChallengesTaken); err != nil {
		return Board{}, err
	}
	casual, taken := p.Challenges[dare.ID]
	if !taken {
		casual = Casual{ID: dare.ID, Game: dare.Game(), Expires: dare.Expires}
	}
	if casual.Game.Answer != "" {
		if casual.Used = now; !casual.Game.Over() {
			casual.Name = name
		}
	}
	p.Challenges[dare.ID] = casual
	return p.Board(Ref{Mode: Challenge, ID: dare.ID}, now)
}

// roomFor refuses dare if it is new, and the player has limit of its kind.
func (p *Player) roomFor(dare Dare, own bool, limit int) error {
	var ends []time.Time
	for _, other := range p.Challenges {
		if other.Own == own {
			ends = append(ends, other.Expires)
		}
	}
	if _, known := p.Challenges[dare.ID]; !known && len(ends) >= limit {
		slices.SortFunc(ends, time.Time.Compare)
		return ChallengesFullError{own, limit, ends[len(ends)-limit]}
	}
	return nil
}
