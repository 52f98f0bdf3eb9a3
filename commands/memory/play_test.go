package memory_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/state/cards"
)

func TestAPrivateMemoryGameStaysPrivate(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		board := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "memory play", "private=true")).Message
		s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Labelled(board, "A1")))
		question := s.Want(rig.Refusal, rig.Command(rig.Ann, "memory play", `size="small"`, "private=true")).Message
		if reply := s.Do(rig.Press(rig.Ann, s.Labelled(question, "Start over"))); rig.ShapeOf(reply) == rig.ToAll || reply.FollowUp != nil && !reply.FollowUp.Private {
			t.Errorf("the new deal is public: %+v", reply)
		}
	})
}

func TestAMissBlocksTheBoardUntilItTurnsBack(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		cards := rig.Controls(s.Want(rig.ToAll, rig.Command(rig.Ann, "memory play")).Message, control.Flip)
		pairs := rig.PairsOf(s.AnnsTable())
		s.Want(rig.Redrawn, rig.Press(rig.Ann, cards[pairs[0][0]]))
		live := s.Want(rig.Redrawn, rig.Press(rig.Ann, cards[pairs[1][0]])).Live
		if shows := live.Painted.Until.Sub(live.Now()); shows != commands.DefaultMissShows {
			t.Errorf("the miss shows for %s", shows)
		}
		s.Want(rig.Ignored, rig.Press(rig.Ann, cards[pairs[2][0]]))

		time.Sleep(commands.DefaultMissShows)
		if frame, _, err := live.Look(t.Context()); err != nil || !frame.Until.IsZero() {
			t.Errorf("after the miss the frame is %+v, %v", frame, err)
		}
		s.Want(rig.Redrawn, rig.Press(rig.Ann, cards[pairs[2][0]]))
		if table := s.AnnsTable(); table.Moves != 1 || int(table.First) != pairs[2][0] {
			t.Errorf("the table is %+v", table)
		}
	})
}

func TestOnlyItsOwnerClearsABoard(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		cards := rig.Controls(s.Want(rig.ToAll, rig.Command(rig.Ann, "memory play", `size="small"`)).Message, control.Flip)
		s.Want(rig.Refusal, rig.Press(rig.Bob, cards[0]))
		for _, card := range slices.Concat(rig.PairsOf(s.AnnsTable())...) {
			s.Want(rig.Redrawn, rig.Press(rig.Ann, cards[card]))
		}
		if table := s.AnnsTable(); table.Moves != 6 || table.Matched != 1<<12-1 {
			t.Errorf("the table is %+v", table)
		}
	})
}

func TestLeftoverCardsTurnNothing(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		board := s.Want(rig.ToAll, rig.Command(rig.Ann, "memory play")).Message
		restarted := s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Button(board, control.Restart))).Message
		s.Want(rig.RefusedRedraw, rig.Press(rig.Ann, s.Button(board, control.Flip)))
		s.Want(rig.ToAll, rig.Command(rig.Ann, "memory play"))
		s.Want(rig.RefusedRedraw, rig.Press(rig.Ann, s.Button(restarted, control.Flip)))
		if first := s.AnnsTable().First; first != memory.None {
			t.Errorf("card %d is up", first)
		}
	})
}

func TestADuelIsTheGuestsToAcceptAndToOpen(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Want(rig.Refusal, rig.Command(rig.Ann, "memory duel", `opponent="1"`))
		invite := rig.Command(rig.Ann, "memory duel", `opponent="2"`)
		accept := s.Button(s.Want(rig.ToAll, invite).Message, control.Accept)
		s.Want(rig.Refusal, rig.Press(rig.Cy, accept))
		board := s.Want(rig.Redrawn, rig.Press(rig.Bob, accept)).Message
		s.Want(rig.Refusal, rig.Press(rig.Ann, s.Button(board, control.FlipDuel)))
		s.Want(rig.Redrawn, rig.Press(rig.Bob, s.Button(board, control.FlipDuel)))

		time.Sleep(memory.IdleLimit)
		board = s.Want(rig.RefusedRedraw, rig.Press(rig.Ann, s.Button(board, control.FlipDuel))).Message
		s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Button(board, control.Claim)))
		if duel, err := cards.Duels.Game(t.Context(), s.Store.Games, together.Ref{ID: ids.Action(invite.ID)}); err != nil || duel.Winner != rig.Ann {
			t.Errorf("the duel is %+v, %v", duel, err)
		}
	})
}

