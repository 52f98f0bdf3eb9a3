package wordle_test

import (
	"testing"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestAChallengeThatEndsInMidGameTellsItsWordAndWhy(t *testing.T) {
	for why, end := range map[string]func(*rig.Server){
		"ended before you finished": func(*rig.Server) { time.Sleep(player.ChallengeLasts + 48*time.Hour) },
		"deleted their data":        deleteAuthor,
	} {
		rig.InServerWith(t, nil, func(t *testing.T, s *rig.Server) {
			post := s.ZebraChallenge()
			board := s.Fill(rig.Ann, s.Click(rig.Ann, post, "Play"), "Guess", rig.NeverAnAnswer)
			s.Click(rig.Bob, post, "Play")
			end(s)
			for range 2 {
				told := s.Fill(rig.Ann, board, "Guess", "crane")
				s.WantText(told, why, "**ZEBRA**")
				s.WantOnward(told, "")
				s.Say(rig.Ann, "wordle play")
			}
			if len(s.Player(rig.Ann).Challenges) > 0 {
				t.Error("the game goes on")
			}
			pressed := s.Want(rig.RefusedRedraw, rig.Press(rig.Bob, s.Labelled(post, "Play")))
			s.WantSecret("zebra", pressed.Message)
			s.WantText(*pressed.FollowUp, why, "**ZEBRA**")
			if s.Do(rig.Press(rig.Admin, s.Labelled(post, "Play"))).FollowUp != nil || !pressed.FollowUp.Private {
				t.Error("others are told the word")
			}
		})
	}
}

func TestAWinInAWithdrawnChallengeSaysThatItIsOver(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Click(rig.Ann, s.ZebraChallenge(), "Play")
		deleteAuthor(s)
		s.WantText(s.Fill(rig.Ann, board, "Guess", "zebra"), "You found", "deleted their data")
	})
}

func deleteAuthor(s *rig.Server) {
	question := s.Do(rig.Press(rig.Cy, control.AskErase.ID())).Message
	s.Do(rig.Press(rig.Cy, s.Button(question, control.Erase)))
	s.Must(s.Store.Sweep(s.T.Context(), time.Now()))
}
