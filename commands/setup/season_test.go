package setup_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/commands/setup"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view"
	"tilebot/state/core"
)

func TestOnlyAMonthsFirstRecapNamesThePodium(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		recapOn := func(day int) discord.Message {
			rig.SleepUntil(day, 10)
			report := s.Recap()
			return setup.DrawRecap(view.View{Language: language.English()}, *report)
		}
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		s.WinDaily(28, 29)
		s.Win(rig.Bob)
		s.WantNoText(recapOn(30), "winners")
		// The bot is down on the first.
		s.WinDaily(31, 31)
		s.WantText(recapOn(32), "1 player, with an average of 1.0", "The winners of June 2026", "**1.** user1 · 12 points", "**2.** user2 · 6 points")
		s.WantNoText(recapOn(33), "winners")
	})
}

func TestARoleThatCannotServeIsRefusedWithWhatToMend(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		refused := func(reply discord.Message, cause string) {
			t.Helper()
			s.WantText(reply, cause, "Recap ping: **off**", "Champion's role: **off**")
		}
		refused(s.SetRole("ping", discord.Role{ID: rig.Guild, Mentionable: true}), "won't ping everyone")
		refused(s.SetRole("ping", discord.Role{ID: 7}), "Allow anyone to @mention")
		refused(s.SetRole("champion", discord.Role{ID: rig.Guild}), "can't be handed out")
		refused(s.SetRole("champion", discord.Role{ID: 7, Managed: true}), "can't be handed out")
		refused(s.SetRole("champion", discord.Role{ID: 7, Permissions: discordgo.PermissionKickMembers}), "moderation powers")
		lesser := rig.RoleOption("champion", discord.Role{ID: 7})
		lesser.Member.Permissions = discord.ManageServer
		refused(s.Do(lesser).Message, "You need **Manage Roles**")
		for cause, reach := range map[string]discord.Reach{
			"your own highest role":   {BotManagesRoles: true, BelowBot: true},
			"I need **Manage Roles**": {BelowBot: true, BelowMember: true},
			"Drag my role above it":   {BotManagesRoles: true, BelowMember: true},
		} {
			s.RoleReach = reach
			refused(s.SetRole("champion", discord.Role{ID: 7}), cause)
		}
	})
}

// changeRoles makes the changes that are due, as Discord answers them, and returns them.
func changeRoles(s *rig.Server, barred bool) (changes string) {
	result := map[bool]core.Result{false: core.Done, true: core.Barred}[barred]
	for {
		change := rig.Claim(s, s.Store.RoleChanges(), time.Now())
		if change == nil {
			return changes
		}
		changes += fmt.Sprintf("%+v", change.RoleChange)
		rig.Settle(s, s.Store.RoleChanges(), change, result)
	}
}

func TestTheChampionsRoleFollowsTheLeaderboard(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Bob, "wordle settings", `timezone="UTC-11"`)
		s.SetRole("champion", discord.Role{ID: 7})
		rig.SleepUntil(30, 12)
		s.Say(rig.Ann, "wordle guess", `word="aahed"`)
		s.Win(rig.Ann)
		wantRoleChanges(s, "")
		s.Say(rig.Admin, "wordle-admin setup", "hour=6")
		rig.SleepUntil(31, 6)
		wantRoleChanges(s, "{Role:7 Player:1 Give:true}")

		// It is still June for bob.
		s.Win(rig.Bob)
		rig.SleepUntil(31, 13)
		wantRoleChanges(s, "{Role:7 Player:1 Give:false}{Role:7 Player:2 Give:true}")
		hide(s, rig.Bob)
		wantRoleChanges(s, "{Role:7 Player:2 Give:false}{Role:7 Player:1 Give:true}")

		s.Click(rig.Admin, open(s, "Results"), "Turn champion off")
		changeRoles(s, true)
		s.WantText(s.Say(rig.Admin, "wordle-admin setup"), "could not take back <@&7>")
	})
}

// juneIsPlayed has ann win June's five-letter puzzle ahead of bob, in a server with a recap and a champion's role.
func juneIsPlayed(s *rig.Server) {
	s.Locale = "en-US"
	s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
	s.SetRole("champion", discord.Role{ID: 7})
	s.WinDaily(28, 30)
	s.Win(rig.Bob)
	changeRoles(s, false)
}

