package bottest

import (
	"regexp"
	"strings"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
)

// Player is a user in a channel. Its methods wait for the bot's answer and fail
// the test if there is none, so they belong on the test's own goroutine; the
// embedded Client only mints interactions.
type Player struct {
	world *World
	*fakediscord.Client
}

// In returns the same user in another channel.
func (p *Player) In(channel fakediscord.Channel) *Player {
	return &Player{p.world, p.world.Discord.Client(p.User, channel)}
}

// InDM returns the same user in their DM with the bot.
func (p *Player) InDM() *Player { return p.In(p.world.Discord.BotDM(p.User)) }

// Do runs a command with string options, given as name, value, name, value.
func (p *Player) Do(path string, options ...string) *fakediscord.Message {
	p.world.t.Helper()
	var args []fakediscord.Arg
	for i := 0; i < len(options); i += 2 {
		args = append(args, fakediscord.String(options[i], options[i+1]))
	}
	return p.DoWith(path, args...)
}

// DoWith runs a command with options of any type. One that shows a leaderboard, stats or results
// waits for [World.Settle] first.
func (p *Player) DoWith(path string, args ...fakediscord.Arg) *fakediscord.Message {
	p.world.t.Helper()
	if readsDerived(path) {
		p.world.Settle()
	}
	return p.world.Await(p.Command(path, args...)).Message
}

// Guess types a guess for whichever board is in use.
func (p *Player) Guess(word string) *fakediscord.Message {
	p.world.t.Helper()
	return p.Do("wordle guess", "word", word)
}

// PressButton returns a press, not yet sent, of the button with that label, also if it is folded into a menu.
func (p *Player) PressButton(m *fakediscord.Message, label string) *fakediscord.Interaction {
	p.world.t.Helper()
	for _, menu := range m.Selects() {
		for _, option := range menu.Options {
			if menu.CustomID == control.Folded && option.Label == label {
				return p.Select(m, menu.CustomID, option.Value)
			}
		}
	}
	id := Button(p.world.t, m, label)
	if strings.Contains(id, "#") {
		// It is guarded against a double click.
		p.world.Discord.Advance(time.Second)
	}
	return p.Press(m, id)
}

// Click presses the button with that label, and returns the message that it makes
// or updates, or nil.
func (p *Player) Click(m *fakediscord.Message, label string) *fakediscord.Message {
	p.world.t.Helper()
	if readsDerived(label) {
		p.world.Settle()
	}
	return p.world.Await(p.PressButton(m, label)).Message
}

// Fill presses a button that opens a text box, and submits text in it.
func (p *Player) Fill(m *fakediscord.Message, label, text string) *fakediscord.Message {
	p.world.t.Helper()
	modal := p.world.Await(p.PressButton(m, label)).Modal
	if modal == nil {
		p.world.t.Fatalf("%q opened no text box", label)
	}
	return p.world.Await(p.Submit(modal, map[string]string{modal.Inputs()[0].CustomID: text})).Message
}

// Misses returns n valid guesses that are never an answer.
func Misses(length, n int) []string {
	var misses []string
	for _, word := range language.English().Guesses(length) {
		if len(misses) < n && !language.English().IsAnswer(word) {
			misses = append(misses, word)
		}
	}
	return misses
}

var revealed = regexp.MustCompile(`The word was \*\*([A-Z]+)\*\*`)

// Answer learns today's word of en5 or en6, in the default zone, as a player
// could: by losing a game on a spare account, in a DM.
func (w *World) Answer(puzzle string) string {
	w.t.Helper()
	spare := w.Player("spare").InDM()
	var board *fakediscord.Message
	for _, miss := range Misses(int(puzzle[2]-'0'), 6) {
		board = spare.Do("wordle guess", "word", miss, "puzzle", puzzle)
	}
	Want(w.t, board, "The word was")
	return strings.ToLower(revealed.FindStringSubmatch(board.Text())[1])
}
