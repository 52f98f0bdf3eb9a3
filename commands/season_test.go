package commands_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

func roleOption(option string, role discord.Role) *discord.Interaction {
	in := command(admin, "wordle-admin setup", fmt.Sprintf(`%s="%d"`, option, role.ID))
	in.Data.Resolved.Roles = map[discord.ID]discord.Role{role.ID: role}
	return in
}

func (s *server) setRole(option string, role discord.Role) discord.Message {
	return s.do(roleOption(option, role)).Message
}

func TestLastMonthsLeaderboardsStayForAMonth(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		const last = `period="last"`
		s.winDaily(29, 30)
		s.say(bob, "wordle guess", `word="aahed"`)
		s.win(bob)
		s.finishedRace(ann)
		s.finishedParty(ann)
		s.winDaily(31, 31)
		s.wantText(s.say(cy, "wordle leaderboard", `by="points"`), "**1.** user1 · 6 points")

		// The last minutes of July for cy, when ann has played in August.
		s.winDaily(55, 55)
		s.say(ann, "wordle settings", `timezone="UTC+14"`)
		sleepUntil(61, 23)
		s.win(ann)
		s.say(bob, "wordle help")
		page := s.say(cy, "wordle leaderboard", last, "private=true")
		s.wantText(page, "June 2026", "**1.** user1 · 12 points", "**2.** user2 · 5 points")
		s.wantText(s.click(cy, page, "Post"), "June 2026", "user1 · 12 points")
		s.wantText(s.say(cy, "wordle leaderboard", `by="wins"`, last), "user1 · 2 wins")
		s.wantText(s.say(cy, "wordle leaderboard", `by="races"`, last), "user1 · 1 win")
		s.wantText(s.say(cy, "memory leaderboard", last), "user1 · 4 pairs")
		s.wantText(s.want(refusal, command(cy, "wordle leaderboard", `by="streak"`, last)).Message, "doesn't go by month")

		sleepUntil(62, 1)
		s.wantText(s.say(cy, "wordle leaderboard", last), "July 2026", "user1 · 12 points")
		s.wantText(s.click(cy, page, "Post"), "only this month's")
	})
}

func TestOnlyAMonthsFirstRecapNamesThePodium(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		recapOn := func(day int) discord.Message {
			sleepUntil(day, 10)
			report, err := s.store.ClaimRecap(t.Context(), guild, time.Now())
			s.must(err)
			return view.English().Recap(*report)
		}
		s.say(admin, "wordle-admin setup", `channel="5"`)
		s.winDaily(28, 29)
		s.win(bob)
		s.wantNoText(recapOn(30), "winners")
		// The bot is down on the first.
		s.winDaily(31, 31)
		s.wantText(recapOn(32), "1 player, with an average of 1.0", "The winners of June 2026", "**1.** user1 · 12 points", "**2.** user2 · 6 points")
		s.wantNoText(recapOn(33), "winners")
	})
}

func TestARoleThatCannotServeIsRefusedWithWhatToMend(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		refused := func(reply discord.Message, cause string) {
			t.Helper()
			s.wantText(reply, cause, "Recap ping: **off**", "Champion's role: **off**")
		}
		refused(s.setRole("ping", discord.Role{ID: guild, Mentionable: true}), "won't ping everyone")
		refused(s.setRole("ping", discord.Role{ID: 7}), "Allow anyone to @mention")
		refused(s.setRole("champion", discord.Role{ID: guild}), "can't be handed out")
		refused(s.setRole("champion", discord.Role{ID: 7, Managed: true}), "can't be handed out")
		refused(s.setRole("champion", discord.Role{ID: 7, Permissions: discordgo.PermissionKickMembers}), "moderation powers")
		lesser := roleOption("champion", discord.Role{ID: 7})
		lesser.Member.Permissions = discord.ManageServer
		refused(s.do(lesser).Message, "You need **Manage Roles**")
		for cause, reach := range map[string]discord.Reach{
			"your own highest role":   {BotManagesRoles: true, BelowBot: true},
			"I need **Manage Roles**": {BelowBot: true, BelowMember: true},
			"Drag my role above it":   {BotManagesRoles: true, BelowMember: true},
		} {
			s.reach = reach
			refused(s.setRole("champion", discord.Role{ID: 7}), cause)
		}
	})
}

// changeRoles makes the changes that are due, as Discord answers them, and returns them.
func (s *server) changeRoles(barred bool) (changes string) {
	for {
		due, err := s.store.DueCrowns(s.t.Context(), time.Now())
		if s.must(err); len(due) == 0 {
			return changes
		}
		change, err := s.store.ClaimRoleChange(s.t.Context(), guild, time.Now())
		if s.must(err); change != nil {
			changes += fmt.Sprintf("%+v", *change)
			s.must(s.store.FinishRoleChange(s.t.Context(), guild, *change, barred, time.Now()))
		}
	}
}

func TestTheChampionsRoleFollowsTheLeaderboard(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.say(bob, "wordle settings", `timezone="UTC-11"`)
		s.setRole("champion", discord.Role{ID: 7})
		sleepUntil(30, 12)
		s.say(ann, "wordle guess", `word="aahed"`)
		s.win(ann)
		s.wantRoleChanges("")
		s.say(admin, "wordle-admin setup", "hour=6")
		sleepUntil(31, 6)
		s.wantRoleChanges("{Role:7 Player:1 Give:true}")

		// It is still June for bob.
		s.win(bob)
		sleepUntil(31, 13)
		s.wantRoleChanges("{Role:7 Player:1 Give:false}{Role:7 Player:2 Give:true}")
		s.hide(bob)
		s.wantRoleChanges("{Role:7 Player:2 Give:false}{Role:7 Player:1 Give:true}")

		s.click(admin, s.say(admin, "wordle-admin setup"), "Turn champion off")
		s.changeRoles(true)
		s.wantText(s.say(admin, "wordle-admin setup"), "could not take back <@&7>")
	})
}

