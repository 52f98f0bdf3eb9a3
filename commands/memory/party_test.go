package memory_test

import (
	"testing"
	"time"

	"tilebot/internal/game/together"
	"tilebot/internal/testkit/rig"
)

func TestAPartyTellsOthersInPrivateWhoHasTheMove(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		party := rig.GameOn(s.Want(rig.ToAll, rig.Command(rig.Ann, "memory party")).Message)
		pairs := rig.PairsOf(s.Party(party).Table)
		first := s.Want(rig.Redrawn, rig.Flip(rig.Bob, party, pairs[0][0]))
		s.WantText(s.Want(rig.Refusal, rig.Flip(rig.Cy, party, pairs[0][1])).Message, "**user2** has the move", "10 more seconds")

		time.Sleep(time.Until(first.Live.Painted.Until))
		_, draw, err := first.Live.Look(t.Context())
		s.Must(err)
		s.WantText(draw(), "**user2** ran out of time")

		s.Want(rig.Redrawn, rig.Flip(rig.Ann, party, pairs[0][1]))
		missed := s.Want(rig.Redrawn, rig.Flip(rig.Ann, party, pairs[1][0]))
		time.Sleep(time.Until(missed.Live.Painted.Until))
		s.WantText(s.Want(rig.Refusal, rig.Flip(rig.Ann, party, pairs[0][0])).Message, "first chance")
		s.WantText(s.Take(rig.Cy, party, pairs[:2]).Message, "**user3** has the move", "user3 **2**")
	})
}

func TestAPartyEndsWithARankingAndOffersOneMore(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		end := s.FinishedParty(rig.Ann)
		s.WantText(end, "**1.** user1 · 4 pairs", "**2.** user2 · 2 pairs")
		s.WantOnward(end, "party")
		s.WantText(s.Want(rig.ToAll, rig.Press(rig.Bob, s.Labelled(end, "Play again"))).Message, "0 of 6 pairs")
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Ann, s.Labelled(end, "Play again"))).Message, "has begun")
		time.Sleep(together.KeptFor)
		s.WantText(s.Want(rig.Refusal, rig.Press(rig.Ann, s.Labelled(end, "Play again"))).Message, "expired")
	})
}
