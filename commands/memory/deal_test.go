package memory_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func wantUnderWay(s *rig.Server, want bool, size memory.Size) {
	s.T.Helper()
	game, err := s.Store.Solo(s.T.Context(), rig.Ann, false)
	if s.Must(err); game.UnderWay(time.Now()) != want || game.Table.Size() != size {
		s.T.Fatalf("the game is %+v", game.Table)
	}
}

func TestAGameUnderWayIsGivenUpOnlyAfterAQuestion(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		board := s.MidGame(rig.Ann, "huge")
		question := s.Want(rig.Refusal, rig.Press(rig.Ann, s.Labelled(board, "Restart"))).Message
		s.Click(rig.Ann, question, "Keep playing")
		wantUnderWay(s, true, memory.Huge)
		if live := s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Labelled(question, "Start over"))).Live; live == nil || live.Message != 300 {
			t.Errorf("the board is left as it was: %+v", live)
		}
		wantUnderWay(s, false, memory.Huge)

		s.MidGame(rig.Ann, "small")
		question = s.Want(rig.Refusal, rig.Command(rig.Ann, "memory play", `size="large"`, `theme="space"`)).Message
		s.WantText(*s.Do(rig.Press(rig.Ann, s.Labelled(question, "Keep playing"))).FollowUp, "of 6 pairs", "A1")
		wantUnderWay(s, true, memory.Small)
		s.WantText(*s.Do(rig.Press(rig.Ann, s.Labelled(question, "Start over"))).FollowUp, "0 of 10 pairs")
		if game, _ := s.Store.Solo(t.Context(), rig.Ann, false); game.Look.Theme != "space" {
			t.Errorf("the theme is %q", game.Look.Theme)
		}

		// The answer was given for the small game, and must not end a later one.
		s.MidGame(rig.Ann, "medium")
		s.Want(rig.Refusal, rig.Press(rig.Ann, s.Labelled(question, "Start over")))
		wantUnderWay(s, true, memory.Medium)
	})
}

func TestWhereTheBotCannotEditItsPostsAnAnswerBringsANewBoard(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		outside := func(customID string) *discord.Interaction {
			in := rig.Press(rig.Ann, customID)
			in.Owners = &discord.Owners{}
			return in
		}
		question := s.Do(outside(s.Labelled(s.MidGame(rig.Ann, "small"), "Restart"))).Message
		s.WantText(*s.Do(outside(s.Labelled(question, "Start over"))).FollowUp, "0 of 6 pairs")

		duel := s.Click(rig.Bob, s.Say(rig.Ann, "memory duel", `opponent="2"`), "Accept")
		question = s.Do(outside(s.Labelled(duel, "Resign"))).Message
		s.WantText(*s.Do(outside(s.Labelled(question, "Yes"))).FollowUp, "resigned")
	})
}

func TestAClaimThatComesTooLateSaysWhy(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Click(rig.Bob, s.Say(rig.Ann, "memory duel", `opponent="2"`), "Accept")
		time.Sleep(memory.IdleLimit)
		claimable := s.Click(rig.Ann, board, "A1")
		s.Click(rig.Bob, board, "A1")
		s.WantText(*s.Want(rig.RefusedRedraw, rig.Press(rig.Ann, s.Labelled(claimable, "Claim"))).FollowUp, "just moved")
	})
}

func TestButtonsDealWhatTheySay(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		newGame := s.Click(rig.Ann, s.MidGame(rig.Bob, "small"), "A2")
		best := s.Say(rig.Ann, "memory leaderboard", `by="best"`)
		s.Say(rig.Ann, "memory play", `size="small"`)
		s.WantText(s.Click(rig.Ann, best, "Play"), "of 8 pairs")
		s.MidGame(rig.Ann, "medium")
		s.WantText(s.Click(rig.Ann, best, "Play"), "A1")
		s.WantText(s.Click(rig.Ann, newGame, "New game"), "start over?")

		deal := s.Say(rig.Ann, "memory daily")
		time.Sleep(memory.KeptFor)
		s.WantText(s.Click(rig.Ann, s.Click(rig.Ann, deal, "A1"), "Today's deal"), "Daily deal")
	})
}

