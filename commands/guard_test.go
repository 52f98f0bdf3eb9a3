package commands_test

import (
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

// Each case is a screen, a button on it, and the button of the next screen that was seen to come under the finger.
func TestTheSecondHalfOfADoubleClickDoesNothingOnAGuardedButton(t *testing.T) {
	afterAWin := func(path string, options ...string) opening {
		return func(s *rig.Server) discord.Message {
			s.Win(rig.Admin)
			s.ClearedDeal(rig.Admin)
			return s.Say(rig.Admin, path, options...)
		}
	}
	inAGame := func(s *rig.Server) discord.Message {
		s.MidGame(rig.Admin, "medium")
		menu := s.Click(rig.Admin, s.Say(rig.Admin, "games"), "Memory")
		menu.Rows = menu.Rows[len(menu.Rows)-1:] // Another label above has Play in it.
		return menu
	}
	for name, c := range map[string]struct {
		open           opening
		pressed, under string
	}{
		"home":             {afterAWin("games"), "Play 5 letters", "Share"},
		"help":             {afterAWin("wordle help"), "Play", "Share"},
		"a leaderboard":    {afterAWin("wordle leaderboard"), "Play", "Share"},
		"the deal's board": {afterAWin("memory leaderboard"), "Play", "Share"},
		"the panel":        {afterAWin("wordle-admin panel"), "Leaderboard", "Post"},
		"a game to resume": {inAGame, "Play", "Restart"},
		"words to add":     {openings["an import"], "Add", "Setup"},
		"words to replace": {openings["an import"], "Replace all", "Clear"},
		"a deck":           {openings["a new deck"], "Save deck", "Setup"},
		"a paused recap":   {openings["a paused recap"], "Resume recap", "Time zone"},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(t *testing.T, s *rig.Server) {
				under := s.Labelled(s.Click(rig.Admin, c.open(s), c.pressed), c.under)
				time.Sleep(400 * time.Millisecond)
				if hasty := s.Do(rig.Press(rig.Admin, under)); hasty.Type != discord.Acknowledge || hasty.FollowUp != nil {
					t.Errorf("the second half gets %+v", hasty)
				}
				time.Sleep(100 * time.Millisecond)
				if meant := s.Do(rig.Press(rig.Admin, under)); meant.Type == discord.Acknowledge && meant.FollowUp == nil {
					t.Error("a press that was meant does nothing")
				}
			})
		})
	}
}

func TestNoMenuThatStandsForButtonsOpensABox(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		for _, label := range []string{"Wordle", "Memory", "Together", "Setup"} {
			for _, st := range stepsOn(screen{Message: s.Click(rig.Admin, s.Say(rig.Admin, "games"), label)}) {
				// A box cannot follow the redraw that clears the pick.
				if st.control.CustomID == control.Folded &&
					s.Do(rig.Use(rig.Admin, st.on.Message, st.control, st.picked...)).Type == discord.OpenModal {
					t.Errorf("%s does", st.picked)
				}
			}
		}
	})
}
