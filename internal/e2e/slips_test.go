package e2e

import (
	"slices"
	"strings"
	"testing"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

func publicWith(w *bottest.World, channel fake.Channel, text string) int {
	return len(slices.DeleteFunc(w.Discord.Messages(channel), func(m *fake.Message) bool { return m.Ephemeral() || !strings.Contains(m.Text(), text) }))
}

func TestPressesAtOnceOnSeveralProcessesHaveTheEffectOfOne(t *testing.T) {
	w := newWorld(t, fake.Options{})
	url := redistest.Start(t).URL()
	for range 2 {
		w.Run(func(c *bot.Config) { c.Redis.URL = url })
	}
	admin := w.Admin("admin")
	fourTimes := func(m *fake.Message, label string) (presses []*fake.Interaction) {
		for range 4 {
			presses = append(presses, admin.PressButton(m, label))
		}
		if err := w.Discord.Deliver(presses...); err != nil {
			t.Fatal(err)
		}
		for _, interaction := range presses {
			w.Await(interaction)
		}
		return presses
	}
	fourTimes(admin.Guess(w.Answer("en5")), "Share")
	fourTimes(admin.Do("memory leaderboard", "by", "best"), "Play")
	if shares, boards := publicWith(w, w.Channel, "1/6"), publicWith(w, w.Channel, "pairs"); shares != 1 || boards != 1 {
		t.Errorf("there are %d shares and %d boards", shares, boards)
	}
	for _, interaction := range fourTimes(admin.DoWith("wordle-admin import", fake.File("file", "words.txt", []byte("comet\norbit\n"))), "Add") {
		// One admin's files wait in a short queue.
		if told := interaction.Answer().Message; !strings.Contains(told.Text(), "still working") {
			bottest.Want(t, told, "Added (2)")
		}
	}
}

func TestAnAnswerReachesItsBoardWhereverItIsGiven(t *testing.T) {
	w := newWorld(t, fake.Options{UserInstall: true})
	w.Run(nil)
	ann := w.Player("ann").InDM()
	bottest.Want(t, ann.Restart(ann.Flip(ann.Do("memory play"), 0)), "Turn up two cards")

	botless := w.Discord.AddGuild(fake.Guild{Name: "No bot", BotAbsent: true})
	unseen := w.Discord.AddChannel(w.Guild, "staff")
	w.Discord.SetBotPermissions(unseen, 0)
	for _, channel := range []fake.Channel{w.Discord.AddGroupDM("friends"), w.Discord.AddChannel(botless, "general"), unseen} {
		ann := w.Player("ann").In(channel)
		old := ann.Flip(ann.Do("memory play"), 0)
		fresh, err := ann.PressButton(ann.Click(old, "Restart"), "Start over").WaitFollowup(w.Context())
		if err != nil || fresh.Ephemeral() {
			t.Fatalf("the new board is %v: %v", fresh, err)
		}
		bottest.Want(t, ann.Flip(fresh, 1), "is up")
		bottest.Want(t, ann.Flip(old, 1), "replaced")
	}
}

func TestTheRecapCanGoToAThreadUntilItIsLocked(t *testing.T) {
	w := playing(t)
	admin, thread := w.Admin("admin"), w.Discord.AddThread(w.Channel, "results")
	admin.Guess(w.Answer("en5"))
	w.Discord.SetBotPermissions(thread, fake.DefaultThreadPermissions&^fake.SendMessagesInThreads)
	bottest.Want(t, sendRecapsTo(admin, thread), "Send Messages in Threads", "**off**")
	w.Discord.SetBotPermissions(thread, fake.DefaultThreadPermissions)
	sendRecapsTo(admin, thread)
	w.Discord.SetTime(june(11, 9))
	bottest.Want(t, awaitRecap(t, w, thread, 161), "admin")

	w.Discord.LockThread(thread)
	w.Discord.SetTime(june(12, 9))
	awaitSetup(t, admin, "**paused**")
}
