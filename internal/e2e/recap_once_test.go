package e2e

import (
	"sync"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

func TestRestartsAndDowntimeGiveOneRecapOfTheLatestDay(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, admin, ann := w.Run(nil), w.Admin("admin"), w.Player("ann")
	restartAt := func(moment time.Time) {
		running.Stop()
		w.Discord.SetTime(moment)
		running = w.Run(nil)
	}
	sendRecapsTo(admin, w.Channel)
	ann.Guess(w.Answer("en5"))
	w.Discord.SetTime(june(11, 9))
	awaitRecap(t, w, w.Channel, 161)

	// By now Discord has forgotten the post's nonce, and would take a second.
	restartAt(june(11, 10))
	ann.Guess(w.Answer("en5"))
	admin.DoWith("wordle-admin setup", fake.Int("hour", 11))
	awaitNextLook(t, admin, june(12, 11))

	restartAt(june(14, 15))
	awaitRecap(t, w, w.Channel, 164)
	wantRecaps(t, w, w.Channel, 161, 164)
}

func TestARecapWhoseAnswerIsLostIsNotPostedTwice(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running := w.Run(nil)
	sendRecapsTo(w.Admin("admin"), w.Channel)
	w.Player("ann").Guess(w.Answer("en5"))
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		return fake.Fault{Drop: request.Kind == fake.KindPostMessage, AfterEffect: true}
	})
	w.Discord.SetTime(june(11, 9))
	awaitRecap(t, w, w.Channel, 161)
	// A stop lets the bot finish its tries.
	running.Stop()
	wantRecaps(t, w, w.Channel, 161)
}

func TestTwoReplicasPostEachRecapOnceAndWithinTheGlobalLimit(t *testing.T) {
	slow.Test(t)
	const servers = 70
	w := newWorld(t, fake.Options{})
	redis := redistest.Start(t)
	shared := func(config *bot.Config) { config.Redis.URL = redis.URL() }
	first, answer := w.Run(shared), w.Answer("en5")
	var channels []fake.Channel
	var setups []*fake.Interaction
	for range servers {
		channel, admin := anotherServer(w)
		channels, setups = append(channels, channel), append(setups, admin.Command("wordle-admin setup", fake.ChannelArg("channel", channel)))
		w.Player("ann").In(channel).Guess(answer)
	}
	w.Replies(setups...)
	replicas := []*bottest.Bot{first, w.Run(shared)}

	// Calls are counted, since a nonce would hide a second post from the channel.
	var mu sync.Mutex
	var calls []time.Time
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		mu.Lock()
		defer mu.Unlock()
		if request.Kind == fake.KindPostMessage {
			calls = append(calls, time.Now())
		}
		return fake.Fault{}
	})
	due := time.Now()
	w.Discord.SetTime(june(11, 9))
	for _, channel := range channels {
		bottest.Want(t, awaitRecap(t, w, channel, 161), "ann")
	}
	for _, replica := range replicas {
		replica.Stop()
	}
	mu.Lock()
	defer mu.Unlock()
	if limited := w.Discord.Stats().RateLimited; len(calls) != servers || limited > 0 {
		t.Errorf("%d servers took %d posts, and %d calls met the rate limit", servers, len(calls), limited)
	}
	// Twenty a second between them; a slow machine only widens the margin.
	for i, call := range calls {
		if since := call.Sub(due); since < time.Duration(i/20)*990*time.Millisecond {
			t.Fatalf("post %d came after only %s", i+1, since)
		}
	}
}