func wantRoleChanges(s *rig.Server, want string) {
	s.T.Helper()
	if got := changeRoles(s, false); got != want {
		s.T.Fatalf("at %s the changes are %s, want %s", time.Now().UTC(), got, want)
	}
}

func TestAWinnerWhoIsPutBackGetsTheRoleBack(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		juneIsPlayed(s)
		rig.SleepUntil(33, 12)
		wantRoleChanges(s, "{Role:7 Player:1 Give:true}")
		hide(s, rig.Ann)
		wantRoleChanges(s, "{Role:7 Player:1 Give:false}{Role:7 Player:2 Give:true}")
		hide(s, rig.Ann)
		wantRoleChanges(s, "{Role:7 Player:2 Give:false}{Role:7 Player:1 Give:true}")
	})
}

func TestASeasonBelongsToThePuzzleThatItWasPlayedIn(t *testing.T) {
	for name, change := range map[string]func(*rig.Server){
		"a new language on the first": func(s *rig.Server) { rig.SleepUntil(31, 1); s.Speak("de") },
		"a new puzzle on the last day, which is played at once": func(s *rig.Server) {
			s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
			s.WinPuzzle(rig.Cy, wordle.English6)
		},
		"two changes on the first, to a puzzle that was played more": func(s *rig.Server) {
			for user := range discord.ID(5) {
				s.WinPuzzle(10+user, wordle.English6)
			}
			rig.SleepUntil(31, 1)
			s.Speak("de")
			s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				juneIsPlayed(s)
				change(s)
				rig.SleepUntil(31, 10)
				report := s.Recap()
				s.WantText(setup.DrawRecap(view.View{Language: language.English()}, *report), "The winners of June 2026 · 5 letters", "**1.** user1 · 18 points")
				wantRoleChanges(s, "{Role:7 Player:1 Give:true}")
				s.WantText(s.Say(rig.Cy, "wordle leaderboard", `period="last"`, "private=true"), "user1 · 18 points")
			})
		})
	}
}

func TestASeasonFollowsAPuzzleThatWasChosenAndThenPlayed(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.SetRole("champion", discord.Role{ID: 7})
		s.Win(rig.Ann)
		rig.SleepUntil(28, 12)
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
		s.WinPuzzle(rig.Bob, wordle.English6)
		rig.SleepUntil(29, 12)
		s.WinPuzzle(rig.Bob, wordle.English6)
		rig.SleepUntil(31, 10)
		wantRoleChanges(s, "{Role:7 Player:2 Give:true}")
	})
}

func TestASeasonDoesNotGoToAPuzzleThatWasTheDefaultForSomeHours(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.SetRole("champion", discord.Role{ID: 7})
		rig.SleepUntil(31, 10)
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
		for day := 50; day < 53; day++ {
			rig.SleepUntil(day, 12)
			s.Win(rig.Ann)
		}
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en5"`)
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
		s.WinPuzzle(rig.Bob, wordle.English6)
		rig.SleepUntil(62, 10)
		wantRoleChanges(s, "{Role:7 Player:2 Give:true}")
	})
}

func TestASeasonDoesNotGoToAPuzzleThatNobodyPlayedWhileItWasTheDefault(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.SetRole("champion", discord.Role{ID: 7})
		s.WinPuzzle(rig.Bob, wordle.English6)
		rig.SleepUntil(11, 12)
		s.WinPuzzle(rig.Bob, wordle.English6)
		rig.SleepUntil(20, 12)
		s.Win(rig.Ann)
		rig.SleepUntil(21, 12)
		s.Win(rig.Ann)
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
		rig.SleepUntil(31, 10)
		wantRoleChanges(s, "{Role:7 Player:1 Give:true}")
	})
}

func TestASeasonKeepsItsPuzzleThroughHidingAndLaterPlay(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Win(rig.Cy)
		for day := 10; day < 13; day++ {
			rig.SleepUntil(day, 13)
			s.Win(rig.Ann)
		}
		rig.SleepUntil(20, 12)
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en6"`)
		for day := 20; day < 22; day++ {
			rig.SleepUntil(day, 13)
			s.WinPuzzle(rig.Bob, wordle.English6)
		}
		for day := 31; day < 61; day += 2 {
			rig.SleepUntil(day, 12)
			s.WinPuzzle(rig.Cy, wordle.English5)
		}
		hide(s, rig.Ann)
		s.WantText(s.Say(rig.Bob, "wordle leaderboard", `period="last"`, "private=true"), "5 letters", "user3 · 6 points")
	})
}
