package commands_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view/control"
	"tilebot/state"
)

const (
	ann, bob, cy, admin = 1, 2, 3, 4
	guild, channel      = 100, 200
)

// server is a handler on an embedded store, in one guild, on synctest's clock. It is
// that handler's Discord too.
type server struct {
	t       *testing.T
	handler *commands.Handler
	store   *state.Store
	dir     string
	// locale, if set, is that of everyone's app.
	locale string
	// upload is what any attachment holds, and postFailure what any post comes to.
	upload      string
	postFailure error
	// nonces has one for each message that was posted.
	nonces map[string]bool
	// duel is the ID of the one that the test is about, if any.
	duel uint64
	// reach is what Discord says of any role.
	reach discord.Reach
}

func (s *server) Post(_ context.Context, _ discord.ID, nonce string, _ discord.Message) error {
	s.nonces[nonce] = true
	return s.postFailure
}

func (s *server) Download(context.Context, discord.Attachment, int) ([]byte, error) {
	return []byte(s.upload), nil
}

func (s *server) OpenDM(_ context.Context, user discord.ID) (discord.ID, error) {
	return 1000 + user, nil
}

func (s *server) Reach(context.Context, discord.ID, discord.ID, discord.ID) (discord.Reach, error) {
	return s.reach, nil
}

func inServer(t *testing.T, test func(*testing.T, *server)) {
	t.Parallel()
	inNewServer(t, test)
}

func inNewServer(t *testing.T, test func(*testing.T, *server)) { inServerWith(t, nil, test) }

func inServerWith(t *testing.T, languages *state.Languages, test func(*testing.T, *server)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)))
		s := &server{t: t, nonces: map[string]bool{}, reach: discord.Reach{BotManagesRoles: true, BelowBot: true, BelowMember: true}}
		s.dir = t.TempDir()
		s.start(languages)
		defer func() { _ = s.store.Close() }()
		test(t, s)
	})
}

// start stops the bot if it runs, and starts it with those languages.
func (s *server) start(languages *state.Languages) {
	if s.store != nil {
		s.must(s.store.Close())
	}
	var err error
	s.store, err = state.Open(s.t.Context(), state.Options{Dir: s.dir, Languages: languages})
	s.must(err)
	s.must(s.store.Prepare(s.t.Context()))
	s.handler, err = commands.New(commands.Options{Store: s.store, Discord: s, Members: s})
	s.must(err)
}

func (s *server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// act returns an interaction that is made a moment from now, which it waits for.
func act(user discord.ID, kind discord.InteractionType) *discord.Interaction {
	time.Sleep(time.Millisecond)
	id := discord.ID(time.Since(discord.ID(0).Time()).Milliseconds()) << 22
	in := &discord.Interaction{ID: id, Type: kind, GuildID: guild, ChannelID: channel, BotPermissions: mayPost}
	in.Member.User = discord.User{ID: user, Username: fmt.Sprint("user", user)}
	if user == admin {
		in.Member.Permissions = discord.ManageServer | discordgo.PermissionManageRoles
	}
	return in
}

// command takes options as Discord sends them, such as `word="crane"` or `hard=true`.
func command(user discord.ID, path string, options ...string) *discord.Interaction {
	in := act(user, discord.SlashCommand)
	var subcommand discord.OptionValue
	in.Data.Name, subcommand.Name, _ = strings.Cut(path, " ")
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		subcommand.Options = append(subcommand.Options, discord.OptionValue{Name: name, Value: json.RawMessage(value)})
	}
	in.Data.Options = []discord.OptionValue{subcommand}
	return in
}

func guess(user discord.ID, word string) *discord.Interaction {
	return command(user, "wordle guess", fmt.Sprintf("word=%q", word))
}

func press(user discord.ID, customID string) *discord.Interaction {
	in := act(user, discord.ComponentUse)
	in.Message.ID, in.Data.CustomID = 300, customID
	return in
}

