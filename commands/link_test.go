package commands_test

import (
	"fmt"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/rig"
)

func TestAStaleMenuOrAValueThatWasNeverOfferedChangesNothing(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle settings", "hard=true")
		before := stakes(s)
		for link, picks := range map[string][][]string{
			"/wordle settings|hard":        {{"maybe"}, {"true", "false"}, {}},
			"/wordle settings|tiles":       {{"neon"}, {}},
			"/wordle settings|language":    {{"xx"}},
			"/wordle settings|reminder":    {{"25:00"}},
			"/wordle menu|length":          {{"3"}, {"9"}, {"five"}},
			"/wordle practice|language=xx": {{}},
			"/memory menu|theme":           {{"~1"}, {"animals"}},
			"/memory play|theme=~1":        {{}},
			"/leaderboard|by":              {{"roll"}, {"challenge"}},
			"/wordle-admin setup|hour":     {{"24"}},
			// These come without their details.
			"/wordle-admin setup|channel": {{"5"}, {"x"}},
			"/wordle-admin setup|ping":    {{"5"}},
			"/memory duel|opponent":       {{"5"}},
		} {
			for _, picked := range picks {
				in := rig.Press(rig.Admin, link)
				in.Data.Values = picked
				s.WantText(s.Want(rig.Refusal, in).Message, "not available any more")
			}
		}
		for _, link := range []string{"/", "/wordle nothing", "/games|colour=red", "/wordle settings|"} {
			s.WantText(s.Want(rig.Refusal, rig.Press(rig.Admin, link)).Message, "I don't know that")
		}
		for _, picked := range [][]string{{}, {"*"}, {"1:zz"}, {"1:ro", "1:rx"}} {
			in := rig.Press(rig.Admin, "*")
			in.Data.Values = picked
			s.WantText(s.Want(rig.Refusal, in).Message, "I don't know that")
		}
		if stakes(s) != before {
			t.Errorf("%s has become\n%s", before, stakes(s))
		}
	})
}

func TestALinkHasItsCommandsChecksOfAccess(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		for _, link := range []string{"/wordle-admin setup|hour=3", "/wordle-admin setup|timezone", "/wordle-admin panel"} {
			s.WantText(s.Want(rig.Refusal, rig.Press(rig.Ann, link)).Message, "Manage Server")
		}
		alone := rig.Press(rig.Ann, "/wordle race")
		alone.GuildID, alone.Context = 0, discord.InBotDM
		s.WantText(s.Want(rig.Refusal, alone).Message, "nobody else here")
	})
}

func TestRightClickingAMemberOffersStatsAndADuel(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		onBob := func(name string) *discord.Interaction {
			in := rig.Command(rig.Ann, name)
			in.Data.Target, in.Data.Resolved.Users = rig.Bob, map[discord.ID]discord.User{rig.Bob: {Username: "user2"}}
			return in
		}
		s.Win(rig.Bob)
		s.WinPuzzle(rig.Bob, "en6")
		stats := s.Want(rig.ToPlayer, onBob("Stats")).Message
		s.WantText(stats, "**user2**\nPlayed **1**", "5 letters", "Memory stats")
		s.WantText(s.Pick(rig.Ann, stats, "6 letters"), "**user2**\nPlayed **1**", "6 letters")
		s.WantText(s.Want(rig.ToAll, onBob("Duel")).Message, fmt.Sprintf("**user1** challenges <@%d>", rig.Bob))
		s.WantText(s.Want(rig.Refusal, onBob("Ban")).Message, "I don't know that")
	})
}
