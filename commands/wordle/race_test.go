package wordle_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/control"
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

		guess := s.Labelled(s.Run(rig.Cy, post), "Guess")
		box := s.Want(rig.TextBox, rig.Press(rig.Cy, guess)).Modal
		time.Sleep(wordle.RaceLasts)
		s.WantText(s.Want(rig.RefusedRedraw, s.Submit(rig.Cy, box, answer)).Message, "The word was")
		s.WantText(s.Want(rig.Redrawn, rig.Press(rig.Cy, guess)).Message, "The word was")
		s.WantText(s.Click(rig.Admin, post, "Refresh"), "The word was", "🥇 **1.** user1 · 2 guesses", "user3 has not guessed")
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

func TestAnyRacerStartsALobbyAfterTwoMinutes(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		lobby := s.Say(rig.Ann, "wordle race")
		time.Sleep(2*time.Minute - time.Second)
		start := s.Labelled(s.Click(rig.Bob, lobby, "Join"), "Start")
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Bob, start)).Message, "From <t:")
		time.Sleep(time.Second)
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Cy, start)).Message, "not in this race")
		s.WantText(s.Want(rig.Redrawn, rig.Press(rig.Bob, start)).Message, "The race is on")
	})
}

func TestTheDeadlineEndsARacersBoard(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		post := s.StartedRace(rig.Ann, rig.Bob)
		opened := s.Want(rig.ToPlayer, rig.Press(rig.Ann, s.Labelled(post, "Play")))
		guessed := s.Want(rig.Redrawn, s.Typed(rig.Ann, opened.Message, rig.NeverAnAnswer))
		time.Sleep(time.Until(guessed.Live.Painted.Until))
		if _, draw, _ := opened.Live.Look(t.Context()); draw != nil {
			t.Error("the reply before the guess paints too")
		}
		_, draw, err := guessed.Live.Look(t.Context())
		s.Must(err)
		s.WantText(draw(), "You ran out of time", "The word was")
		s.WantNoText(draw(), "Deadline")
		if len(rig.Controls(draw(), control.AskRaceGuess)) > 0 {
			t.Error("the board still has Guess")
		}
		s.WantOnward(draw(), "races")
		s.WantText(s.Click(rig.Cy, post, "Refresh"), "user1 ran out of time", "user2 has not guessed", "Only one person played")
	})
}

// Each interaction of the rig takes a millisecond.
func TestTimesThatRankApartLookApart(t *testing.T) {
	for gap, want := range map[time.Duration][]string{
		2 * time.Second: {"· 7 s", "· 9 s"}, 300 * time.Millisecond: {"· 7.0 s", "· 7.3 s"}, 0: {"· 7.003 s", "· 7.006 s"},
	} {
		rig.InServerWith(t, nil, func(_ *testing.T, s *rig.Server) {
			post := s.StartedRace(rig.Ann, rig.Bob)
			answer := s.Race(rig.GameOn(post)).Answer
			time.Sleep(7 * time.Second)
			s.Run(rig.Ann, post, answer)
			time.Sleep(gap)
			s.Run(rig.Bob, post, answer)
			s.WantText(s.Click(rig.Cy, post, "Refresh"), want...)
		})
	}
}

func TestARacesPostShowsTheEndAfterDaysOfDowntime(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.StartedRace(rig.Ann, rig.Bob)
		time.Sleep(50 * time.Hour)
		post := s.DuePost(time.Now())
		s.WantText(post, "The race is over")
		s.WantOnward(post, "races")
	})
}