func (s *server) submit(user discord.ID, box discord.Modal, typed string) *discord.Interaction {
	in := press(user, box.CustomID)
	in.Type = discord.ModalSubmit
	s.must(json.Unmarshal(fmt.Appendf(nil, `{"components":[{"component":{"value":%q}}]}`, typed), &in.Data))
	return in
}

// shape is what a reply does, whatever its words.
type shape struct {
	Type             discord.CallbackType
	Private, Refused bool
}

var (
	toAll         = shape{Type: discord.Send}
	toPlayer      = shape{Type: discord.Send, Private: true}
	refusal       = shape{Type: discord.Send, Private: true, Refused: true}
	redrawn       = shape{Type: discord.Update}
	refusedRedraw = shape{Type: discord.Update, Refused: true}
	ignored       = shape{Type: discord.Acknowledge, Refused: true}
	textBox       = shape{Type: discord.OpenModal}
)

func shapeOf(reply commands.Reply) shape {
	// An update cannot change who sees a message.
	return shape{reply.Type, reply.Type == discord.Send && reply.Message.Private, reply.Refused}
}

// want returns an interaction's reply, which must have that shape and come with no fault.
func (s *server) want(want shape, in *discord.Interaction) commands.Reply {
	s.t.Helper()
	in.Locale = cmp.Or(in.Locale, s.locale)
	reply, fault := s.handler.Route(in).Run(s.t.Context())
	if got := shapeOf(reply); got != want || fault != nil {
		s.t.Fatalf("the reply is %+v, want %+v; fault: %v\n%+v", got, want, fault, reply.Message)
	}
	return reply
}

// controls returns the custom IDs in a message that lead to route.
func controls(m discord.Message, route control.Route) (ids []string) {
	for _, component := range slices.Concat(m.Rows...) {
		if leadsTo, _ := control.Parse(component.CustomID); leadsTo == route {
			ids = append(ids, component.CustomID)
		}
	}
	return ids
}

func (s *server) button(m discord.Message, route control.Route) string {
	s.t.Helper()
	ids := controls(m, route)
	if len(ids) == 0 {
		s.t.Fatalf("no control %q in %+v", route, m)
	}
	return ids[0]
}

func (s *server) wantSecret(word string, m discord.Message) {
	s.t.Helper()
	if shown := strings.ToLower(fmt.Sprint(m)); strings.Contains(shown, word) {
		s.t.Errorf("%q is given away in %s", word, shown)
	}
}

func (s *server) player(user uint64) *player.Player {
	s.t.Helper()
	p, err := s.store.Player(s.t.Context(), user, time.Now())
	s.must(err)
	return p
}

func (s *server) today(user uint64) wordle.Game {
	s.t.Helper()
	return s.player(user).Dailies[player.SeriesOf(wordle.English5, 0)].Game
}

func (s *server) wantGuesses(want ...string) {
	s.t.Helper()
	if got := s.today(ann).Guesses; !slices.Equal(got, want) {
		s.t.Fatalf("the stored guesses are %q, want %q", got, want)
	}
}

func (s *server) annsTable() memory.Table {
	s.t.Helper()
	game, err := s.store.Solo(s.t.Context(), ann, false)
	s.must(err)
	return game.Table
}

func (s *server) wantLibrary(want ...string) {
	s.t.Helper()
	library, err := s.store.Library(s.t.Context(), guild)
	s.must(err)
	if !slices.EqualFunc(library.Words, want, func(e wordle.Entry, word string) bool { return e.Word == word }) {
		s.t.Fatalf("the library is %v, want %q", library.Words, want)
	}
}

// pairsOf returns the two cards of each face.
func pairsOf(table memory.Table) [][]int {
	pairs := make([][]int, len(table.Faces)/2)
	for card, face := range table.Faces {
		pairs[face] = append(pairs[face], card)
	}
	return pairs
}

