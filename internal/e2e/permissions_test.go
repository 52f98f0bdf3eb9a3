package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/bot"
	"tilebot/commands"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// These are the ways in which Discord turns the bot away, or takes less than it was sent.

func TestAServerThatNeeds2FAPausesTheChampionsRole(t *testing.T) {
	w := playing(t)
	admin, role := w.Admin("admin"), w.Discord.AddRole(w.Guild, fake.Role{Name: "Champion"})
	w.Discord.SetOwner(w.Guild, admin.User)
	w.Discord.SetBotManagesRoles(w.Guild, true)
	w.Discord.SetNeeds2FA(w.Guild, true)
	admin.Guess(w.Answer("en5"))
	admin.DoWith("wordle-admin setup", fake.RoleArg("champion", role))
	w.Discord.SetTime(june(32, 12))
	bottest.Want(t, awaitSetup(t, admin, "Champion's role: **paused**"), "two-factor")
	if tries := w.Discord.Stats().Calls[fake.KindGiveRole]; tries != 1 {
		t.Errorf("the role was tried %d times", tries)
	}
}

func wantNoBarePost(t *testing.T, w *bottest.World, channel fake.Channel) {
	t.Helper()
	for _, post := range w.Discord.Messages(channel) {
		if len(post.Embeds) == 0 {
			t.Errorf("a post is only its buttons: %+v", post.Buttons())
		}
	}
}

func TestARecapThatWouldLoseItsEmbedPausesUntilThatIsMended(t *testing.T) {
	w := playing(t)
	admin, news := w.Admin("admin"), w.Discord.AddChannel(w.Guild, "news")
	admin.Guess(w.Answer("en5"))
	sendRecapsTo(admin, news)
	w.Discord.SetBotPermissions(news, fake.DefaultBotPermissions&^fake.EmbedLinks)
	w.Discord.SetTime(june(11, 9))
	paused := awaitSetup(t, admin, "**paused**")
	bottest.Want(t, admin.Click(paused, "Resume recap"), "**paused**", "I cannot post", "Embed Links")
	wantNoBarePost(t, w, news)

	w.Discord.SetBotPermissions(news, fake.DefaultBotPermissions)
	wantNo(t, admin.Click(paused, "Resume recap"), "**paused**")
}

func TestWithoutEmbedLinksPostsAreLeftToTheirButtons(t *testing.T) {
	w := playing(t)
	w.Discord.SetBotPermissions(w.Channel, fake.DefaultBotPermissions&^fake.EmbedLinks)
	ann, bob := w.Player("ann"), w.Player("bob")
	challenge, err := ann.Command("wordle challenge", fake.String("word", "zebra")).WaitFollowup(w.Context())
	if err != nil {
		t.Fatal(err)
	}
	bob.Fill(bob.Click(challenge, "Play"), "Guess", "zebra")
	race := ann.Click(bob.Click(ann.Do("wordle race"), "Join"), "Start")
	ann.Fill(ann.Click(race, "Play"), "Guess", bottest.Misses(5, 1)[0])

	// Once a later race elsewhere has been edited, this one would have been too.
	other := w.Discord.AddChannel(w.Guild, "other")
	later := ann.In(other).Click(bob.In(other).Click(ann.In(other).Do("wordle race"), "Join"), "Start")
	ann.In(other).Fill(ann.In(other).Click(later, "Play"), "Guess", bottest.Misses(5, 1)[0])
	if _, err := later.WaitUntil(w.Context(), func(m *fake.Message) bool { return strings.Contains(m.Text(), "1/6") }); err != nil {
		t.Fatal(err, later.Latest().Text())
	}
	for _, post := range []*fake.Message{race, challenge} {
		if slices.ContainsFunc(post.Versions(), func(m *fake.Message) bool { return len(m.Embeds) == 0 }) {
			t.Errorf("this post lost its embed:\n%s", post.Text())
		}
	}
	bottest.Want(t, ann.Click(race.Latest(), "Refresh"), "1/6")
}