// juneIsPlayed has ann win June's five-letter puzzle ahead of bob, in a server with a recap and a champion's role.
func (s *server) juneIsPlayed() {
	s.locale = "en-US"
	s.say(admin, "wordle-admin setup", `channel="5"`)
	s.setRole("champion", discord.Role{ID: 7})
	s.winDaily(28, 30)
	s.win(bob)
	s.changeRoles(false)
}

func (s *server) wantRoleChanges(want string) {
	s.t.Helper()
	if got := s.changeRoles(false); got != want {
		s.t.Fatalf("at %s the changes are %s, want %s", time.Now().UTC(), got, want)
	}
}

func TestAWinnerWhoIsPutBackGetsTheRoleBack(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.juneIsPlayed()
		sleepUntil(33, 12)
		s.wantRoleChanges("{Role:7 Player:1 Give:true}")
		s.hide(ann)
		s.wantRoleChanges("{Role:7 Player:1 Give:false}{Role:7 Player:2 Give:true}")
		s.hide(ann)
		s.wantRoleChanges("{Role:7 Player:2 Give:false}{Role:7 Player:1 Give:true}")
	})
}

func TestASeasonBelongsToThePuzzleThatItWasPlayedIn(t *testing.T) {
	for name, change := range map[string]func(*server){
		"a new language on the first": func(s *server) { sleepUntil(31, 1); s.speak("de") },
		"a new puzzle on the last day, which is played at once": func(s *server) {
			s.say(admin, "wordle-admin setup", `puzzle="en6"`)
			s.winPuzzle(cy, wordle.English6)
		},
		"two changes on the first, to a puzzle that was played more": func(s *server) {
			for user := range discord.ID(5) {
				s.winPuzzle(10+user, wordle.English6)
			}
			sleepUntil(31, 1)
			s.speak("de")
			s.say(admin, "wordle-admin setup", `puzzle="en6"`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inServer(t, func(t *testing.T, s *server) {
				s.juneIsPlayed()
				change(s)
				sleepUntil(31, 10)
				report, err := s.store.ClaimRecap(t.Context(), guild, time.Now())
				s.must(err)
				s.wantText(view.English().Recap(*report), "The winners of June 2026 · 5 letters", "**1.** user1 · 18 points")
				s.wantRoleChanges("{Role:7 Player:1 Give:true}")
				s.wantText(s.say(cy, "wordle leaderboard", `period="last"`, "private=true"), "user1 · 18 points")
			})
		})
	}
}

func TestASeasonFollowsAPuzzleThatWasChosenAndThenPlayed(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.setRole("champion", discord.Role{ID: 7})
		s.win(ann)
		sleepUntil(28, 12)
		s.say(admin, "wordle-admin setup", `puzzle="en6"`)
		s.winPuzzle(bob, wordle.English6)
		sleepUntil(29, 12)
		s.winPuzzle(bob, wordle.English6)
		sleepUntil(31, 10)
		s.wantRoleChanges("{Role:7 Player:2 Give:true}")
	})
}

func TestASeasonDoesNotGoToAPuzzleThatWasTheDefaultForSomeHours(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.setRole("champion", discord.Role{ID: 7})
		sleepUntil(31, 10)
		s.say(admin, "wordle-admin setup", `puzzle="en6"`)
		for day := 50; day < 53; day++ {
			sleepUntil(day, 12)
			s.win(ann)
		}
		s.say(admin, "wordle-admin setup", `puzzle="en5"`)
		s.say(admin, "wordle-admin setup", `puzzle="en6"`)
		s.winPuzzle(bob, wordle.English6)
		sleepUntil(62, 10)
		s.wantRoleChanges("{Role:7 Player:2 Give:true}")
	})
}

func TestASeasonDoesNotGoToAPuzzleThatNobodyPlayedWhileItWasTheDefault(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.setRole("champion", discord.Role{ID: 7})
		s.winPuzzle(bob, wordle.English6)
		sleepUntil(11, 12)
		s.winPuzzle(bob, wordle.English6)
		sleepUntil(20, 12)
		s.win(ann)
		sleepUntil(21, 12)
		s.win(ann)
		s.say(admin, "wordle-admin setup", `puzzle="en6"`)
		sleepUntil(31, 10)
		s.wantRoleChanges("{Role:7 Player:1 Give:true}")
	})
}

func TestASeasonKeepsItsPuzzleThroughHidingAndLaterPlay(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.win(cy)
		for day := 10; day < 13; day++ {
			sleepUntil(day, 13)
			s.win(ann)
		}
		sleepUntil(20, 12)
		s.say(admin, "wordle-admin setup", `puzzle="en6"`)
		for day := 20; day < 22; day++ {
			sleepUntil(day, 13)
			s.winPuzzle(bob, wordle.English6)
		}
		for day := 31; day < 61; day += 2 {
			sleepUntil(day, 12)
			s.winPuzzle(cy, wordle.English5)
		}
		s.hide(ann)
		s.wantText(s.say(bob, "wordle leaderboard", `period="last"`, "private=true"), "5 letters", "user3 · 6 points")
	})
}