func TestAPressOutOfTurnIsExplainedOnceAGame(t *testing.T) {
	for tiles, later := range map[string]rig.Shape{`"standard"`: rig.Ignored, `"text"`: rig.Refusal} {
		rig.InServerWith(t, nil, func(_ *testing.T, s *rig.Server) {
			s.Say(rig.Ann, "wordle settings", "tiles="+tiles)
			for _, board := range []discord.Message{
				s.Click(rig.Bob, s.Say(rig.Ann, "memory duel", `opponent="2"`), "Accept"),
				s.Click(rig.Bob, s.Say(rig.Ann, "memory party"), "A1"),
				s.Click(rig.Bob, s.Click(rig.Bob, s.Say(rig.Cy, "memory duel", `opponent="2"`), "Accept"), "A1"),
			} {
				for _, want := range []rig.Shape{rig.Refusal, later, later} {
					s.Want(want, rig.Press(rig.Ann, s.Labelled(board, "A2")))
				}
			}
		})
	}
}

func TestAFourthDuelOfTheDaySaysThatItDoesNotCount(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		// All are under way before any ends.
		var boards []discord.Message
		for range memory.RankedPerDay + 1 {
			boards = append(boards, s.Click(rig.Bob, s.Say(rig.Ann, "memory duel", `opponent="2"`), "Accept"))
		}
		for i, board := range boards {
			duel, err := cards.Duels.Game(t.Context(), s.Store.Games, together.Ref{ID: rig.GameOn(board).ID})
			s.Must(err)
			end := s.Clear(rig.Bob, board, duel.Table)
			if s.WantOnward(end, "duels"); strings.Contains(end.Content, "does not count") != (i == memory.RankedPerDay) {
				t.Errorf("duel %d ends as:\n%s", i+1, end.Content)
			}
		}
		if wins := s.Player(rig.Bob).Memory.RankedWins(); wins != memory.RankedPerDay {
			t.Errorf("%d wins count", wins)
		}
	})
}

func TestADailyDealEndsHalfAnHourAfterItsLastCardOnceItsDayIsOver(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Click(rig.Ann, s.Say(rig.Ann, "memory daily"), "A1")
		rig.SleepUntil(10, 23)
		time.Sleep(50 * time.Minute)
		s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Labelled(board, "A2")))
		time.Sleep(29 * time.Minute)
		next := s.Want(rig.Redrawn, rig.Press(rig.Ann, rig.Controls(s.Say(rig.Ann, "memory daily"), control.FlipDaily)[2])).Message
		time.Sleep(30 * time.Minute)
		over := s.Want(rig.RefusedRedraw, rig.Press(rig.Ann, s.Labelled(next, "A4"))).Message
		s.WantText(over, "day is over")
		s.WantText(s.Click(rig.Ann, over, "Today's deal"), "0 moves")
	})
}

func TestAFinishedBoardLeadsOn(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		for size, by := range map[string]string{"small": "", "medium": "best", "huge": ""} {
			board := s.Say(rig.Ann, "memory play", fmt.Sprintf("size=%q", size))
			s.WantOnward(s.Clear(rig.Ann, board, s.AnnsTable()), by)
		}
		s.WantOnward(s.ClearedDeal(rig.Ann), "moves")
		elsewhere := rig.Command(rig.Ann, "memory daily")
		elsewhere.GuildID = 0
		s.WantOnward(s.Do(elsewhere).Message, "")
	})
}
