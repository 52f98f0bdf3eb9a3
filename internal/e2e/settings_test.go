package e2e

import (
	"strings"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

func moveTo(p *bottest.Player, zone string) { p.Do("wordle settings", "timezone", zone) }

func deleteData(t *testing.T, p *bottest.Player) {
	t.Helper()
	bottest.WantPrivate(t, p.Click(p.Click(p.Click(p.Do("wordle settings"), "My data"), "Delete my data"), "Delete everything"), "deleted")
}

func TestTimeZonesAutocomplete(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	for _, command := range []string{"wordle settings", "wordle-admin setup"} {
		for typed, zone := range map[string]string{"new york": "America/New_York", "kolkata": "Asia/Kolkata", "São Pa": "America/Sao_Paulo"} {
			choices := w.Await(admin.Autocomplete(command, "timezone", typed)).Choices
			if len(choices) == 0 || choices[0].Text() != zone {
				t.Fatalf("%q suggests %v", typed, choices)
			}
			// People also send what they typed, without picking.
			for _, sent := range []string{zone, typed} {
				bottest.WantPrivate(t, admin.Do(command, "timezone", sent), strings.ReplaceAll(zone, "_", " "))
			}
		}
		if len(w.Await(admin.Autocomplete(command, "timezone", "")).Choices) == 0 {
			t.Error("nothing is suggested before anything is typed")
		}
	}
}

func TestSettingsSetWhatIsGivenAndShowAll(t *testing.T) {
	ann := playing(t).Player("ann")
	wantShown := func(settings *fake.Message, zone string, picked ...string) {
		t.Helper()
		bottest.WantPrivate(t, settings, zone)
		var shown []string
		for _, menu := range settings.Selects() {
			shown = append(shown, menu.Defaults()...)
		}
		wantList(t, shown, picked...)
	}
	wantShown(ann.Do("wordle settings"), "**UTC**", "auto", "standard", "false", "off")
	setHard(ann, true)
	moveTo(ann, "Asia/Kolkata")
	wantShown(ann.Do("wordle settings", "tiles", "contrast"), "Kolkata", "auto", "contrast", "true", "off")
	bottest.WantPrivate(t, ann.Do("wordle settings", "tiles", "text", "timezone", "Atlantis"), "Atlantis", "Nothing was changed")
	wantShown(setHard(ann, false), "Kolkata", "auto", "contrast", "false", "off")
}

func TestAPlayerHasOneMidnight(t *testing.T) {
	w := playing(t)
	auckland, owner := anotherServer(w)
	owner.Do("wordle-admin setup", "timezone", "Pacific/Auckland")
	// It is the 11th in Auckland, and the 10th in the default zone.
	kiwi, local := w.Player("kiwi"), w.Player("local")
	kiwi.Do("wordle help")
	bottest.Want(t, kiwi.In(auckland).Do("wordle play"), "#162")
	bottest.Want(t, kiwi.Do("wordle play", "puzzle", "en6"), "#162")
	bottest.Want(t, kiwi.InDM().Do("wordle play"), "#162")
	bottest.Want(t, local.Do("wordle play"), "#161")
	bottest.Want(t, local.In(auckland).Do("wordle play"), "#161")

	own := w.Player("own").In(auckland)
	moveTo(own, "Europe/Berlin")
	bottest.Want(t, own.Do("wordle play"), "#161")
}

func TestAChangeOfZoneNeitherReplaysADateNorBreaksAStreak(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "react")
	ann := w.Player("ann")
	win := func(want ...string) {
		t.Helper()
		bottest.Want(t, guessIn(ann, "server", "react"), want...)
	}
	moveTo(ann, "Pacific/Auckland")
	win("#162", "Streak: **1**")

	moveTo(ann, "Pacific/Pago_Pago")
	win("#162", "already over", "Streak: **1**")
	w.Discord.SetTime(june(11, 12))
	win("#162", "already over", "Streak: **1**")
	w.Discord.SetTime(june(12, 12))
	win("#163", "Streak: **2**")

	// From 23:30 on the 12th straight to the 14th.
	w.Discord.SetTime(june(13, 10).Add(30 * time.Minute))
	moveTo(ann, "Pacific/Kiritimati")
	w.Discord.Advance(12 * time.Hour)
	wantList(t, bottest.Ranking(ann.Do("wordle leaderboard", "puzzle", "server")), "1 ann 2")
	win("#165", "Streak: **3**")
}

// privateViews returns each kind of private message that can show tiles.
func privateViews(t *testing.T, w *bottest.World, tiles string) []*fake.Message {
	t.Helper()
	admin, ann := w.Admin("admin"), w.Player("ann")
	add(admin, "crane")
	views := []*fake.Message{
		ann.Do("wordle settings", "tiles", tiles), ann.Do("wordle help"), ann.Do("wordle play", "puzzle", "server"),
		ann.Guess("react"), ann.Guess("qqqqq"), ann.Guess("crane"),
	}
	return append(views,
		w.Reply(ann.PressButton(views[5], "Analyse")), ann.Do("wordle stats", "puzzle", "server"),
		ann.Do("wordle practice"), ann.Guess(misses(5)[0]),
		ann.Click(challenge(t, w, admin, "trace"), "Play"), ann.Guess("react"),
	)
}

func TestContrastTilesAreOrangeAndBlue(t *testing.T) {
	views := privateViews(t, playing(t), "contrast")
	bottest.Want(t, views[3], "🟦🟦🟧🟦⬛ `REACT`")
	for _, view := range views {
		wantNo(t, view, "🟩", "🟨")
	}
}

