package home_test

import (
	"testing"

	"tilebot/internal/game/player"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestHardModeSaysWhenItStillBinds(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle settings", "hard=true")
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
		s.WantText(s.Say(rig.Ann, "wordle settings", "hard=false"), "from your next game")
		s.Win(rig.Ann)
		s.WantNoText(s.Say(rig.Ann, "wordle settings"), "from your next game")
	})
}

func TestSettingsAreKeptUntilTheirDeletionIsConfirmed(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Want(rig.ToPlayer, rig.Command(rig.Ann, "wordle settings", "hard=true", `timezone="Tokyo"`))
		s.Want(rig.Refusal, rig.Command(rig.Ann, "wordle settings", "hard=false", `timezone="Olympus Mons"`))
		panel := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "wordle settings", `tiles="text"`)).Message
		question := s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Button(s.Click(rig.Ann, panel, "My data"), control.AskErase))).Message
		if got := s.Player(rig.Ann).Settings; !got.Hard || got.Tiles != player.Text || got.Zone != "Asia/Tokyo" {
			t.Errorf("the settings are %+v", got)
		}
		s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Button(question, control.Erase)))
		if got := s.Player(rig.Ann).Settings; got != (player.Settings{}) {
			t.Errorf("the deletion left %+v", got)
		}
	})
}
