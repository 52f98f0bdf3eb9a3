package e2e

import (
	"testing"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestEachOpeningOfATextBoxHasItsOwnID(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	board, library := admin.Do("wordle play"), admin.Do("wordle-admin add", "words", "planet")
	for label, screen := range map[string]*fake.Message{"Guess": board, "Add words": library} {
		first, second := w.Await(admin.PressButton(screen, label)).Modal, w.Await(admin.PressButton(screen, label)).Modal
		if first.CustomID == second.CustomID {
			t.Errorf("%s opens %q twice, so a phone may show the earlier text", label, first.CustomID)
		}
		if first.Components[0].Type != fake.Label {
			t.Errorf("%s opens a box of the old form: %+v", label, first.Components)
		}
	}
	wantList(t, bottest.Rows(admin.Fill(board, "Guess", misses(5)[0])), misses(5)[0])
}

func TestAChallengeWithNoWordAsksForOne(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	submit := func(word string) *fake.Interaction {
		box := w.Await(ann.Command("wordle challenge")).Modal
		if box == nil {
			t.Fatal("no text box opened")
		}
		return ann.Submit(box, map[string]string{box.Inputs()[0].CustomID: word})
	}
	bottest.WantPrivate(t, w.Reply(submit("fig")), "3 letters")

	set := submit(" Kiwi ")
	bottest.WantPrivate(t, w.Reply(set), "KIWI")
	post, err := set.WaitFollowup(w.Context())
	if err != nil || post.Ephemeral() {
		t.Fatalf("no public post: %v", err)
	}
	wantNo(t, post, "KIWI", "kiwi")
	bottest.Want(t, bob.Fill(bob.Click(post, "Play"), "Guess", "kiwi"), "You found")
}

func TestRepliesThatDiscordWillHideSaySo(t *testing.T) {
	w := newWorld(t, fake.Options{UserInstall: true})
	w.Run(nil)
	botless := w.Discord.AddGuild(fake.Guild{Name: "No bot", BotAbsent: true})
	channel, answer := w.Discord.AddChannel(botless, "general"), w.Answer("en5")
	const hidden = "Others cannot see"
	for _, lacking := range []fake.Permissions{fake.UseExternalApps, fake.SendMessages} {
		ann, bob := w.Player("ann").In(channel), w.Player("bob").In(channel)
		w.Discord.SetMember(botless, ann.User, fake.Member{Deny: lacking})
		bottest.WantPrivate(t, ann.DoWith("memory duel", fake.UserArg("opponent", bob.User)), hidden, "client_id="+w.Discord.ApplicationID())
		bottest.WantPrivate(t, ann.Do("wordle challenge", "word", "kiwi"), hidden)
		bottest.WantPrivate(t, ann.Do("wordle challenge"), hidden)
		bottest.WantPrivate(t, ann.Click(ann.Guess(answer), "Share"), hidden, "🟩🟩🟩🟩🟩")

		// Neither another member there, nor the same one where the bot is installed, is held back.
		w.Discord.SetMember(w.Guild, ann.User, fake.Member{Deny: fake.UseExternalApps})
		for _, invitation := range []*fake.Message{
			bob.DoWith("memory duel", fake.UserArg("opponent", ann.User)),
			ann.In(w.Channel).DoWith("memory duel", fake.UserArg("opponent", bob.User)),
		} {
			if bottest.Button(t, invitation, "Accept"); invitation.Ephemeral() {
				t.Error("an invitation is private")
			}
		}
	}
}

func TestAServerWithTheCommandsButNotTheBotGetsTheInviteLink(t *testing.T) {
	w := playing(t)
	guild := w.Discord.AddGuild(fake.Guild{Name: "Commands only", CommandsOnly: true})
	channel := w.Discord.AddChannel(guild, "general")
	admin := w.Player("admin").In(channel)
	w.Discord.SetMember(guild, admin.User, fake.Member{Grant: fake.ManageGuild})
	told := admin.DoWith("wordle-admin setup", fake.ChannelArg("channel", channel))
	bottest.WantPrivate(t, told, "not a member", "client_id="+w.Discord.ApplicationID()+"&scope=bot", "**off**")
	wantNo(t, told, "View Channel")
}

func TestCommandsAreNamedByMentionWhoeverRegisteredThem(t *testing.T) {
	w := newWorld(t, fake.Options{})
	for _, register := range []bool{true, false} {
		running := w.Run(func(config *bot.Config) { config.RegisterCommands = register })
		ann, games, wordle := w.Player("ann"), w.Discord.Commands()[0], w.Discord.Commands()[1]
		bottest.Want(t, ann.Do("wordle archive", "date", "today"), "</wordle play:"+wordle.ID+">")
		bottest.Want(t, w.Reply(ann.Forge(ann.Do("games"), "/nothing")), "</games:"+games.ID+">")
		running.Stop()
	}
}
