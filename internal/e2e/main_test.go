// Package e2e tests the whole bot as players and admins use it, through the stand-in for Discord.
// Each file is named after its feature: wordle, memory, together, leaderboards, streaks, recap,
// results, material (a server's own words), settings and so on. The bot runs in the test's process.
//
// The features share a package because each package takes seconds to link. Beside it, hosting has
// what a host relies on, and guarantees has races, crashes and faults. What one handler can show is
// tested more cheaply in the commands package.
package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

const day = 24 * time.Hour

func TestMain(m *testing.M) { bottest.Main(m, 4) }

// newWorld returns a world with no bot yet. Other tests hold the bot to Discord's
// deadline; these must pass on a loaded machine.
func newWorld(t *testing.T, options fake.Options) *bottest.World {
	t.Helper()
	t.Parallel()
	return bottest.NewPatient(t, options)
}

// playing returns a world in which the bot runs.
func playing(t *testing.T) *bottest.World {
	t.Helper()
	w := newWorld(t, fake.Options{})
	w.Run(nil)
	return w
}

// june returns an hour of June 2026, in UTC. Worlds start at noon on the 10th,
// which is puzzle 161.
func june(date, hour int) time.Time { return time.Date(2026, time.June, date, hour, 0, 0, 0, time.UTC) }

// anotherServer returns a channel in a new server, and an admin there.
func anotherServer(w *bottest.World) (fake.Channel, *bottest.Player) {
	guild := w.Discord.AddGuild(fake.Guild{Name: "Elsewhere"})
	channel, admin := w.Discord.AddChannel(guild, "general"), w.Player("owner")
	w.Discord.SetMember(guild, admin.User, fake.Member{Grant: fake.ManageGuild})
	return channel, admin.In(channel)
}

// typeIn opens a button's text box, and returns its submission, not yet sent.
func typeIn(t *testing.T, w *bottest.World, p *bottest.Player, m *fake.Message, label, text string) func() *fake.Interaction {
	t.Helper()
	modal := w.Await(p.PressButton(m, label)).Modal
	if modal == nil {
		t.Fatalf("%q opened no text box", label)
	}
	return func() *fake.Interaction {
		return p.Submit(modal, map[string]string{modal.Inputs()[0].CustomID: text})
	}
}

func wantNo(t *testing.T, m *fake.Message, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(m.Text(), part) {
			t.Fatalf("%q is in:\n%s", part, m.Text())
		}
	}
}

func wantList(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

// captured returns the first group of each match in a message, in lower case.
func captured(pattern *regexp.Regexp, m *fake.Message) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(m.Text(), -1) {
		found = append(found, strings.ToLower(match[1]))
	}
	return found
}

func guessIn(p *bottest.Player, puzzle, word string) *fake.Message {
	return p.Do("wordle guess", "word", word, "puzzle", puzzle)
}

// lost is the score of a lost game.
const lost = 7

// guessesFor returns guesses that finish a game with that score.
func guessesFor(answer string, score int) []string {
	return append(slices.Clone(misses(len(answer))[:score-1]), answer)[:min(score, 6)]
}

// finish plays today's game to that score, and returns the last board.
func finish(p *bottest.Player, puzzle, answer string, score int) (board *fake.Message) {
	for _, word := range guessesFor(answer, score) {
		board = guessIn(p, puzzle, word)
	}
	return board
}

var missesOfLength = [...][]string{
	4: bottest.Misses(4, 6), 5: bottest.Misses(5, 6), 6: bottest.Misses(6, 6), 7: bottest.Misses(7, 6), 8: bottest.Misses(8, 6),
}

// misses returns six valid guesses that are never an answer.
func misses(length int) []string { return missesOfLength[length] }

var revealed = regexp.MustCompile(`word was \*\*([A-Z]+)\*\*`)

// giveUp loses an unplayed board by its button, and returns its word and its end.
func giveUp(t *testing.T, p *bottest.Player, board *fake.Message) (string, *fake.Message) {
	t.Helper()
	for _, miss := range misses(strings.Count(board.Text(), "⬜") / 6) {
		board = p.Fill(board, "Guess", miss)
	}
	bottest.Want(t, board, "word was")
	return captured(revealed, board)[0], board
}

// serverWord learns today's word of the server puzzle on a spare account.
func serverWord(t *testing.T, w *bottest.World) string {
	t.Helper()
	spare := w.Player("spare")
	word, _ := giveUp(t, spare, spare.Do("wordle play", "puzzle", "server"))
	return word
}

func leaders(p *bottest.Player, by string) []string {
	return bottest.Ranking(p.Do("wordle leaderboard", "by", by))
}

// challenge sets a word, and returns the public post.
func challenge(t *testing.T, w *bottest.World, p *bottest.Player, word string) *fake.Message {
	t.Helper()
	post, err := p.Command("wordle challenge", fake.String("word", word)).WaitFollowup(w.Context())
	if err != nil {
		t.Fatal(err)
	}
	return post
}
