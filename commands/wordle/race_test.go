package wordle_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/rig"
)

func TestALobbyTellsEachMemberWhyNot(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		lobby := s.Want(rig.ToAll, rig.Command(rig.Ann, "wordle race")).Message
		join, start := s.Labelled(lobby, "Join"), s.Labelled(lobby, "Start")
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Ann, start)).Message, "at least two")
		s.WantText(s.Want(rig.Redrawn, rig.Press(rig.Bob, join)).Message, "2 of 25")
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Bob, join)).Message, "You are in")
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Bob, start)).Message, "Only **user1**")
		post := s.Want(rig.Redrawn, rig.Press(rig.Ann, start)).Message
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Cy, join)).Message, "started without you")
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Cy, s.Labelled(post, "Play"))).Message, "not in this race")
	})
}

func TestARaceShowsNoLetterUntilItsEnd(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		post := s.StartedRace(rig.Ann, rig.Bob, rig.Cy)
		answer := s.Race(rig.GameOn(post)).Answer
		s.Run(rig.Ann, post, rig.NeverAnAnswer, answer)
		s.WantNoText(s.Run(rig.Bob, post, "aahed", "aalii", "abaci", "abaft", "abamp", "abmho"), "The word was")
		standings := s.Click(rig.Admin, post, "Refresh")
		s.WantText(standings, "🟩🟩🟩🟩🟩 2/6 user1", "X/6 user2", "0/6 user3")
		s.WantNoText(standings, "`", "AAHED", "The word was")

		own := s.Run(rig.Cy, post)
		time.Sleep(wordle.RaceLasts)
		s.WantText(s.Want(rig.RefusedRedraw, s.Typed(rig.Cy, own, answer)).Message, "The word was")
		s.WantText(s.Click(rig.Admin, post, "Refresh"), "The word was", "🥇 **1.** user1 · 2 guesses", "user3 ran out of time")
	})
}

func TestATypedGuessGoesToTheRaceWhileItRuns(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle guess", `word="soare"`)
		race := rig.GameOn(s.StartedRace(rig.Ann, rig.Bob))
		s.WantText(s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer)).Message, "Wordle race")
		time.Sleep(wordle.RaceLasts)
		s.WantText(s.Want(rig.Refusal, rig.Guess(rig.Ann, "aalii")).Message, "race is over for you")
		s.WantGuesses("soare")

		time.Sleep(2 * time.Minute)
		s.WantText(s.Want(rig.Refusal, rig.Guess(rig.Ann, "aalii")).Message, "Which game")
		time.Sleep(15 * time.Minute)
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aalii"))
		if s.WantGuesses("soare", "aalii"); !slices.Equal(s.Race(race).Game(0).Guesses, []string{rig.NeverAnAnswer}) {
			t.Errorf("the race is %+v", s.Race(race))
		}
	})
}

func TestAllWhoAskForARematchMeetInOneLobby(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		rematch := s.Labelled(s.FinishedRace(rig.Ann), "Rematch")
		lobby := s.Want(rig.ToAll, rig.Press(rig.Bob, rematch)).Message
		s.WantText(s.Want(rig.ToPlayer, rig.Press(rig.Ann, rematch)).Message, "You are in the rematch")
		s.WantText(s.Click(rig.Bob, lobby, "Start"), "0/6 user1", "0/6 user2")
	})
}

func TestATypedGuessFindsTheRaceInUse(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		post := s.StartedRace(rig.Ann, rig.Bob)
		s.Say(rig.Ann, "wordle race")
		s.WantText(s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aahed")).Message, "Wordle race")
		s.Say(rig.Ann, "wordle play")
		s.Run(rig.Ann, post)
		s.WantText(s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aalii")).Message, "Wordle race", "AAHED")
		s.WantGuesses()
	})
}

func TestALookAtAFinishedBoardLeavesTypedGuessesWithTheRace(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Win(rig.Ann)
		s.StartedRace(rig.Ann, rig.Bob)
		time.Sleep(time.Second)
		s.Say(rig.Ann, "wordle play")
		s.WantText(s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aahed")).Message, "Wordle race", "AAHED")
	})
}
