package commands_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/view/control"
)

func (s *server) wantUnderWay(want bool, size memory.Size) {
	s.t.Helper()
	game, err := s.store.Solo(s.t.Context(), ann, false)
	if s.must(err); game.UnderWay(time.Now()) != want || game.Table.Size() != size {
		s.t.Fatalf("the game is %+v", game.Table)
	}
}

func TestAGameUnderWayIsGivenUpOnlyAfterAQuestion(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		board := s.midGame(ann, "huge")
		question := s.want(refusal, press(ann, s.labelled(board, "Restart"))).Message
		s.click(ann, question, "Keep playing")
		s.wantUnderWay(true, memory.Huge)
		if live := s.want(redrawn, press(ann, s.labelled(question, "Start over"))).Live; live == nil || live.Message != 300 {
			t.Errorf("the board is left as it was: %+v", live)
		}
		s.wantUnderWay(false, memory.Huge)

		s.midGame(ann, "small")
		question = s.want(refusal, command(ann, "memory play", `size="large"`, `theme="space"`)).Message
		s.wantText(*s.do(press(ann, s.labelled(question, "Keep playing"))).FollowUp, "of 6 pairs", "A1")
		s.wantUnderWay(true, memory.Small)
		s.wantText(*s.do(press(ann, s.labelled(question, "Start over"))).FollowUp, "0 of 10 pairs")
		if game, _ := s.store.Solo(t.Context(), ann, false); game.Look.Theme != "space" {
			t.Errorf("the theme is %q", game.Look.Theme)
		}

		// The answer was given for the small game, and must not end a later one.
		s.midGame(ann, "medium")
		s.want(refusal, press(ann, s.labelled(question, "Start over")))
		s.wantUnderWay(true, memory.Medium)
	})
}

func TestWhereTheBotCannotEditItsPostsAnAnswerBringsANewBoard(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		outside := func(customID string) *discord.Interaction {
			in := press(ann, customID)
			in.Owners = &discord.Owners{}
			return in
		}
		question := s.do(outside(s.labelled(s.midGame(ann, "small"), "Restart"))).Message
		s.wantText(*s.do(outside(s.labelled(question, "Start over"))).FollowUp, "0 of 6 pairs")

		duel := s.click(bob, s.say(ann, "memory duel", `opponent="2"`), "Accept")
		question = s.do(outside(s.labelled(duel, "Resign"))).Message
		s.wantText(*s.do(outside(s.labelled(question, "Yes"))).FollowUp, "resigned")
	})
}

func TestAClaimThatComesTooLateSaysWhy(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		board := s.click(bob, s.say(ann, "memory duel", `opponent="2"`), "Accept")
		time.Sleep(memory.IdleLimit)
		claimable := s.click(ann, board, "A1")
		s.click(bob, board, "A1")
		s.wantText(*s.want(refusedRedraw, press(ann, s.labelled(claimable, "Claim"))).FollowUp, "just moved")
	})
}

func TestButtonsDealWhatTheySay(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		newGame := s.click(ann, s.midGame(bob, "small"), "A2")
		best := s.say(ann, "memory leaderboard", `by="best"`)
		s.say(ann, "memory play", `size="small"`)
		s.wantText(s.click(ann, best, "Play"), "of 8 pairs")
		s.midGame(ann, "medium")
		s.wantText(s.click(ann, best, "Play"), "A1")
		s.wantText(s.click(ann, newGame, "New game"), "start over?")

		deal := s.say(ann, "memory daily")
		time.Sleep(memory.KeptFor)
		s.wantText(s.click(ann, s.click(ann, deal, "A1"), "Today's deal"), "Daily deal")
	})
}

func TestADealThatIsClearedAfterMidnightLeadsToTodays(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		board := s.say(ann, "memory daily")
		cards := controls(board, control.FlipDaily)
		game, err := s.store.Solo(t.Context(), ann, true)
		s.must(err)
		sleepUntil(11, 0)
		for _, card := range slices.Concat(pairsOf(game.Table)...) {
			board = s.do(press(ann, cards[card])).Message
		}
		s.wantText(board, "deal of 10 Jun 2026")
		s.wantNoText(board, "leaderboard`", "tomorrow")
		s.wantText(s.click(ann, board, "Today's deal"), "0 of 8 pairs")
	})
}

func TestAnyPressTakesDownWhatIsOutOfUse(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		wantTakenDown := func(user discord.ID, m discord.Message, label string) {
			t.Helper()
			left := s.want(refusedRedraw, press(user, s.labelled(m, label))).Message
			if s.wantNoText(left, "user"); len(slices.Concat(left.Rows...)) != len(controls(left, control.NewGame)) {
				t.Errorf("it still has %+v", left.Rows)
			}
		}
		replaced := s.midGame(cy, "small")
		latest, post := s.say(cy, "memory play"), s.zebraChallenge()
		wantTakenDown(cy, replaced, "A2")
		wantTakenDown(bob, replaced, "Restart")

		s.click(cy, s.click(cy, s.say(cy, "wordle settings"), "Delete my data"), "Delete everything")
		wantTakenDown(bob, latest, "A2")
		wantTakenDown(bob, post, "Refresh")
		wantTakenDown(bob, post, "Play")
	})
}

func TestADealThatIsBeingPlayedOutlastsMidnight(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		time.Sleep(12*time.Hour - 2*time.Minute)
		s.click(ann, s.say(ann, "memory daily"), "A1")
		time.Sleep(3 * time.Minute)
		s.wantText(s.say(ann, "memory daily"), "is up")
		time.Sleep(time.Hour)
		s.wantText(s.say(ann, "memory daily"), "Turn up two cards")
	})
}

func TestAnOldQuestionReportsWhatItDoes(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		board := s.midGame(ann, "small")
		restart, deal := s.click(ann, board, "Restart"), s.say(ann, "memory play", `size="large"`)
		_, draw, err := s.do(press(ann, s.labelled(restart, "Start over"))).Live.Look(s.t.Context())
		s.must(err)
		s.click(ann, draw(), "A1")
		s.wantText(s.click(ann, restart, "Start over"), "nothing was changed")
		time.Sleep(memory.KeptFor)
		s.wantText(s.click(ann, deal, "Keep playing"), "dealt new cards")
	})
}

func TestAPrivateGameStaysPrivateHoweverItIsBroughtBack(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		board := s.want(toPlayer, command(ann, "memory play", "private=true")).Message
		s.click(ann, board, "A1")
		s.want(toPlayer, command(ann, "memory play"))
		s.want(toPlayer, press(ann, s.labelled(s.say(bob, "memory leaderboard", `by="best"`), "Play")))
		question := s.want(refusal, command(ann, "memory play", `size="huge"`)).Message
		if kept := s.want(redrawn, press(ann, s.labelled(question, "Keep playing"))).FollowUp; !kept.Private {
			s.t.Errorf("the game is posted for the channel: %+v", kept)
		}
		s.want(toAll, command(ann, "memory play", "private=false"))
	})
}
