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

// withResults returns a channel that an admin has picked for results, and its first post.
func withResults(t *testing.T, w *bottest.World) (*bottest.Player, fake.Channel, *fake.Message) {
	t.Helper()
	admin, results := w.Admin("admin"), w.Discord.AddChannel(w.Guild, "results")
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", results))
	return admin, results, awaitPost(t, w, results, 1)
}

// awaitPost waits until a channel holds that many public messages, and returns the last.
func awaitPost(t *testing.T, w *bottest.World, channel fake.Channel, count int) *fake.Message {
	t.Helper()
	var posts []*fake.Message
	err := w.Discord.WaitUntil(w.Context(), func() bool {
		posts = slices.DeleteFunc(w.Discord.Messages(channel), (*fake.Message).Ephemeral)
		return len(posts) == count
	})
	if err != nil {
		t.Fatalf("%d posts, want %d: %v", len(posts), count, err)
	}
	return posts[count-1]
}

func TestAThousandFinishersShareOnePost(t *testing.T) {
	slow.Test(t)
	w := playing(t)
	_, results, post := withResults(t, w)
	// The limit is tighter for a message of this age.
	w.Discord.Advance(2 * time.Hour)
	answer := w.Answer("en5")
	for wave := range 10 {
		var wins []*fake.Interaction
		for i := range 100 {
			wins = append(wins, w.Player(fmt.Sprint("player", 100*wave+i)).Command("wordle guess", fake.String("word", answer)))
		}
		w.Replies(wins...)
		// Spread over time, so that there is more to edit than the limits allow.
		time.Sleep(time.Second)
	}
	w.AwaitText(post, "1,000 players have finished")
	awaitPost(t, w, results, 1)
	wantWithinEditLimits(t, w)
}

func TestResultsHaveOnePostADay(t *testing.T) {
	slow.Test(t)
	w := newWorld(t, fake.Options{})
	running, ann, bob := w.Run(nil), w.Player("ann"), w.Player("bob")
	admin, results, post := withResults(t, w)
	bottest.Want(t, post, "#161", "Nobody has finished")
	bottest.WantPrivate(t, ann.In(results).Click(post, "Play"), "#161")

	answer := w.Answer("en5")
	finish(ann, "en5", answer, 2)
	finish(bob, "en5", answer, lost)
	running.Stop()
	w.Run(nil)
	wantNo(t, w.AwaitText(post, "**2/6** ann\n**X/6** bob"), strings.ToUpper(answer))

	deleteData(t, ann)
	admin.DoWith("wordle-admin hide", fake.UserArg("member", bob.User))
	w.AwaitText(post, "Nobody has finished")

	w.Discord.SetTime(june(11, 8))
	board := ann.Guess(w.Answer("en5"))
	bottest.Want(t, awaitPost(t, w, results, 2), "#162", "**1/6** ann")
	bottest.WantPrivate(t, ann.Click(board, "Share"), results.ID)
	bottest.Want(t, awaitPost(t, w, results, 3), "ann", "🟩🟩🟩🟩🟩")
	wantWithinEditLimits(t, w)
}

func TestResultsPauseWhileTheirChannelIsBarred(t *testing.T) {
	slow.Test(t)
	w := playing(t)
	admin, results, post := withResults(t, w)
	w.Discord.SetBotPermissions(results, 0)
	board := admin.Guess(w.Answer("en5"))
	awaitSetup(t, admin, "Results post: **paused**")
	if shared := admin.Click(board, "Share"); shared.Ephemeral() {
		t.Errorf("the result was not shared here:\n%s", shared.Text())
	}

	w.Discord.SetBotPermissions(results, fake.DefaultBotPermissions)
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", results))
	w.AwaitText(post, "**1/6** admin")
}

func TestAResultsPostOutlastsFaults(t *testing.T) {
	slow.Test(t)
	w := newWorld(t, fake.Options{})
	running, admin, results := w.Run(nil), w.Admin("admin"), w.Discord.AddChannel(w.Guild, "results")
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if request.Kind == fake.KindPostMessage {
			return fake.Fault{Status: 503, AfterEffect: true}
		}
		return fake.Fault{}
	})
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", results))
	running.AwaitOutput("an edit is put off")
	w.Discord.SetFaults(nil)
	admin.Guess(w.Answer("en5"))
	post := w.AwaitText(awaitPost(t, w, results, 1), "**1/6** admin")

	post.Delete()
	w.Player("ann").Guess(w.Answer("en5"))
	running.AwaitOutput("an edit is out of reach")
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", results))
	w.AwaitText(awaitPost(t, w, results, 1), "2 players have finished").Delete()

	// This time the bot has yet to find out.
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", results))
	post = awaitPost(t, w, results, 1)
	admin.Do("wordle-admin setup", "puzzle", "en6")
	w.AwaitText(post, "6 letters")
}

func TestAResultsPostThatIsTurnedDownIsNotRepeated(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, admin := w.Run(nil), w.Admin("admin")
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if request.Kind == fake.KindPostMessage {
			return fake.Fault{Status: 400}
		}
		return fake.Fault{}
	})
	admin.DoWith("wordle-admin setup", fake.ChannelArg("results", w.Channel))
	awaitSetup(t, admin, "Results post: **paused**")
	if running.Stop(); w.Discord.Stats().Calls[fake.KindPostMessage] != 1 {
		t.Errorf("the calls are %v", w.Discord.Stats().Calls)
	}
}
