package e2e

import (
	"errors"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestWordlePlaysOutsideServersWhereServerCommandsSaySo(t *testing.T) {
	w := newWorld(t, fake.Options{UserInstall: true})
	w.Run(nil)
	botless := w.Discord.AddGuild(fake.Guild{Name: "No bot", BotAbsent: true})
	answer := w.Answer("en5")
	for place, enter := range map[string]func(*bottest.Player) *bottest.Player{
		"the bot's DM":             func(p *bottest.Player) *bottest.Player { return p.InDM() },
		"a group DM":               func(p *bottest.Player) *bottest.Player { return p.In(w.Discord.AddGroupDM("friends")) },
		"a server without the bot": func(p *bottest.Player) *bottest.Player { return p.In(w.Discord.AddChannel(botless, "general")) },
	} {
		t.Log(place)
		ann := enter(w.Player("ann"))
		w.Discord.SetMember(botless, ann.User, fake.Member{Grant: fake.ManageGuild})
		end := ann.Fill(ann.Do("wordle play"), "Guess", answer)
		bottest.WantPrivate(t, end, "Streak: **1**")
		bottest.Want(t, ann.Click(end, "Share"), "1/6")
		bottest.Want(t, ann.Do("wordle stats"), "Played **1**")
		bottest.Want(t, ann.Do("wordle practice"), "practice")

		for _, refusal := range []*fake.Message{
			ann.Do("wordle leaderboard"), ann.Do("memory leaderboard"), guessIn(ann, "server", "react"),
			ann.Do("wordle play", "puzzle", "server"), ann.Do("wordle stats", "puzzle", "server"),
		} {
			bottest.WantPrivate(t, refusal, "in a server")
		}
		if err := ann.Command("wordle-admin library").Err(); !errors.Is(err, fake.ErrNotAllowed) {
			t.Errorf("the admin's commands are offered: %v", err)
		}
	}
}

func TestAChallengeNeedsCompanyButNoServer(t *testing.T) {
	w := newWorld(t, fake.Options{UserInstall: true})
	w.Run(nil)
	group := w.Discord.AddGroupDM("friends")
	ann, bob := w.Player("ann").In(group), w.Player("bob").In(group)
	bottest.WantPrivate(t, ann.InDM().Do("wordle challenge", "word", "kiwi"), "nobody else")

	post := challenge(t, w, ann, "kiwi")
	bob.Fill(bob.Click(post, "Play"), "Guess", "kiwi")
	ann.Click(post, "Refresh")
	w.AwaitText(post, "**1/6** bob")
}