func TestTextTilesPutEveryPrivateViewIntoWords(t *testing.T) {
	views := privateViews(t, playing(t), "text")
	bottest.Want(t, views[3], "R wrong spot, E wrong spot, A right spot, C wrong spot, T not in the word")
	for _, view := range views {
		wantNo(t, view, "🟩", "🟨", "⬛", "⬜", "🟧", "🟦", "█", "→", "```", "<:")
	}
}

func TestDeleteMyDataLeavesOnlyTheMarkOfToday(t *testing.T) {
	w := playing(t)
	there, owner := anotherServer(w)
	ann, bob := w.Player("ann"), w.Player("bob")
	for range 5 {
		w.Discord.Advance(day)
		ann.Guess(w.Answer("en5"))
	}
	answer := w.Answer("en5")
	bob.Guess(answer)
	guessIn(ann.In(there), "en6", misses(6)[0])
	set, taken := challenge(t, w, ann, "kiwi"), challenge(t, w, bob, "plum")
	ann.Fill(ann.Click(taken, "Play"), "Guess", "plum")
	w.AwaitText(taken, "ann")
	ann.Do("wordle settings", "tiles", "contrast", "timezone", "America/New_York")

	kept := ann.Click(ann.Click(ann.Click(ann.Do("wordle settings"), "My data"), "Delete my data"), "Keep my data")
	bottest.Want(t, kept, "🟧", "New York")
	wantList(t, leaders(owner, "average"), "1 ann 1.00")

	deleteData(t, ann)
	for _, by := range []string{"streak", "today", "wins", "average"} {
		wantList(t, leaders(owner, by))
		wantNo(t, bob.Do("wordle leaderboard", "by", by), "ann")
	}
	wantList(t, leaders(bob, "streak"), "1 bob 1")
	bottest.Want(t, bob.DoWith("wordle stats", fake.UserArg("player", ann.User)), "not finished")
	bottest.Want(t, bob.Click(set, "Play"), "ended")
	wantNo(t, bob.Click(taken, "Refresh"), "ann")
	bottest.Want(t, ann.Do("wordle settings"), "🟩", "**UTC**")
	for _, board := range []*fake.Message{ann.Guess(answer), ann.Do("wordle play", "puzzle", "en6")} {
		bottest.Want(t, board, "already played")
		wantList(t, bottest.Rows(board))
	}

	w.Discord.Advance(day)
	bottest.Want(t, ann.Guess(w.Answer("en5")), "Streak: **1** (best 1)")
}

func TestWhatIsLeftOfADeletedPlayerExpiresWithItsDate(t *testing.T) {
	w := newWorld(t, fake.Options{})
	redis := redistest.Start(t)
	w.Run(func(config *bot.Config) { config.Redis.URL = redis.URL() })
	ann := w.Player("annabel")
	ann.Guess(w.Answer("en5"))
	guessIn(ann, "en6", misses(6)[0])
	ann.Do("wordle practice")
	ann.Do("memory play")
	ann.Do("memory daily")
	challenge(t, w, ann, "kiwi")
	deleteData(t, ann)

	ctx, client, marks := t.Context(), redis.Client(), 0
	for _, key := range client.Keys(ctx, "*").Val() {
		held := client.Get(ctx, key).Val() + strings.Join(client.ZRange(ctx, key, 0, -1).Val(), " ")
		if strings.Contains(held, "annabel") || strings.Contains(held, ann.User.ID) || strings.Contains(held, `"kiwi"`) {
			t.Errorf("%s holds %s", key, held)
		}
		if strings.Contains(key, ann.User.ID) {
			marks++
			if ttl := client.TTL(ctx, key).Val(); ttl <= 0 || ttl > 50*time.Hour || strings.Contains(held, misses(6)[0]) {
				t.Errorf("%s lasts for %s, and holds %s", key, ttl, held)
			}
		}
	}
	if marks == 0 {
		t.Error("no mark stays")
	}
}

func TestABoardThatWasOnlyOpenedDoesNotHoldTheDate(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "react")
	ann, bob := w.Player("ann"), w.Player("bob")
	guessIn(bob, "server", "react")
	deleteData(t, bob)
	w.Discord.SetTime(june(11, 2))
	for p, want := range map[*bottest.Player]string{ann: "#161", bob: "#162"} {
		bottest.Want(t, p.Do("wordle play", "puzzle", "server"), "#162")
		moveTo(p, "America/Los_Angeles")
		bottest.Want(t, guessIn(p, "server", "react"), want, "You found")
	}
}

func TestAServerThatMovesWestKeepsItsBoardsTrue(t *testing.T) {
	w := playing(t)
	admin, ann, bob := w.Admin("admin"), w.Player("ann"), w.Player("bob")
	add(admin, "react")
	admin.Do("wordle-admin setup", "puzzle", "server")
	ann.Guess("react")
	w.Discord.SetTime(june(11, 12))
	bob.Guess("crane")
	// Cy's abandoned game shows when the sweeper has passed midnight in UTC.
	cy := w.Player("cy")
	moveTo(cy, "UTC")
	cy.Guess("crane")
	admin.Do("wordle-admin setup", "timezone", "America/Los_Angeles")

	// The 11th has ended in UTC, and has five hours to go in Los Angeles.
	w.Discord.SetTime(june(12, 2))
	wantList(t, leaders(admin, "streak"), "1 ann 1")
	wantList(t, leaders(admin, "today"), "1 cy X/6")
	ann.Guess("react")
	wantList(t, leaders(admin, "today"), "1 ann 1/6", "2 cy X/6")
	bottest.Want(t, bob.Guess("react"), "in 2 guesses")
}
