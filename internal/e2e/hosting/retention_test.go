package hosting

import (
	"sync/atomic"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/bottest"
)

const day = 24 * time.Hour

// keeper is a bot that keeps servers for three days and players for eight, and whose server has
// been set up by a player.
type keeper struct {
	*bottest.World
	t       *testing.T
	running bot.Running
	admin   *bottest.Player
	// hostAhead is how wrong the bot's own clock is, and proxyAhead the Date of the answers that it gets.
	hostAhead, proxyAhead atomic.Int64
}

func startKeeper(t *testing.T, configure func(*bot.Config)) *keeper {
	t.Helper()
	k := &keeper{World: bottest.New(t, fake.Options{}), t: t}
	api := proxyAhead(t, k.World, func() time.Duration { return time.Duration(k.proxyAhead.Load()) })

	now := func() time.Time { return k.Discord.Now().Add(time.Duration(k.hostAhead.Load())) }
	k.running = k.RunOnClock(now, func(config *bot.Config) {
		config.APIURL, config.KeepServersDays, config.KeepPlayersDays = api, 3, 8
		if configure != nil {
			configure(config)
		}
	}).Running
	k.admin = k.Admin("admin")
	must(t, k.running.Store().Beat(t.Context(), now()))
	k.admin.Do("wordle-admin setup", "puzzle", "en6")
	guess(k.admin, bottest.Misses(6, 1)[0])
	return k
}

// pass lets time go by, and returns once the reviews that are then due have been made or have failed.
func (k *keeper) pass(d time.Duration) error {
	k.Discord.Advance(d)
	return k.running.CatchUp(k.Context())
}

func (k *keeper) wantKept(server, player bool) {
	k.t.Helper()
	serverID := ids.Parse[ids.Server](k.Guild.ID)
	playerID := ids.Parse[ids.Player](k.admin.User.ID)
	settings, err := k.running.Store().Server(k.Context(), serverID)
	must(k.t, err)
	record, err := k.running.Store().Player(k.Context(), playerID, k.Discord.Now())
	must(k.t, err)
	if hasServer := settings.Puzzle == wordle.English6; hasServer != server || record.Gone == player {
		k.t.Fatalf("the server is kept: %v, want %v; the player: %v, want %v", hasServer, server, !record.Gone, player)
	}
}

func TestNoFailedOrPartialAnswerDeletesAServer(t *testing.T) {
	t.Parallel()
	empty := fake.Fault{Answer: `[]`}
	for name, faults := range map[string]map[fake.Kind]fake.Fault{
		"an empty list":                   {fake.KindListGuilds: empty},
		"an empty list and an outage":     {fake.KindListGuilds: empty, fake.KindGetGuild: {Status: 503}},
		"an empty list and a proxy's 404": {fake.KindListGuilds: empty, fake.KindGetGuild: {Status: 404}},
		"an empty list and Cloudflare":    {fake.KindListGuilds: empty, fake.KindGetGuild: {Code: fake.CodeCloudflare}},
		"an unknown guild that is listed": {fake.KindGetGuild: {Code: fake.CodeUnknownGuild}},
		"an unknown guild and no list":    {fake.KindGetGuild: {Code: fake.CodeUnknownGuild}, fake.KindListGuilds: {Drop: true}},
		"an unknown guild and no array":   {fake.KindGetGuild: {Code: fake.CodeUnknownGuild}, fake.KindListGuilds: {Answer: `{}`}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startKeeper(t, nil)
			var asked atomic.Bool
			k.Discord.SetFaults(func(request fake.Request) fake.Fault {
				asked.CompareAndSwap(false, request.Kind == fake.KindGetGuild)
				return faults[request.Kind]
			})
			for range 2 {
				_ = k.pass(4 * day) // Some of these are errors, and some only wrong.
			}
			if k.wantKept(true, true); !asked.Load() {
				t.Error("the server was not reviewed")
			}
		})
	}
}

func TestNoWrongClockDeletesAnything(t *testing.T) {
	t.Parallel()
	for name, clock := range map[string]func(*keeper) *atomic.Int64{
		"the host's": func(k *keeper) *atomic.Int64 { return &k.hostAhead },
		"a proxy's":  func(k *keeper) *atomic.Int64 { return &k.proxyAhead },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startKeeper(t, nil)
			k.Discord.SetBotAbsent(k.Guild, true)
			must(t, k.pass(2*day+time.Minute))
			clock(k).Store(int64(3650 * day))
			if err := k.pass(day + time.Minute); err == nil {
				t.Error("the clocks were taken to agree")
			}
			k.wantKept(true, true)
			clock(k).Store(0)
			must(t, k.pass(3*day))
			k.wantKept(false, true)
		})
	}
}

func TestARemovedServerAndAnAbsentPlayerAreDeleted(t *testing.T) {
	t.Parallel()
	k := startKeeper(t, nil)
	must(t, k.pass(5*day))
	k.Discord.SetBotAbsent(k.Guild, true)
	must(t, k.pass(5*day))
	k.wantKept(true, true)
	must(t, k.pass(6*day))
	k.wantKept(false, false)
}

func TestEvenAKeystrokeKeepsAServerThatHasOnlyTheCommands(t *testing.T) {
	t.Parallel()
	k := startKeeper(t, nil)
	k.Discord.AddGuild(fake.Guild{Name: "Later"})
	k.Discord.SetCommandsOnly(k.Guild, true)
	for range 2 {
		must(t, k.pass(8*day))
		k.Await(k.admin.Autocomplete("wordle settings", "timezone", "ber"))
	}
	must(t, k.pass(8*day))
	k.wantKept(true, true)
	must(t, k.pass(8*day))
	k.wantKept(false, false)
}

func TestAPeriodOfZeroKeepsDataForGood(t *testing.T) {
	t.Parallel()
	k := startKeeper(t, func(c *bot.Config) { c.KeepServersDays, c.KeepPlayersDays = 0, 0 })
	k.Discord.SetBotAbsent(k.Guild, true)
	for range 3 {
		must(t, k.pass(1000*day))
	}
	k.wantKept(true, true)
}

func TestTimeUnderAnotherAppsTokenDeletesNothing(t *testing.T) {
	t.Parallel()
	k := startKeeper(t, nil)
	k.Discord.SetBotAbsent(k.Guild, true)
	must(t, k.pass(2*day+time.Minute))
	store := k.running.Store()
	ours, err := store.Owner(k.Context())
	must(t, err)
	_, err = store.Claim(k.Context(), ours+1, true)
	must(t, err)
	must(t, k.pass(1000*day))
	_, err = store.Claim(k.Context(), ours, true)
	must(t, err)
	must(t, k.pass(day+time.Minute))
	k.wantKept(true, true)
}

func TestSettingsLinkToTheHostsPrivacyPolicy(t *testing.T) {
	t.Parallel()
	k := startKeeper(t, func(c *bot.Config) { c.PrivacyURL = "https://example.org/privacy_(bot)" })
	bottest.Want(t, k.admin.Do("wordle settings"), "[Privacy policy](<https://example.org/privacy_%28bot%29>)")
}
