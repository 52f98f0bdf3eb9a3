package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

func TestStreaksOutlastAnOutage(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, admin, ann := w.Run(nil), w.Admin("admin"), w.Player("ann")
	sendRecapsTo(admin, w.Channel)
	ann.Guess(w.Answer("en5"))
	running.Stop()

	w.Discord.SetTime(june(13, 12))
	w.Run(nil)
	wantList(t, leaders(admin, "streak"), "1 ann 1")
	bottest.Want(t, ann.Do("wordle play"), "streak of 1 day is safe")
	bottest.Want(t, ann.Guess(w.Answer("en5")), "Streak: **2**")
	w.Discord.SetTime(june(14, 9))
	bottest.Want(t, awaitRecap(t, w, w.Channel, 164), "This server's streak: **2 days**")

	// A day on which nobody comes is no outage.
	w.Discord.SetTime(june(15, 12))
	wantList(t, leaders(admin, "streak"))
	bottest.Want(t, ann.Guess(w.Answer("en5")), "Streak: **1**")
}

func TestAReminderComesByDMUntilItIsStopped(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, ann := w.Run(nil), w.Player("ann")
	inbox := w.Discord.BotDM(ann.User)
	w.Discord.SetInboxClosed(ann.User, true)
	bottest.WantPrivate(t, ann.Do("wordle settings", "reminder", "20:00", "timezone", "Asia/Tokyo"), "can't send you a DM", "reminder is not on", "Tokyo")
	w.Discord.SetInboxClosed(ann.User, false)
	bottest.WantPrivate(t, ann.Do("wordle settings", "reminder", "20:00"), "a DM at **20:00**")
	bottest.Want(t, awaitPost(t, w, inbox, 1), "reminder is on")
	ann.Guess(w.Answer("en5"))

	w.Discord.SetTime(june(11, 11))
	reminder := awaitPost(t, w, inbox, 2)
	bottest.Want(t, reminder, "streak of **1 day** is at stake")
	running.Stop()
	running = w.Run(nil)
	bottest.WantPrivate(t, ann.In(inbox).Click(reminder, "Play"), "#162")
	bottest.WantPrivate(t, ann.In(inbox).Click(reminder, "Stop reminders"), "are off")
	wantNo(t, ann.Do("wordle settings"), "a DM at")

	ann.Do("wordle settings", "reminder", "21:00")
	awaitPost(t, w, inbox, 3)
	w.Discord.SetInboxClosed(ann.User, true)
	w.Discord.SetTime(june(12, 12))
	running.AwaitOutput("a reminder is out of reach")
	bottest.Want(t, ann.Do("wordle settings"), "would not let me send you a DM")
	awaitPost(t, w, inbox, 3)
}

func awaitHolders(t *testing.T, w *bottest.World, role fake.Role, members []*bottest.Player, want ...string) {
	t.Helper()
	bottest.Eventually(t, func() error {
		var holders []string
		for _, member := range members {
			if slices.ContainsFunc(w.Discord.RolesOf(w.Guild, member.User), func(held fake.Role) bool { return held.ID == role.ID }) {
				holders = append(holders, member.User.Username)
			}
		}
		if !slices.Equal(holders, want) {
			return fmt.Errorf("%q have the role, want %q", holders, want)
		}
		return nil
	})
}

