package commands_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/together"
)

func TestALobbyTellsEachMemberWhyNot(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		lobby := s.want(toAll, command(ann, "wordle race")).Message
		join, start := s.labelled(lobby, "Join"), s.labelled(lobby, "Start")
		s.wantText(s.want(refusal, press(ann, start)).Message, "at least two")
		s.wantText(s.want(redrawn, press(bob, join)).Message, "2 of 25")
		s.wantText(s.want(refusal, press(bob, join)).Message, "You are in")
		s.wantText(s.want(refusal, press(bob, start)).Message, "Only **user1**")
		post := s.want(redrawn, press(ann, start)).Message
		s.wantText(s.want(refusal, press(cy, join)).Message, "started without you")
		s.wantText(s.want(refusal, press(cy, s.labelled(post, "Play"))).Message, "not in this race")
	})
}

func TestARaceShowsNoLetterUntilItsEnd(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		post := s.startedRace(ann, bob, cy)
		answer := s.race(gameOn(post)).Answer
		s.run(ann, post, neverAnAnswer, answer)
		s.wantNoText(s.run(bob, post, "aahed", "aalii", "abaci", "abaft", "abamp", "abmho"), "The word was")
		standings := s.click(admin, post, "Refresh")
		s.wantText(standings, "🟩🟩🟩🟩🟩 2/6 user1", "X/6 user2", "0/6 user3")
		s.wantNoText(standings, "`", "AAHED", "The word was")

		lane := s.run(cy, post)
		time.Sleep(together.RaceLasts)
		s.wantText(s.want(refusedRedraw, s.typed(cy, lane, answer)).Message, "The word was")
		s.wantText(s.click(admin, post, "Refresh"), "The word was", "🥇 **1.** user1 · 2 guesses", "user3 ran out of time")
	})
}

func TestATypedGuessGoesToTheRaceWhileItRuns(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.say(ann, "wordle guess", `word="soare"`)
		race := gameOn(s.startedRace(ann, bob))
		s.wantText(s.want(toPlayer, guess(ann, neverAnAnswer)).Message, "Wordle race")
		time.Sleep(together.RaceLasts)
		s.wantText(s.want(refusal, guess(ann, "aalii")).Message, "race is over for you")
		s.wantGuesses("soare")

		time.Sleep(2 * time.Minute)
		s.wantText(s.want(refusal, guess(ann, "aalii")).Message, "Which game")
		time.Sleep(15 * time.Minute)
		s.want(toPlayer, guess(ann, "aalii"))
		if s.wantGuesses("soare", "aalii"); !slices.Equal(s.race(race).Game(0).Guesses, []string{neverAnAnswer}) {
			t.Errorf("the race is %+v", s.race(race))
		}
	})
}

func TestAllWhoAskForARematchMeetInOneLobby(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		rematch := s.labelled(s.finishedRace(ann), "Rematch")
		lobby := s.want(toAll, press(bob, rematch)).Message
		s.wantText(s.want(toPlayer, press(ann, rematch)).Message, "You are in the rematch")
		s.wantText(s.click(bob, lobby, "Start"), "0/6 user1", "0/6 user2")
	})
}

func TestATypedGuessFindsTheRaceInUse(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		post := s.startedRace(ann, bob)
		s.say(ann, "wordle race")
		s.wantText(s.want(toPlayer, guess(ann, "aahed")).Message, "Wordle race")
		s.say(ann, "wordle play")
		s.run(ann, post)
		s.wantText(s.want(toPlayer, guess(ann, "aalii")).Message, "Wordle race", "AAHED")
		s.wantGuesses()
	})
}

func TestALookAtAFinishedBoardLeavesTypedGuessesWithTheRace(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.win(ann)
		s.startedRace(ann, bob)
		time.Sleep(time.Second)
		s.say(ann, "wordle play")
		s.wantText(s.want(toPlayer, guess(ann, "aahed")).Message, "Wordle race", "AAHED")
	})
}
