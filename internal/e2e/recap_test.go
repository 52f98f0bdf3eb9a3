package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

func sendRecapsTo(admin *bottest.Player, channel fake.Channel, more ...fake.Arg) *fake.Message {
	return admin.DoWith("wordle-admin setup", append(more, fake.ChannelArg("channel", channel))...)
}

// recaps returns the recaps in a channel, oldest first.
func recaps(w *bottest.World, channel fake.Channel) []*fake.Message {
	return slices.DeleteFunc(w.Discord.Messages(channel), func(m *fake.Message) bool {
		return m.Origin != nil || !strings.Contains(m.Text(), "5 letters · yesterday")
	})
}

// awaitRecap waits for the recap of the puzzle with that number.
func awaitRecap(t *testing.T, w *bottest.World, channel fake.Channel, number int) (recap *fake.Message) {
	t.Helper()
	err := w.Discord.WaitUntil(w.Context(), func() bool {
		posted := recaps(w, channel)
		if len(posted) > 0 {
			recap = posted[len(posted)-1]
		}
		return recap != nil && strings.Contains(recap.Text(), fmt.Sprintf("#%d", number))
	})
	if err != nil {
		t.Fatalf("no recap of #%d: %v", number, err)
	}
	return recap
}

// wantRecaps checks which puzzles a channel has had recaps of.
func wantRecaps(t *testing.T, w *bottest.World, channel fake.Channel, numbers ...int) {
	t.Helper()
	var got []int
	for _, recap := range recaps(w, channel) {
		var number int
		_, _ = fmt.Sscanf(recap.Text(), "Wordle #%d", &number)
		got = append(got, number)
	}
	if !slices.Equal(got, numbers) {
		t.Fatalf("the recaps are of %v, want %v", got, numbers)
	}
}

// awaitNextLook waits until the bot has dealt with what is due, posted or not,
// and set its next look for the given time.
func awaitNextLook(t *testing.T, admin *bottest.Player, next time.Time) {
	t.Helper()
	awaitSetup(t, admin, fmt.Sprintf("<t:%d:", next.Unix()))
}

func awaitSetup(t *testing.T, admin *bottest.Player, text string) (setup *fake.Message) {
	t.Helper()
	bottest.Eventually(t, func() error {
		if setup = admin.Do("wordle-admin setup"); !strings.Contains(setup.Text(), text) {
			return fmt.Errorf("no %q in:\n%s", text, setup.Text())
		}
		return nil
	})
	return setup
}

func TestSetupShowsAMissingPermissionAtOnce(t *testing.T) {
	w := playing(t)
	admin, news := w.Admin("admin"), w.Discord.AddChannel(w.Guild, "news")
	bottest.WantPrivate(t, admin.Do("wordle-admin setup"), "**5 letters**", "**UTC**", "**off**")
	for _, missing := range []fake.Permissions{fake.ViewChannel, fake.SendMessages, fake.EmbedLinks} {
		w.Discord.SetBotPermissions(news, fake.DefaultBotPermissions&^missing)
		bottest.Want(t, sendRecapsTo(admin, news, fake.String("puzzle", "en6")), "View Channel", "Send Messages", "Embed Links", "**off**", "**6 letters**")
	}

	w.Discord.SetBotPermissions(news, fake.DefaultBotPermissions)
	bottest.Want(t, sendRecapsTo(admin, news), "<#"+news.ID+">", "09:00", fmt.Sprintf("<t:%d:", june(11, 9).Unix()))
	posts := w.Discord.Messages(news)
	if len(posts) != 1 {
		t.Fatalf("setup made %d posts", len(posts))
	}
	bottest.WantPrivate(t, w.Player("ann").In(news).Click(posts[0], "Play"), "#161 · 6 letters")
}

func TestTheRecapSumsUpYesterdayAtTheServersHour(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	ann, bob, cy, di, quitter, hidden := w.Player("ann"), w.Player("bob"), w.Player("cy"), w.Player("di"), w.Player("quitter"), w.Player("hidden")
	admin.DoWith("wordle-admin hide", fake.UserArg("member", hidden.User))
	di.Guess(w.Answer("en5"))
	w.Discord.Advance(day)
	finish(bob, "en5", w.Answer("en5"), 3)
	w.Discord.Advance(day)
	answer := w.Answer("en5")
	sendRecapsTo(admin, w.Channel, fake.Int("hour", 7), fake.String("timezone", "Asia/Kolkata"))
	for player, score := range map[*bottest.Player]int{ann: 2, bob: 4, cy: 2, di: lost, hidden: 1} {
		finish(player, "en5", answer, score)
	}
	quitter.Guess(misses(5)[0])
	guessIn(ann, "en6", w.Answer("en6"))

	sevenInKolkata := june(13, 1).Add(30 * time.Minute)
	awaitNextLook(t, admin, sevenInKolkata)
	w.Discord.SetTime(sevenInKolkata)
	recap := awaitRecap(t, w, w.Channel, 163)
	bottest.Want(t, recap, "👑 **2/6** ann, cy\n**4/6** bob\n**X/6** di, quitter\n", "bob (2), ann (1), cy (1)", "**3 days**", "#163 · 6 letters", "👑 **1/6** ann")
	wantNo(t, recap, "hidden", "server's word #", strings.ToUpper(answer))
	bottest.WantPrivate(t, ann.Click(recap, "Play"), "#164 · 5 letters")
}