func TestEachMonthsWinnerGetsTheRole(t *testing.T) {
	slow.Test(t)
	w := playing(t)
	admin, members := w.Admin("admin"), []*bottest.Player{w.Player("ann"), w.Player("bob"), w.Player("cy")}
	w.Discord.SetOwner(w.Guild, admin.User)
	fans, crown := w.Discord.AddRole(w.Guild, fake.Role{Name: "Fans", Mentionable: true}), w.Discord.AddRole(w.Guild, fake.Role{Name: "Champion"})
	pick := func() *fake.Message {
		return w.Reply(admin.Command("wordle-admin setup", fake.RoleArg("champion", crown)))
	}
	bottest.Want(t, pick(), "I need **Manage Roles**")
	w.Discord.SetBotManagesRoles(w.Guild, true)
	bottest.Want(t, pick(), "Saved.")
	sendRecapsTo(admin, w.Channel, fake.RoleArg("ping", fans))
	// season has the members finish a month's last day with those scores, and waits for the next morning.
	season := func(last int, scores ...int) {
		w.Discord.SetTime(june(last, 12))
		for i, score := range scores {
			finish(members[i], "en5", w.Answer("en5"), score)
		}
		w.Discord.SetTime(june(last+1, 9).Add(time.Second))
	}

	season(30, 2, 3, lost)
	recap := awaitRecap(t, w, w.Channel, 181)
	bottest.Want(t, recap, "3 players, with an average of 4.0", "**1.** ann · 5 points", "**2.** bob · 4 points")
	if pinged := recap.Pinged; !slices.Equal(pinged.Roles, []string{fans.ID}) || len(pinged.Users) > 0 || pinged.Everyone {
		t.Errorf("the recap pinged %+v", pinged)
	}
	awaitHolders(t, w, crown, members, "ann")
	season(61, 4, 1, 1)
	awaitHolders(t, w, crown, members, "bob", "cy")

	crown.Permissions = fake.ManageGuild
	w.Discord.UpdateRole(w.Guild, crown)
	w.Discord.RemoveMember(w.Guild, members[2].User)
	members = members[:2]
	season(92, 1, 2)
	awaitSetup(t, admin, "Champion's role: **paused**")
	awaitHolders(t, w, crown, members)

	crown.Permissions = 0
	w.Discord.UpdateRole(w.Guild, crown)
	panel := pick()
	awaitHolders(t, w, crown, members, "ann")
	admin.Click(admin.Click(panel, "Results"), "Turn champion off")
	awaitHolders(t, w, crown, members)
	wantWithinEditLimits(t, w)
}

func TestAZoneThatWouldEndAStreakIsPointedOutInTime(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	moveTo(ann, "Etc/GMT+12")
	finish(ann, "en5", w.Answer("en5"), 1)

	// It is late on the 11th for her, and already the 13th in Kiritimati.
	w.Discord.SetTime(june(11, 12))
	wordOfThe11th := w.Answer("en5")
	w.Discord.SetTime(june(12, 11))
	const warning = "change back"
	bottest.Want(t, ann.Do("wordle settings", "timezone", "Pacific/Kiritimati"), warning)
	bottest.Want(t, ann.Do("wordle play"), warning)

	wantNo(t, ann.Do("wordle settings", "timezone", "Etc/GMT+12"), warning)
	bottest.Want(t, ann.Guess(wordOfThe11th), "Streak: **2**")
}

func TestAServersMovesEndNoMembersStreak(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	win := func(streak int) {
		t.Helper()
		// Someone who has just arrived, with the date that she has, finds out her word.
		spare, zone := w.Player("spare"), "UTC"
		if strings.Contains(ann.Do("wordle settings").Text(), "Tokyo") {
			zone = "Asia/Tokyo"
		}
		moveTo(spare, zone)
		word, _ := giveUp(t, spare, spare.Do("wordle play"))
		bottest.Want(t, ann.Guess(word), fmt.Sprintf("Streak: **%d**", streak))
	}
	win(1)
	// Each move comes on an evening when she has yet to play, and Tokyo is a date ahead.
	for i, date := range []int{11, 13} {
		// A job that ran on across the jump would see this move, and take it for two days old.
		w.Settle()
		w.Discord.SetTime(june(date, 20))
		admin.Do("wordle-admin setup", "timezone", "Asia/Tokyo")
		if win(i + 2); i == 0 {
			admin.Do("wordle-admin setup", "timezone", "default")
			ann.Do("wordle help")
		}
	}
	bottest.Want(t, ann.Do("wordle settings"), "Tokyo")
	w.Discord.Advance(time.Hour)
	win(4)
}
