package player

import (
	"errors"
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
)

func TestAChallengeIsPlayedOnceAndNeverByItsAuthor(t *testing.T) {
	author, taker := newMember(t), winner(t, 0)
	word := author.challenge(8, "plum")
	author.wantError(author.SetChallenge(word), nil)
	author.gets(ErrOwnChallenge)(author.TakeChallenge(word, "ann", author.now))

	taker.now = author.now
	for _, guess := range []string{"kiwi", "plum"} {
		taker.play(taker.gets(nil)(taker.TakeChallenge(word, "bob", taker.now)).Ref, guess)
	}
	taker.gets(wordle.Refusal{Cause: wordle.GameOver})(taker.guess(taker.take(word), "lime"))
	want(t, "the result", taker.Standings(taker.now), map[Scope]Standing{
		8: {"bob", []Row{{Ranking: Ranking{Measure: ByChallenge}, Figure: 2}}},
	})
	want(t, "when that changes", taker.Closings(), []time.Time{june(17, 12)})
	want(t, "once it has ended", taker.Standings(word.Expires), nil)
}

func TestAChallengeIsForgottenAfterAWeek(t *testing.T) {
	m := newMember(t)
	ref := m.take(m.challenge(8, "plum"))
	m.at(june(17, 12).Add(-time.Second)).play(ref, "kiwi")
	_, err := m.wait(time.Second).guess(ref, "plum")
	over, _ := errors.AsType[ChallengeOverError](err)
	want(t, "the word that they are told", over.Game.Answer, "plum")
	want(t, "the leaderboards to leave", m.Leaving, []Scope{8})
	m.wait(ChallengeLasts).gets(ErrBoardGone)(m.guess(ref, "plum"))

	for id := range ids.Action(30) {
		m.take(m.challenge(10+id, "plum"))
	}
	m.Expire(m.now.Add(ChallengeLasts))
	want(t, "the words that are kept", len(m.CutShort), mostCutShort)
}

func TestHowManyChallengesCanRunAtOnce(t *testing.T) {
	m := newMember(t)
	set := func(word ChallengeWord) error { return m.SetChallenge(word) }
	take := func(word ChallengeWord) error {
		_, err := m.TakeChallenge(word, "ann", m.now)
		return err
	}
	id := ids.Action(100)
	for _, c := range []struct {
		own   bool
		limit int
		add   func(ChallengeWord) error
	}{{true, 25, set}, {false, 75, take}} {
		firstEnds := m.now.Add(7 * 24 * time.Hour)
		for range c.limit {
			id++
			m.wantError(c.add(m.challenge(id, "plum")), nil)
			m.wait(time.Second)
		}
		m.wantError(c.add(m.challenge(id, "plum")), nil)
		id++
		m.wantError(c.add(m.challenge(id, "plum")), ChallengesFullError{c.own, c.limit, firstEnds})
		want(t, "the refused one", m.Challenges[id], Casual{})
		m.at(firstEnds).wantError(c.add(m.challenge(id, "plum")), nil)
	}
}
