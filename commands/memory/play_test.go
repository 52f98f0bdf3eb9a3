package memory_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/commands"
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