// neverAnAnswer is a valid guess.
const neverAnAnswer = "aahed"

func textOf(m discord.Message) string {
	text := m.Content
	for _, embed := range m.Embeds {
		text += "\n" + embed.Title + "\n" + embed.Description + "\n" + embed.Footer.Text
	}
	return text
}

func (s *server) wantText(m discord.Message, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(textOf(m), part) {
			s.t.Fatalf("no %q in:\n%s", part, textOf(m))
		}
	}
}

func (s *server) wantNoText(m discord.Message, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if strings.Contains(textOf(m), part) {
			s.t.Fatalf("%q is in:\n%s", part, textOf(m))
		}
	}
}

// labelled returns the custom ID of the first button whose label holds text.
func (s *server) labelled(m discord.Message, text string) string {
	s.t.Helper()
	for _, component := range slices.Concat(m.Rows...) {
		if strings.Contains(component.Label, text) {
			return component.CustomID
		}
	}
	s.t.Fatalf("no button %q in %+v", text, m)
	return ""
}

// do returns an interaction's reply, which must come with no fault.
func (s *server) do(in *discord.Interaction) commands.Reply {
	s.t.Helper()
	in.Locale = cmp.Or(in.Locale, s.locale)
	reply, fault := s.handler.Route(in).Run(s.t.Context())
	s.must(fault)
	return reply
}

func (s *server) say(user discord.ID, path string, options ...string) discord.Message {
	s.t.Helper()
	return s.do(command(user, path, options...)).Message
}

func (s *server) click(user discord.ID, m discord.Message, label string) discord.Message {
	s.t.Helper()
	return s.do(press(user, s.labelled(m, label))).Message
}

func (s *server) fill(user discord.ID, m discord.Message, label, typed string) discord.Message {
	s.t.Helper()
	return s.do(s.submit(user, s.want(textBox, press(user, s.labelled(m, label))).Modal, typed)).Message
}

// pick chooses the first option of a message's selects whose label holds text.
func (s *server) pick(user discord.ID, m discord.Message, text string) discord.Message {
	s.t.Helper()
	for _, list := range slices.Concat(m.Rows...) {
		if i := slices.IndexFunc(list.Options, func(o discord.SelectOption) bool { return strings.Contains(o.Label, text) }); i >= 0 {
			in := press(user, list.CustomID)
			in.Data.Values = []string{list.Options[i].Value}
			return s.do(in).Message
		}
	}
	s.t.Fatalf("no option %q in %+v", text, m)
	return discord.Message{}
}

// win solves a player's five-letter word of the day, and returns the board.
func (s *server) win(user discord.ID) discord.Message {
	s.t.Helper()
	return s.winPuzzle(user, wordle.English5)
}

func (s *server) winPuzzle(user discord.ID, puzzle wordle.Puzzle) discord.Message {
	s.t.Helper()
	option := fmt.Sprintf("puzzle=%q", puzzle)
	s.say(user, "wordle play", option)
	answer := s.player(uint64(user)).Dailies[player.SeriesOf(puzzle, guild)].Game.Answer
	return s.say(user, "wordle guess", fmt.Sprintf("word=%q", answer), option)
}

// zebraChallenge has cy set the word ZEBRA, and returns its post.
func (s *server) zebraChallenge() discord.Message {
	s.t.Helper()
	return *s.do(command(cy, "wordle challenge", `word="zebra"`)).FollowUp
}

// midGame deals a player a board of that size, and returns it with a card turned.
func (s *server) midGame(user discord.ID, size string) discord.Message {
	s.t.Helper()
	return s.click(user, s.say(user, "memory play", fmt.Sprintf("size=%q", size)), "A1")
}

// sleepUntil waits for an hour of a day of June 2026, in UTC. Servers start at noon on the 10th.
func sleepUntil(day, hour int) {
	time.Sleep(time.Until(time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC)))
}