func TestADealThatIsClearedAfterMidnightLeadsToTodays(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		rig.SleepUntil(10, 23)
		time.Sleep(59 * time.Minute)
		board := s.Say(rig.Ann, "memory daily")
		game, err := s.Store.Solo(t.Context(), rig.Ann, true)
		s.Must(err)
		rig.SleepUntil(11, 0)
		board = s.Clear(rig.Ann, board, game.Table)
		s.WantText(board, "Too late for today's leaderboard")
		s.WantOnward(board, "")
		s.WantText(s.Click(rig.Ann, board, "Today's deal"), "0 of 8 pairs")
	})
}

func TestAnyPressTakesDownWhatIsOutOfUse(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		wantTakenDown := func(user discord.ID, m discord.Message, label string) {
			t.Helper()
			left := s.Want(rig.RefusedRedraw, rig.Press(user, s.Labelled(m, label))).Message
			if s.WantNoText(left, "user"); len(slices.Concat(left.Rows...)) != len(rig.Controls(left, control.NewGame))+len(rig.Controls(left, control.Home)) {
				t.Errorf("it still has %+v", left.Rows)
			}
		}
		replaced := s.MidGame(rig.Cy, "small")
		latest, post := s.Say(rig.Cy, "memory play"), s.ZebraChallenge()
		wantTakenDown(rig.Cy, replaced, "A2")
		wantTakenDown(rig.Bob, replaced, "Restart")

		s.Click(rig.Cy, s.Click(rig.Cy, s.Click(rig.Cy, s.Say(rig.Cy, "wordle settings"), "My data"), "Delete my data"), "Delete everything")
		wantTakenDown(rig.Bob, latest, "A2")
		wantTakenDown(rig.Bob, post, "Refresh")
		wantTakenDown(rig.Bob, post, "Play")
	})
}

func TestADealThatIsBeingPlayedOutlastsMidnight(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		time.Sleep(12*time.Hour - 2*time.Minute)
		s.Click(rig.Ann, s.Say(rig.Ann, "memory daily"), "A1")
		time.Sleep(3 * time.Minute)
		s.WantText(s.Say(rig.Ann, "memory daily"), "is up")
		time.Sleep(time.Hour)
		s.WantText(s.Say(rig.Ann, "memory daily"), "Turn up two cards")
	})
}

func TestAnOldQuestionReportsWhatItDoes(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.MidGame(rig.Ann, "small")
		restart, deal := s.Click(rig.Ann, board, "Restart"), s.Say(rig.Ann, "memory play", `size="large"`)
		_, draw, err := s.Do(rig.Press(rig.Ann, s.Labelled(restart, "Start over"))).Live.Look(s.T.Context())
		s.Must(err)
		s.Click(rig.Ann, draw(), "A1")
		s.WantText(s.Click(rig.Ann, restart, "Start over"), "nothing was changed")
		time.Sleep(memory.KeptFor)
		s.WantText(s.Click(rig.Ann, deal, "Keep playing"), "your new cards")
	})
}

func TestAPrivateGameStaysPrivateHoweverItIsBroughtBack(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "memory play", "private=true")).Message
		s.Click(rig.Ann, board, "A1")
		s.Want(rig.ToPlayer, rig.Command(rig.Ann, "memory play"))
		s.Want(rig.ToPlayer, rig.Press(rig.Ann, s.Labelled(s.Say(rig.Bob, "memory leaderboard", `by="best"`), "Play")))
		question := s.Want(rig.Refusal, rig.Command(rig.Ann, "memory play", `size="huge"`)).Message
		if kept := s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Labelled(question, "Keep playing"))).FollowUp; !kept.Private {
			s.T.Errorf("the game is posted for the channel: %+v", kept)
		}
		s.Want(rig.ToAll, rig.Command(rig.Ann, "memory play", "private=false"))
	})
}