func TestTheResultsPostGoesOnInAThreadThatIsArchivedButNotInOneThatIsLocked(t *testing.T) {
	w := playing(t)
	admin, thread, answer := w.Admin("admin"), w.Discord.AddThread(w.Channel, "results"), w.Answer("en5")
	awaitName := func(name string) {
		t.Helper()
		err := w.Discord.WaitUntil(w.Context(), func() bool {
			return slices.ContainsFunc(w.Discord.Messages(thread), func(m *fake.Message) bool { return strings.Contains(m.Text(), name) })
		})
		if err != nil {
			t.Fatalf("no post names %s: %v", name, err)
		}
	}
	admin.Guess(answer)
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", thread))
	awaitName("admin")

	w.Discord.ArchiveThread(thread)
	w.Player("annabel").Guess(answer)
	awaitName("annabel")
	if posts := len(w.Discord.Messages(thread)); posts != 1 {
		t.Errorf("there are %d posts, and a name can be taken out of only one", posts)
	}
	wantNo(t, admin.Do("wordle-admin setup"), "**paused**")

	w.Discord.LockThread(thread)
	w.Player("bob").Guess(answer)
	awaitSetup(t, admin, "Results post: **paused**")
}

func TestThePingRoleIsJudgedInTheRecapsChannel(t *testing.T) {
	w := playing(t)
	admin, role := w.Admin("admin"), w.Discord.AddRole(w.Guild, fake.Role{Name: "Players"})
	loud, quiet := w.Discord.AddChannel(w.Guild, "loud"), w.Discord.AddChannel(w.Guild, "quiet")
	w.Discord.SetOwner(w.Guild, admin.User)
	w.Discord.SetBotPermissions(loud, fake.DefaultBotPermissions|fake.MentionEveryone)
	ping, off := fake.RoleArg("ping", role), "Recap ping: **off**"

	bottest.Want(t, sendRecapsTo(admin.In(loud), quiet, ping), "I can't ping", off)
	bottest.Want(t, admin.In(loud).DoWith("wordle-admin setup", ping), "I can't ping", off)
	wantNo(t, sendRecapsTo(admin.In(quiet), loud, ping), "I can't ping", off)
	bottest.Want(t, sendRecapsTo(admin.In(loud), quiet), "I can't ping", off)

	sendRecapsTo(admin, loud)
	wantNo(t, admin.In(loud).DoWith("wordle-admin setup", ping), "I can't ping", off)
	role.Mentionable = true
	w.Discord.UpdateRole(w.Guild, role)
	wantNo(t, sendRecapsTo(admin, quiet), "I can't ping", off)
}

func TestAnEmojiThatDiscordDoesNotKnowYetCanBePlayed(t *testing.T) {
	w := newWorld(t, fake.Options{})
	const tooNew = "🫩🫆🪾🫜🪉🪏🫟🫨🩷🩵🩶🪿"
	theme, deck := commands.Theme{Name: "new"}, ""
	for i, picture := range []rune(tooNew) {
		theme.Cards = append(theme.Cards, commands.Card{Emoji: string(picture), Name: fmt.Sprint("picture ", i)})
		deck += fmt.Sprintf("%c,word %d\n", picture, i)
	}
	w.Run(func(config *bot.Config) { config.Memory.Themes = []commands.Theme{theme} })
	admin := w.Admin("admin")
	admin.Click(admin.DoWith("memory-admin import", fake.File("file", "Fresh.csv", []byte(deck))), "Save deck")
	for _, name := range []string{"Fresh", "new"} {
		player := w.Player("player of " + name)
		board := player.Do("memory play", "size", "small", "theme", name)
		for card := 0; card < len(bottest.Cards(board)); card += 2 {
			board = player.Flip(player.Flip(board, card), card+1)
			if !strings.ContainsAny(bottest.Cards(board)[card].Label, tooNew) && name == "new" {
				t.Errorf("card %d shows no picture: %+v", card, bottest.Cards(board)[card])
			}
			w.Discord.Advance(time.Minute)
		}
	}
}
