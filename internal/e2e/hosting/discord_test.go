package hosting

import (
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

// failCalls has Discord fail every call of those kinds, or of any kind if none is given.
func failCalls(w *bottest.World, fault fake.Fault, kinds ...fake.Kind) {
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if len(kinds) == 0 || slices.Contains(kinds, request.Kind) {
			return fault
		}
		return fake.Fault{}
	})
}

func commandNames(w *bottest.World) string {
	var names []string
	for _, command := range w.Discord.Commands() {
		names = append(names, command.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestCommandsAreRegisteredOnlyWhenTheyDifferAndOthersAreKept(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{EntryPoint: true})
	wantPuts := func(want int, names string) {
		t.Helper()
		w.Start().Stop()
		if puts := w.Discord.Stats().Calls[fake.KindPutCommands]; puts != want || commandNames(w) != names {
			t.Fatalf("after %d registrations, want %d, the commands are %s", puts, want, commandNames(w))
		}
	}
	wantPuts(1, "Duel Stats games launch memory memory-admin wordle wordle-admin")
	wantPuts(1, "Duel Stats games launch memory memory-admin wordle wordle-admin")

	dice := fake.Command{Naming: fake.Naming{Name: "dice", Description: "Roll", DescriptionLocalizations: map[string]string{"de": "Würfeln"}}}
	w.Discord.SetCommands(append(w.Discord.Commands(), dice)...)
	wantPuts(1, "Duel Stats dice games launch memory memory-admin wordle wordle-admin")

	outdated := w.Discord.Commands()
	outdated[1].Options = outdated[1].Options[1:]
	w.Discord.SetCommands(outdated...)
	wantPuts(2, "Duel Stats dice games launch memory memory-admin wordle wordle-admin")
	if !slices.ContainsFunc(w.Discord.Commands(), func(c fake.Command) bool { return c.DescriptionLocalizations["de"] == "Würfeln" }) {
		t.Error("another program's command lost its translation")
	}
}

func TestTheBotServesWhileItRetriesWhatDiscordFailsAtTheStart(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	for name, c := range map[string]struct {
		kind  fake.Kind
		fault fake.Fault
	}{
		"429 on registering": {fake.KindPutCommands, fake.Fault{Status: 429, RetryAfter: 6 * time.Second}},
		"503 on registering": {fake.KindPutCommands, fake.Fault{Status: 503}},
		"503 on listing":     {fake.KindGetCommands, fake.Fault{Status: 503}},
		"503 on the app":     {fake.KindApplication, fake.Fault{Status: 503}},
		"Cloudflare's 403":   {fake.KindApplication, fake.Fault{Code: fake.CodeCloudflare}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t, fake.Options{})
			w.Start().Stop()
			w.Discord.SetCommands(w.Discord.Commands()[1])
			failCalls(w, c.fault, c.kind)
			bot := w.Launch(w.Command(nil))
			bot.AwaitOutput("gateway ready")
			bottest.Want(t, w.Player("ann").Do("wordle help"), "How to play")

			w.Discord.SetFaults(nil)
			must(t, w.Discord.WaitUntil(w.Context(), func() bool { return commandNames(w) == "Duel Stats games memory memory-admin wordle wordle-admin" }))
			bot.AwaitOutput("client_id=" + w.Discord.ApplicationID())
			bot.Stop()
		})
	}
}

func TestTheBotWaitsForADiscordThatIsDownAtTheStart(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	failCalls(w, fake.Fault{Drop: true})
	bot := w.Launch(w.Command([]string{"TILEBOT_LISTEN=127.0.0.1:0"}))
	m := monitor{t, listening(t, bot, "TILEBOT_LISTEN")}
	bot.AwaitOutput("TILEBOT_API_URL")
	m.await("/readyz", 503, "Discord")
	w.Discord.SetFaults(nil)
	bot.AwaitOutput("tilebot is ready")
	m.await("/readyz", 200, "ready")
}

func TestCommandsThatDiscordWillNeverTakeEndTheProcess(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	failCalls(w, fake.Fault{Code: fake.CodeInvalidBody}, fake.KindPutCommands)
	refusedStart(t, w, nil, 78, "cannot register the slash commands")
}

func TestABanIsWaitedOutAcrossAllCallsAndCostsNoMove(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	m, ann := startMonitored(t, w), w.Player("ann")
	failCalls(w, fake.Fault{Ban: 10 * time.Second})
	must(t, ann.Command("wordle help").Deliver())
	m.await("/readyz", 503, "blocked")
	w.Discord.SetFaults(nil)

	before := w.Discord.Stats().Total()
	must(t, ann.Command("wordle guess", fake.String("word", firstMiss)).Deliver())
	m.awaitSample(`tilebot_interactions_total{command="wordle guess",outcome="dropped"}`, 1)
	m.await("/readyz", 503, "blocked this address for another 1s")
	if stats := w.Discord.Stats(); stats.Injected != 1 || stats.Total() != before {
		t.Errorf("the ban was met %d times, and %d more calls were made during it", stats.Injected, stats.Total()-before)
	}
	m.await("/readyz", 200, "ready")
	if guessed := bottest.Rows(ann.Do("wordle play")); len(guessed) > 0 {
		t.Errorf("a guess that could not be answered was scored: %v", guessed)
	}
}

func TestReadinessFailsWhileDiscordTakesNoReplies(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	m, ann := startMonitored(t, w), w.Player("ann")
	failCalls(w, fake.Fault{Drop: true})
	must(t, ann.Command("wordle help").Deliver())
	m.await("/readyz", 503, "Discord")
	w.Discord.SetFaults(nil)
	ann.Do("wordle help")
	m.await("/readyz", 200, "ready")
}
