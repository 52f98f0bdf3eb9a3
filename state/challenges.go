package state

import (
	"context"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// Post locates a message that the bot can edit. The zero Post is none.
type Post struct{ Channel, Message uint64 }

// Challenge is a word that a player has set for others.
type Challenge struct {
	player.Dare
	// Post is where it was first taken up.
	Post Post
}

func (r challengeRecord) challenge(id uint64, now time.Time) (Challenge, error) {
	if !now.Before(r.Expires.Time()) {
		return Challenge{}, player.ErrBoardGone
	}
	word := ChallengeWord{ID: id, Author: r.Author, Answer: r.Answer, Expires: r.Expires.Time(), Language: r.Language, Spelling: r.Spelling}
	return Challenge{word, Post{uint64(r.Channel), uint64(r.Message)}}, nil
}

// SetChallenge stores a new challenge in English, whose ID is that of the action.
func (s *Store) SetChallenge(ctx context.Context, action Action, answer string) (ChallengeWord, error) {
	return s.SetChallengeOf(ctx, action, wordle.Game{Answer: answer})
}

// SetChallengeOf is [Store.SetChallenge] for the answer of a game, with its language and spelling.
func (s *Store) SetChallengeOf(ctx context.Context, action Action, word Game) (ChallengeWord, error) {
	if err := s.begin(ctx, action.byPlayer(), action.dated(), action.identified(), s.checkWord(word.Answer, word.Language)); err != nil {
		return ChallengeWord{}, err
	}
	challenge := ChallengeWord{ID: action.ID, Author: action.Name, Answer: word.Answer, Expires: action.At.Add(player.ChallengeLasts), Language: word.Language, Spelling: word.Spelling}
	// A challenge that is refused must not count towards the day's games.
	author, err := s.Player(ctx, action.Player, action.At)
	if err != nil {
		return challenge, err
	}
	author.Expire(action.At)
	if err := author.RoomToSet(challenge); err != nil {
		return challenge, err
	}
	if err := s.host(ctx, action, player.HostedGame{Game: GameRef{ID: action.ID}, Over: true}); err != nil {
		return challenge, err
	}
	// The author's record comes first, so that deleting their data finds the rest.
	err = s.act(ctx, action, toPlay, func(a *actor) error {
		err := a.RoomToSet(challenge)
		if err == nil {
			a.SetChallenge(challenge)
		}
		return err
	})
	if err != nil {
		return challenge, err
	}
	return challenge, s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := challenges.At(challenge.ID).Open(t)
		if err == nil && !r.Exists() {
			r.Data = challengeRecord{Author: challenge.Author, Answer: word.Answer, Expires: store.MillisOf(challenge.Expires), Language: word.Language, Spelling: word.Spelling}
			r.Save(t, store.Stamp{})
		}
		return err
	}, challenges.At(challenge.ID).Key)
}

// withdraw empties a challenge. The empty record stays for a while, so that the
// action which set it cannot store it again.
func (s *Store) withdraw(ctx context.Context, challengeID uint64) error {
	return s.db.Commit(ctx, func(t *store.Txn) {
		empty := challenges.At(challengeID).New(challengeRecord{})
		empty.Keep = store.RememberedFor
		empty.Save(t, store.Stamp{})
	})
}

// Challenge returns a challenge, or [ErrBoardGone] if it is over.
func (s *Store) Challenge(ctx context.Context, challengeID uint64, now time.Time) (Challenge, error) {
	if err := checkTime(now); err != nil {
		return Challenge{}, err
	}
	r, err := challenges.At(challengeID).Fetch(ctx, s.db)
	if err != nil {
		return Challenge{}, err
	}
	return r.Data.challenge(challengeID, now)
}

// TakeChallenge returns the player's board of a challenge whose button they
// pressed in post.
func (s *Store) TakeChallenge(ctx context.Context, action Action, challengeID uint64, post Post) (board Board, err error) {
	if err := s.begin(ctx, action.byPlayer()); err != nil {
		return board, err
	}
	var challenge Challenge
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := challenges.At(challengeID).Open(t)
		if err != nil {
			return err
		}
		if challenge, err = r.Data.challenge(challengeID, action.At); err == nil && challenge.Post == (Post{}) {
			r.Data.Channel, r.Data.Message = id(post.Channel), id(post.Message)
			r.Keep = challenge.Expires.Sub(action.At)
			r.Save(t, store.Stamp{})
		}
		return err
	}, challenges.At(challengeID).Key)
	if err != nil {
		return board, err
	}
	return s.onBoard(ctx, action, func(a *actor) (Board, error) { return a.TakeChallenge(challenge.Dare, action.Name, action.At) })
}
