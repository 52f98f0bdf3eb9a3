package e2e

import (
	"fmt"
	"strings"
	"testing"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestARightToLeftNameIsIsolatedInEveryMessage(t *testing.T) {
	w := playing(t)
	sara, bob := w.Player("sara"), w.Admin("bob")
	w.Discord.SetMember(w.Guild, sara.User, fake.Member{Nick: "שרה"})
	won := sara.Guess(w.Answer("en5"))
	for _, message := range []*fake.Message{
		sara.Click(won, "Share"), bob.Do("wordle leaderboard"), sara.Do("wordle stats"), challenge(t, w, sara, "kiwi"),
		sara.Do("memory play"), sara.Do("memory stats"), sara.DoWith("memory duel", fake.UserArg("opponent", bob.User)),
		bob.DoWith("wordle-admin hide", fake.UserArg("member", sara.User)),
	} {
		bottest.Want(t, message, "\u2068שרה\u2069")
		if text := message.Text(); strings.Count(text, "שרה") != strings.Count(text, "\u2068שרה\u2069") {
			t.Errorf("the name is bare in %+q", text)
		}
	}
}

func TestANameThatDrawsNothingGivesWayToTheNext(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	w.Discord.SetMember(w.Guild, ann.User, fake.Member{Nick: "\u3164"})
	ann.Guess(w.Answer("en5"))
	wantList(t, leaders(ann, "streak"), "1 ann 1")
}

var zoneCommands = []string{"wordle settings", "wordle-admin setup"}

func TestASuggestionsLabelWorksAsItsValueDoes(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	for _, command := range zoneCommands {
		for _, typed := range []string{"berlin", "UTC-3", "UTC+5:30", "America/Buenos_Aires", "def"} {
			choice := w.Await(admin.Autocomplete(command, "timezone", typed)).Choices[0]
			byLabel := admin.Do(command, "timezone", choice.Name)
			bottest.WantPrivate(t, byLabel, "Saved.", admin.Do(command, "timezone", choice.Text()).Text())
			if again := w.Await(admin.Autocomplete(command, "timezone", choice.Name)).Choices; len(again) == 0 || again[0].Name != choice.Name {
				t.Errorf("%q suggests %v", choice.Name, again)
			}
		}
		bottest.WantPrivate(t, admin.Do(command, "timezone", "GMT+05:30"), "Asia/Kolkata", "Asia/Colombo", "Nothing was changed")
	}
}

func TestDefaultUndoesAZone(t *testing.T) {
	w := newWorld(t, fake.Options{})
	w.Run(func(config *bot.Config) { config.Timezone = "America/Chicago" })
	admin, ann := w.Admin("admin"), w.Player("ann")
	for _, command := range zoneCommands {
		if choices := w.Await(admin.Autocomplete(command, "timezone", "")).Choices; choices[0].Text() != "default" {
			t.Errorf("%s suggests %v", command, choices)
		}
	}
	admin.Do("wordle-admin setup", "timezone", "Tokyo")
	ann.Do("wordle play")
	moveTo(ann, "Berlin")
	bottest.WantPrivate(t, ann.Do("wordle settings", "timezone", " Default "), "Saved.", "**Asia/Tokyo** (by default)")
	bottest.WantPrivate(t, admin.Do("wordle-admin setup", "timezone", "default"), "Saved.", "**America/Chicago**")
	bottest.Want(t, ann.Do("wordle settings"), "**America/Chicago** (by default)")
}

func TestTheRecapFollowsAServerBackToTheDefaultZone(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	nextAt := func(hour int) string { return fmt.Sprintf("<t:%d:f>", june(11, hour).Unix()) }
	bottest.Want(t, sendRecapsTo(admin, w.Channel, fake.String("timezone", "Berlin"), fake.Int("hour", 9)), nextAt(7))
	bottest.Want(t, admin.Do("wordle-admin setup", "timezone", "default"), nextAt(9))

	admin.Do("wordle-admin setup", "timezone", "Berlin")
	news := w.Discord.AddChannel(w.Guild, "news")
	sendRecapsTo(admin, news, fake.String("timezone", "default"))
	bottest.Want(t, w.Discord.Messages(news)[0], "09:00 (UTC)")
}
