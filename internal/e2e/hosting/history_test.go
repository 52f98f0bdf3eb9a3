package hosting

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// club is a server and its members, whose IDs are the same in every world so
// that the fixtures can be read in another.
type club struct {
	t *testing.T
	w *bottest.World
	// Ann is the admin and wins daily. Bob skips a day and has unfinished games,
	// Cy lost today, and Dee is hidden.
	ann, bob, cy, dee *bottest.Player
}

const historyDays = 5

// afterHistory is later on the day on which a club's history ends.
var afterHistory = bottest.Noon.AddDate(0, 0, historyDays-1).Add(time.Hour)

// Fixtures hold these guesses, so they cannot come from the word lists.
const firstMiss, secondMiss = "soare", "aahed"

func newClub(t *testing.T, w *bottest.World) club {
	guild := w.Discord.AddGuild(fake.Guild{ID: "1200000000000000000", Name: "Club"})
	channel := w.Discord.AddChannel(guild, "general")
	member := func(name, id string) *bottest.Player {
		p := w.Player(name)
		p.Client = w.Discord.Client(w.Discord.AddUser(fake.User{ID: id, Username: name}), channel)
		return p
	}
	c := club{
		t: t, w: w,
		ann: member("ann", "1100000000000000001"), bob: member("bob", "1100000000000000002"),
		cy: member("cy", "1100000000000000003"), dee: member("dee", "1100000000000000004"),
	}
	w.Discord.SetMember(guild, c.ann.User, fake.Member{Grant: fake.ManageGuild})
	return c
}

// playHistory makes every kind of record, over five days.
func (c club) playHistory() {
	c.t.Helper()
	ann, bob, cy, dee := c.ann, c.bob, c.cy, c.dee
	ann.Click(ann.DoWith("wordle-admin import", fake.File("file", "words.csv", []byte("word,date,meaning\ngopher,2026-06-14,\nbadger,,A digger\notter,,\n"))), "Add")
	ann.Click(ann.DoWith("memory-admin import", fake.File("file", "Letters.csv", []byte("a,A!\nb,B!\nc,C!\nd,D!\ne,E!\nf,F!\n"))), "Save deck")
	ann.DoWith("wordle-admin hide", fake.UserArg("member", dee.User))
	for day := range historyDays {
		c.w.Discord.SetTime(bottest.Noon.AddDate(0, 0, day))
		answer := c.w.Answer("en5")
		guess(ann, firstMiss)
		guess(ann, answer)
		if day == 0 || day == 2 || day == 3 {
			guess(bob, answer)
		}
		if day == historyDays-1 {
			guess(dee, answer)
		}
	}
	for _, miss := range bottest.Misses(5, 6) {
		guess(cy, miss)
	}
	bottest.Want(c.t, ann.Do("wordle guess", "word", "gopher", "puzzle", "server"), "in 1 guess")
	ann.DoWith("wordle-admin setup", fake.String("timezone", "Europe/Berlin"), fake.ChannelArg("channel", ann.Channel), fake.Int("hour", 7))
	ann.DoWith("wordle-admin import", fake.File("file", "more.txt", []byte("weasel\n")))
	ann.Do("wordle challenge", "word", "ferret")
	cy.DoWith("wordle settings", fake.Bool("hard", true), fake.String("tiles", "contrast"), fake.String("timezone", "Europe/Lisbon"))

	ann.Clear(ann.Do("memory daily"))
	ann.Clear(ann.Do("memory play"))
	duel := bob.Click(ann.DoWith("memory duel", fake.UserArg("opponent", bob.User)), "Accept")
	bob.Resign(bottest.Contest(duel, ann, bob))
	bob.Flip(bob.Do("memory play", "size", "small"), 0)
	guess(bob, firstMiss)
	c.w.Discord.SetTime(afterHistory)
	wantListed(c.t, c.w, ann, "ann · 5 days", "bob · 2 days")
}

// wantHistory sees what playHistory has left for good. It changes no figure.
func (c club) wantHistory() {
	c.t.Helper()
	t, ann := c.t, c.ann
	for _, board := range []struct {
		command, by string
		lines       []string
	}{
		{"wordle leaderboard", "streak", []string{"ann · 5 days", "bob · 2 days"}},
		{"wordle leaderboard", "today", []string{"ann · 2/6", "cy · X/6"}},
		{"wordle leaderboard", "wins", []string{"ann · 5 wins", "bob · 3 wins"}},
		{"wordle leaderboard", "average", []string{"ann · 2.00"}},
		{"memory leaderboard", "today", []string{"**1.** ann"}},
		{"memory leaderboard", "best", []string{"**1.** ann"}},
		{"memory leaderboard", "duels", []string{"ann · 1 win"}},
	} {
		page := ann.Do(board.command, "by", board.by)
		if bottest.Want(t, page, board.lines...); strings.Contains(page.Text(), "** dee") {
			t.Errorf("a hidden member is on:\n%s", page.Text())
		}
	}
	bottest.Want(t, ann.Do("wordle leaderboard", "puzzle", "server"), "ann · 1 day")
	bottest.Want(t, ann.Do("wordle stats"), "Played **5**", "Streak **5**")
	bottest.Want(t, c.bob.Do("wordle stats"), "Played **3**", "Streak **2**")
	bottest.Want(t, c.dee.Do("wordle stats"), "Played **1**")
	bottest.Want(t, ann.Do("memory stats"), "cleared: **2**", "**1** won")
	bottest.Want(t, c.cy.Do("wordle settings"), "🟧", "Europe/Lisbon")
	bottest.Want(t, ann.Do("wordle-admin setup"), "Europe/Berlin", "07:00")
	bottest.Want(t, ann.Do("wordle-admin library"), "GOPHER", "BADGER", "OTTER")
	if played, word := bottest.Rows(ann.Do("wordle play")), c.w.Answer("en5"); !slices.Equal(played, []string{firstMiss, word}) {
		t.Errorf("ann won today with %v, but the word is now %s", played, word)
	}
}

// wantWordleToGoOn finishes the game that playHistory left unfinished, and plays
// the server's word of the day.
func (c club) wantWordleToGoOn() {
	c.t.Helper()
	guess(c.bob, secondMiss)
	bottest.Want(c.t, guess(c.bob, c.w.Answer("en5")), "in 3 guesses", "Streak: **3**")
	wantListed(c.t, c.w, c.bob, "bob · 3 days")
	bottest.Want(c.t, c.bob.Do("wordle guess", "word", "gopher", "puzzle", "server"), "in 1 guess")
}

// survey returns the text of every board and of everyone's stats.
func (c club) survey() (texts []string) {
	for _, by := range []string{"streak", "today", "wins", "average"} {
		for _, puzzle := range []string{"en5", "server"} {
			texts = append(texts, c.ann.Do("wordle leaderboard", "by", by, "puzzle", puzzle).Text())
		}
	}
	for _, by := range []string{"today", "best", "duels"} {
		texts = append(texts, c.ann.Do("memory leaderboard", "by", by).Text())
	}
	for _, p := range []*bottest.Player{c.ann, c.bob, c.cy, c.dee} {
		texts = append(texts, p.Do("wordle stats").Text(), p.Do("memory stats").Text())
	}
	return texts
}

func wantSame[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s differ (-want +got):\n%s", what, diff)
	}
}
