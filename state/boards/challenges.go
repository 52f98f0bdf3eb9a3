package boards

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/players"
)

// challenges are keyed by the action that set them.
var challenges = store.Declare[ids.Action](&Schema, store.Kind[Challenge]{Name: "challenge", Keep: player.ChallengeLasts})

// Challenge is a word that a player has set for others.
type Challenge struct {
	player.ChallengeWord
	// Post is where it was first taken up.
	Post Post `json:",inline"`
}

// Post locates a message that the bot can edit. The zero Post is none.
type Post struct {
	Channel ids.Channel `json:"channel,omitzero"`
	Message ids.Message `json:"message,omitzero"`
}

// SetChallenge stores word as a new challenge, whose ID is that of the action.
func (s Boards) SetChallenge(ctx context.Context, action core.Action, word wordle.Game) (player.ChallengeWord, error) {
	challenge := player.ChallengeWord{
		ID: action.ID, Author: action.Name, Expires: action.At.Add(player.ChallengeLasts),
		Answer: word.Answer, Language: word.Language, Spelling: word.Spelling,
	}
	// A challenge that is refused must not count towards the day's games.
	author, err := s.Player(ctx, action.Player, action.At)
	author.Expire(action.At)
	err = cmp.Or(action.ByPlayer(), action.Identified(), s.CheckWord(word.Answer, word.Language), err, author.SetChallenge(challenge))
	if err == nil {
		err = s.Host(ctx, action, player.HostedGame{Game: together.Ref{ID: action.ID}, Over: true})
	}
	if err == nil {
		// The author's record comes first, so that deleting their data finds the rest.
		err = s.Act(ctx, action, players.ToPlay, func(a *players.Actor) error { return a.SetChallenge(challenge) })
	}
	if err != nil {
		return challenge, err
	}
	_, err = challenges.At(action.ID).Update(ctx, s.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[Challenge]) error {
		if r.Exists() {
			return store.ErrUnchanged
		}
		r.Data.ChallengeWord = challenge
		return nil
	})
	return challenge, err
}

// Withdraw empties a challenge. The empty record stays for a while, so that the
// action which set it cannot store it again.
func Withdraw(ctx context.Context, db *store.Store, id ids.Action) error {
	return db.Commit(ctx, func(t *store.Txn) { challenges.At(id).Put(t, Challenge{}, store.RememberedFor) })
}

// withdrawn returns a [player.ChallengeOverError] for the board of a challenge that has gone with its
// author's data, and ends the game if it is still in play.
func (t turn) withdrawn(board player.Board) error {
	id := board.Ref.ID
	if board.Ref.Mode != player.Challenge || board.Game.Answer == "" ||
		!challenges.At(id).Read(t.World.Reader).Data.Expires.IsZero() {
		return nil
	}
	if !board.Game.Over() {
		t.EndChallenge(id)
	}
	return player.ChallengeOverError{Game: board.Game, Withdrawn: true}
}

// Challenge returns a challenge, or [player.ErrBoardGone] if it is over.
func (s Boards) Challenge(ctx context.Context, id ids.Action, now time.Time) (Challenge, error) {
	r, err := challenges.At(id).Fetch(ctx, s.DB)
	if !now.Before(r.Data.Expires) {
		return Challenge{}, cmp.Or(err, player.ErrBoardGone)
	}
	r.Data.ID = id
	return r.Data, nil
}

// TakeChallenge returns the player's board of a challenge whose button they pressed in post.
func (s Boards) TakeChallenge(ctx context.Context, action core.Action, id ids.Action, post Post) (player.Board, error) {
	if err := action.ByPlayer(); err != nil {
		return player.Board{}, err
	}
	r, err := challenges.At(id).Update(ctx, s.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[Challenge]) error {
		if !action.At.Before(r.Data.Expires) {
			return player.ErrBoardGone
		}
		r.Data.Post, r.Keep = cmp.Or(r.Data.Post, post), r.Data.Expires.Sub(action.At)
		return nil
	})
	if err != nil {
		return player.Board{}, err
	}
	r.Data.ID = id
	return s.onBoard(ctx, action, func(t turn) (player.Board, error) {
		return t.TakeChallenge(r.Data.ChallengeWord, action.Name, action.At)
	})
}

// ChallengeResults returns the scores of those who have finished a challenge.
func (s Boards) ChallengeResults(ctx context.Context, id ids.Action, now time.Time) ([]recap.Group, error) {
	r := s.DB.Reader(ctx)
	return leaderboards.Groups(r, player.Scope(id), player.Ranking{Measure: player.ByChallenge}, now), r.Err()
}