func TestTheRecapRestsAfterThreeDaysWithNoPlayers(t *testing.T) {
	slow.Test(t)
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	sendRecapsTo(admin, w.Channel)
	ann.Guess(w.Answer("en5"))
	for date := 11; date <= 15; date++ {
		w.Discord.SetTime(june(date, 9))
		awaitNextLook(t, admin, june(date+1, 9))
	}
	ann.Guess(w.Answer("en5"))
	w.Discord.SetTime(june(16, 9))
	bottest.Want(t, awaitRecap(t, w, w.Channel, 166), "ann", "**1 day**")
	wantRecaps(t, w, w.Channel, 161, 162, 163, 166)
}

func TestTheRecapPausesOnARefusingChannelAndCanBeTurnedOff(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	// The other server's recap shows when the bot has been through a morning.
	there, owner := anotherServer(w)
	sendRecapsTo(admin, w.Channel)
	sendRecapsTo(owner, there, fake.Int("hour", 10))
	morningOf := func(date int) {
		t.Helper()
		ann.Guess(w.Answer("en5"))
		ann.In(there).Do("wordle help")
		w.Discord.SetTime(june(date, 10))
		awaitRecap(t, w, there, 150+date)
	}
	w.Discord.SetBotPermissions(w.Channel, fake.ViewChannel)
	morningOf(11)
	paused := awaitSetup(t, admin, "paused")
	morningOf(12)
	if refused := w.Discord.Stats().Refused[fake.CodeMissingPermissions]; refused != 1 {
		t.Errorf("the bot tried the channel %d times", refused)
	}

	bottest.Want(t, admin.Click(paused, "Resume recap"), "Send Messages", "paused")
	w.Discord.SetBotPermissions(w.Channel, fake.DefaultBotPermissions)
	resumed := admin.Click(paused, "Resume recap")
	morningOf(13)
	awaitRecap(t, w, w.Channel, 163)

	bottest.Want(t, admin.Click(resumed, "Turn recap off"), "**off**")
	morningOf(14)
	morningOf(15)
	wantRecaps(t, w, w.Channel, 163)
}

func TestFourHundredLongNamesAreCutToFit(t *testing.T) {
	slow.Test(t)
	w := newWorld(t, fake.Options{})
	w.Run(nil)
	admin := w.Admin("admin")
	add(admin, "react")
	sendRecapsTo(admin, w.Channel)
	answers := map[string]string{"en5": w.Answer("en5"), "en6": w.Answer("en6"), "server": "react"}
	// Each * doubles when it is escaped. Twenty-one players fill every score of every
	// puzzle past its room, and the rest win at once.
	var turns [6][]*fake.Interaction
	for i := range 400 {
		player := w.Player(fmt.Sprintf("%03d", i) + strings.Repeat("*", 29))
		for puzzle, answer := range answers {
			switch {
			case i < 21:
				for turn, word := range guessesFor(answer, 1+i%lost) {
					turns[turn] = append(turns[turn], player.Command("wordle guess", fake.String("word", word), fake.String("puzzle", puzzle)))
				}
			case puzzle == "en5":
				turns[0] = append(turns[0], player.Command("wordle guess", fake.String("word", answer), fake.String("puzzle", puzzle)))
			}
		}
	}
	for _, turn := range turns {
		w.Replies(turn...)
	}
	// The stand-in refuses a message that is over any of Discord's limits.
	bottest.Want(t, admin.Do("wordle leaderboard", "by", "today"), "400 players")
	bottest.Want(t, admin.Do("wordle leaderboard", "by", "wins"), "397 players")
	w.Discord.SetTime(june(11, 9))
	recap := awaitRecap(t, w, w.Channel, 161)
	bottest.Want(t, recap, "#161 · 6 letters", "server's word #161", "**X/6**")

	_, best, _ := strings.Cut(recap.Text(), "**1/6** ")
	best, _, _ = strings.Cut(best, "\n")
	if named := strings.Count(best, ", ") + 1; !strings.HasSuffix(best, fmt.Sprintf("and %d more", 382-named)) {
		t.Errorf("382 won at once, and the recap says: %s", best)
	}
}

func TestARecapMadeDuringASweepCountsTheGamesThatItHasYetToReach(t *testing.T) {
	w, redis := newWorld(t, fake.Options{}), miniredis.RunT(t)
	w.Run(func(config *bot.Config) { config.Redis.URL = "redis://" + redis.Addr() })
	admin := w.Admin("admin")
	sendRecapsTo(admin, w.Channel)
	admin.Guess(w.Answer("en5"))
	w.Player("ann").Guess(misses(5)[0])
	// The sweep is slow to reach a player, and nothing holds up the recap's own reads.
	redis.Server().SetPreHook(func(_ *server.Peer, command string, keys ...string) bool {
		if command == "WATCH" && strings.Contains(keys[0], ":player:") {
			time.Sleep(300 * time.Millisecond)
		}
		return false
	})
	w.Discord.SetTime(june(11, 9))
	bottest.Want(t, awaitRecap(t, w, w.Channel, 161), "X/6", "ann")
}
