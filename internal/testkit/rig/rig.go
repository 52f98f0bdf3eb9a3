// Package rig runs a handler on a store of its own, with no Discord, for the quick tests of commands and its features.
package rig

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
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/testkit/control"
	"tilebot/state"
	"tilebot/state/core"
	"tilebot/state/servers"
)

// The people and the place.
const (
	Ann   = 1
	Bob   = 2
	Cy    = 3
	Admin = 4

	Guild   = 100
	Channel = 200
)

// Server is a handler on an embedded store, in one guild, on synctest's clock. It is
// that handler's Discord too.
type Server struct {
	T       *testing.T
	Handler *commands.Handler
	Store   *state.Store
	Dir     string
	// Locale, if set, is that of everyone's app.
	Locale string
	// Upload is what any attachment holds, and PostFailure what any post comes to.
	Upload      string
	PostFailure error
	// Nonces has one for each message that was posted.
	Nonces map[string]bool
	// Duel is the ID of the one that the test is about, if any.
	Duel uint64
	// RoleReach is what Discord says of any role.
	RoleReach discord.Reach
}

// Post notes the nonce, and fails as PostFailure says.
func (s *Server) Post(_ context.Context, _ discord.ID, nonce string, _ discord.Message) error {
	s.Nonces[nonce] = true
	return s.PostFailure
}

// Download returns Upload.
func (s *Server) Download(context.Context, discord.Attachment, int) ([]byte, error) {
	return []byte(s.Upload), nil
}

// OpenDM gives each user a channel of their own.
func (s *Server) OpenDM(_ context.Context, user discord.ID) (discord.ID, error) {
	return 1000 + user, nil
}

// Reach returns RoleReach.
func (s *Server) Reach(context.Context, discord.ID, discord.ID, discord.ID) (discord.Reach, error) {
	return s.RoleReach, nil
}

// InServer runs a test in a new server, beside other tests.
func InServer(t *testing.T, test func(*testing.T, *Server)) {
	t.Parallel()
	InNewServer(t, test)
}

// InNewServer runs a test in a new server, and waits for it.
func InNewServer(t *testing.T, test func(*testing.T, *Server)) { InServerWith(t, nil, test) }

// InServerWith runs a test in a new server that has those languages.
func InServerWith(t *testing.T, languages *language.Set, test func(*testing.T, *Server)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)))
		s := &Server{T: t, Nonces: map[string]bool{}, RoleReach: discord.Reach{BotManagesRoles: true, BelowBot: true, BelowMember: true}}
		s.Dir = t.TempDir()
		s.Start(languages)
		defer func() { _ = s.Store.Close() }()
		test(t, s)
	})
}

// Start stops the bot if it runs, and starts it with those languages.
func (s *Server) Start(languages *language.Set) {
	if s.Store != nil {
		s.Must(s.Store.Close())
	}
	var err error
	s.Store, err = state.Open(s.T.Context(), state.Options{Dir: s.Dir, Languages: languages})
	s.Must(err)
	s.Must(s.Store.Prepare(s.T.Context()))
	s.Handler, err = commands.New(commands.Options{Store: s.Store, Discord: s, Members: s})
	s.Must(err)
}

// Must ends the test on an error.
func (s *Server) Must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

// Act returns an interaction that is made a moment from now, which it waits for.
func Act(user discord.ID, kind discord.InteractionType) *discord.Interaction {
	time.Sleep(time.Millisecond)
	id := discord.ID(time.Since(discord.ID(0).Time()).Milliseconds()) << 22
	in := &discord.Interaction{ID: id, Type: kind, GuildID: Guild, ChannelID: Channel, BotPermissions: MayPost}
	in.Member.User = discord.User{ID: user, Username: fmt.Sprint("user", user)}
	if user == Admin {
		in.Member.Permissions = discord.ManageServer | discordgo.PermissionManageRoles
	}
	return in
}

// Command takes options as Discord sends them, such as `word="crane"` or `hard=true`.
func Command(user discord.ID, path string, options ...string) *discord.Interaction {
	in := Act(user, discord.SlashCommand)
	var subcommand discord.OptionValue
	in.Data.Name, subcommand.Name, _ = strings.Cut(path, " ")
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		subcommand.Options = append(subcommand.Options, discord.OptionValue{Name: name, Value: json.RawMessage(value)})
	}
	in.Data.Options = []discord.OptionValue{subcommand}
	return in
}

// Guess returns a guess by command.
func Guess(user discord.ID, word string) *discord.Interaction {
	return Command(user, "wordle guess", fmt.Sprintf("word=%q", word))
}

// Press returns a press of the control with that ID.
func Press(user discord.ID, customID string) *discord.Interaction {
	in := Act(user, discord.ComponentUse)
	in.Message.ID, in.Data.CustomID = 300, customID
	return in
}

// Submit returns the submission of a text box.
func (s *Server) Submit(user discord.ID, box discord.Modal, typed string) *discord.Interaction {
	in := Press(user, box.CustomID)
	in.Type = discord.ModalSubmit
	s.Must(json.Unmarshal(fmt.Appendf(nil, `{"components":[{"component":{"value":%q}}]}`, typed), &in.Data))
	return in
}

// Shape is what a reply does, whatever its words.
type Shape struct {
	Type             discord.CallbackType
	Private, Refused bool
}

// The usual shapes.
var (
	ToAll         = Shape{Type: discord.Send}
	ToPlayer      = Shape{Type: discord.Send, Private: true}
	Refusal       = Shape{Type: discord.Send, Private: true, Refused: true}
	Redrawn       = Shape{Type: discord.Update}
	RefusedRedraw = Shape{Type: discord.Update, Refused: true}
	Ignored       = Shape{Type: discord.Acknowledge, Refused: true}
	TextBox       = Shape{Type: discord.OpenModal}
)

// ShapeOf returns what a reply does.
func ShapeOf(reply commands.Reply) Shape {
	// An update cannot change who sees a message.
	return Shape{reply.Type, reply.Type == discord.Send && reply.Message.Private, reply.Refused}
}

// Want returns an interaction's reply, which must have that shape and come with no fault.
func (s *Server) Want(want Shape, in *discord.Interaction) commands.Reply {
	s.T.Helper()
	in.Locale = cmp.Or(in.Locale, s.Locale)
	reply, fault := s.Handler.Route(in).Run(s.T.Context())
	if got := ShapeOf(reply); got != want || fault != nil {
		s.T.Fatalf("the reply is %+v, want %+v; fault: %v\n%+v", got, want, fault, reply.Message)
	}
	return reply
}

// Controls returns the custom IDs in a message that lead to route.
func Controls(m discord.Message, route control.Route) (ids []string) {
	for _, component := range slices.Concat(m.Rows...) {
		if leadsTo, _ := control.Parse(component.CustomID); leadsTo == route {
			ids = append(ids, component.CustomID)
		}
	}
	return ids
}

// Button returns the custom ID of the first control that leads to route.
func (s *Server) Button(m discord.Message, route control.Route) string {
	s.T.Helper()
	ids := Controls(m, route)
	if len(ids) == 0 {
		s.T.Fatalf("no control %q in %+v", route, m)
	}
	return ids[0]
}

// WantSecret fails if a message holds word anywhere.
func (s *Server) WantSecret(word string, m discord.Message) {
	s.T.Helper()
	if shown := strings.ToLower(fmt.Sprint(m)); strings.Contains(shown, word) {
		s.T.Errorf("%q is given away in %s", word, shown)
	}
}

// Player returns a user's record.
func (s *Server) Player(user ids.Player) *player.Player {
	s.T.Helper()
	p, err := s.Store.Player(s.T.Context(), user, time.Now())
	s.Must(err)
	return p
}

// Today returns a user's latest game of five English letters.
func (s *Server) Today(user ids.Player) wordle.Game {
	s.T.Helper()
	return s.Player(user).Dailies[player.SeriesOf(wordle.English5, 0)].Game
}

// WantGuesses checks those of Ann's daily game.
func (s *Server) WantGuesses(want ...string) {
	s.T.Helper()
	if got := s.Today(Ann).Guesses; !slices.Equal(got, want) {
		s.T.Fatalf("the stored guesses are %q, want %q", got, want)
	}
}

// AnnsTable returns the table of Ann's solo game.
func (s *Server) AnnsTable() memory.Table {
	s.T.Helper()
	game, err := s.Store.Solo(s.T.Context(), Ann, false)
	s.Must(err)
	return game.Table
}

// WantLibrary checks the library's words.
func (s *Server) WantLibrary(want ...string) {
	s.T.Helper()
	library, err := s.Store.Library(s.T.Context(), Guild)
	s.Must(err)
	if !slices.EqualFunc(library.Words, want, func(e wordle.Entry, word string) bool { return e.Word == word }) {
		s.T.Fatalf("the library is %v, want %q", library.Words, want)
	}
}

// PairsOf returns the two cards of each face.
func PairsOf(table memory.Table) [][]int {
	pairs := make([][]int, len(table.Faces)/2)
	for card, face := range table.Faces {
		pairs[face] = append(pairs[face], card)
	}
	return pairs
}

// NeverAnAnswer is a valid guess.
const NeverAnAnswer = "aahed"

// TextOf returns all the text of a message.
func TextOf(m discord.Message) string {
	text := m.Content
	for _, embed := range m.Embeds {
		text += "\n" + embed.Title + "\n" + embed.Description + "\n" + embed.Footer.Text
	}
	return text
}

// WantText fails unless a message has each part.
func (s *Server) WantText(m discord.Message, parts ...string) {
	s.T.Helper()
	for _, part := range parts {
		if !strings.Contains(TextOf(m), part) {
			s.T.Fatalf("no %q in:\n%s", part, TextOf(m))
		}
	}
}

// WantNoText fails if a message has any part.
func (s *Server) WantNoText(m discord.Message, parts ...string) {
	s.T.Helper()
	for _, part := range parts {
		if strings.Contains(TextOf(m), part) {
			s.T.Fatalf("%q is in:\n%s", part, TextOf(m))
		}
	}
}

// Labelled returns the custom ID of the first button whose label holds text.
func (s *Server) Labelled(m discord.Message, text string) string {
	s.T.Helper()
	for _, component := range slices.Concat(m.Rows...) {
		if strings.Contains(component.Label, text) {
			return component.CustomID
		}
	}
	s.T.Fatalf("no button %q in %+v", text, m)
	return ""
}

// Do returns an interaction's reply, which must come with no fault.
func (s *Server) Do(in *discord.Interaction) commands.Reply {
	s.T.Helper()
	in.Locale = cmp.Or(in.Locale, s.Locale)
	reply, fault := s.Handler.Route(in).Run(s.T.Context())
	s.Must(fault)
	return reply
}

// Say runs a command, and returns its reply's message.
func (s *Server) Say(user discord.ID, path string, options ...string) discord.Message {
	s.T.Helper()
	return s.Do(Command(user, path, options...)).Message
}

// Click presses a button, and returns its reply's message.
func (s *Server) Click(user discord.ID, m discord.Message, label string) discord.Message {
	s.T.Helper()
	return s.Do(Press(user, s.Labelled(m, label))).Message
}

// Fill presses a button, and submits the text box that it opens.
func (s *Server) Fill(user discord.ID, m discord.Message, label, typed string) discord.Message {
	s.T.Helper()
	return s.Do(s.Submit(user, s.Want(TextBox, Press(user, s.Labelled(m, label))).Modal, typed)).Message
}

// Pick chooses the first option of a message's selects whose label holds text.
func (s *Server) Pick(user discord.ID, m discord.Message, text string) discord.Message {
	s.T.Helper()
	for _, list := range slices.Concat(m.Rows...) {
		if i := slices.IndexFunc(list.Options, func(o discord.SelectOption) bool { return strings.Contains(o.Label, text) }); i >= 0 {
			in := Press(user, list.CustomID)
			in.Data.Values = []string{list.Options[i].Value}
			return s.Do(in).Message
		}
	}
	s.T.Fatalf("no option %q in %+v", text, m)
	return discord.Message{}
}

// Win solves a player's five-letter word of the day, and returns the board.
func (s *Server) Win(user discord.ID) discord.Message {
	s.T.Helper()
	return s.WinPuzzle(user, wordle.English5)
}

// WinPuzzle solves a player's word of the day in a puzzle, and returns the board.
func (s *Server) WinPuzzle(user discord.ID, puzzle wordle.Puzzle) discord.Message {
	s.T.Helper()
	option := fmt.Sprintf("puzzle=%q", puzzle)
	s.Say(user, "wordle play", option)
	answer := s.Player(ids.Player(user)).Dailies[player.SeriesOf(puzzle, Guild)].Game.Answer
	return s.Say(user, "wordle guess", fmt.Sprintf("word=%q", answer), option)
}

// ZebraChallenge has cy set the word ZEBRA, and returns its post.
func (s *Server) ZebraChallenge() discord.Message {
	s.T.Helper()
	return *s.Do(Command(Cy, "wordle challenge", `word="zebra"`)).FollowUp
}

// MidGame deals a player a board of that size, and returns it with a card turned.
func (s *Server) MidGame(user discord.ID, size string) discord.Message {
	s.T.Helper()
	return s.Click(user, s.Say(user, "memory play", fmt.Sprintf("size=%q", size)), "A1")
}

// SleepUntil waits for an hour of a day of June 2026, in UTC. Servers start at noon on the 10th.
func SleepUntil(day, hour int) {
	time.Sleep(time.Until(time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC)))
}

// WordOn waits for noon on a day of June, and returns the five-letter word that a stranger has then.
func (s *Server) WordOn(day int) string {
	SleepUntil(day, 12)
	const stranger = 99
	s.Say(stranger, "wordle play", `puzzle="en5"`)
	return s.Today(stranger).Answer
}

// WinDaily has ann win at noon on those days of June.
func (s *Server) WinDaily(first, last int) {
	for day := first; day <= last; day++ {
		SleepUntil(day, 12)
		s.Win(Ann)
	}
}

// SweepUntil lets time pass as it does for a running bot, if coarsely.
func (s *Server) SweepUntil(day, hour int) {
	for end := time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC); time.Now().Before(end); {
		time.Sleep(time.Until(time.Now().Truncate(time.Hour).Add(time.Hour)))
		if time.Now().UTC().Hour() < 2 {
			s.Must(s.Store.Sweep(s.T.Context(), time.Now()))
		}
	}
}

// AnnsPairs returns those that Ann's solo game was dealt from a deck.
func (s *Server) AnnsPairs() []memory.Pair {
	s.T.Helper()
	game, err := s.Store.Solo(s.T.Context(), Ann, false)
	s.Must(err)
	return game.Look.Pairs
}

// Recap returns the recap that is due now, or nil.
func (s *Server) Recap() *recap.Recap {
	s.T.Helper()
	report, err := s.Store.DailyRecaps().Claim(s.T.Context(), store.JobOf(servers.RecapJob, ids.Server(Guild)), time.Now())
	s.Must(err)
	return report
}

// SetRole has the admin give a role to an option of the setup.
func (s *Server) SetRole(option string, role discord.Role) discord.Message {
	return s.Do(RoleOption(option, role)).Message
}

// Results returns the rows of the admin's file, without its header.
func (s *Server) Results(options ...string) []string {
	s.T.Helper()
	file := s.Attached(s.Want(ToPlayer, Command(Admin, "wordle-admin results", options...)).Message, "results")
	rows, headed := strings.CutPrefix(file, "\ufeffmember,date,word,guesses,solved,hint used\r\n")
	if !headed {
		s.T.Fatalf("the file starts with %.60q", file)
	}
	return strings.Split(strings.TrimSuffix(rows, "\r\n"), "\r\n")
}

// WantResults checks the rows of a results file.
func (s *Server) WantResults(got []string, want ...string) {
	s.T.Helper()
	if !slices.Equal(got, want) {
		s.T.Fatalf("the results are %q, want %q", got, want)
	}
}

// Speak has the admin change the server's language.
func (s *Server) Speak(code language.Code) discord.Message {
	s.T.Helper()
	return s.Say(Admin, "wordle-admin setup", fmt.Sprintf("language=%q", code))
}

// RoleOption returns the admin's setup command with a role in an option.
func RoleOption(option string, role discord.Role) *discord.Interaction {
	in := Command(Admin, "wordle-admin setup", fmt.Sprintf(`%s="%d"`, option, role.ID))
	in.Data.Resolved.Roles = map[discord.ID]discord.Role{role.ID: role}
	return in
}

// Claim returns the work of the first job of a duty that is due at that time, or nil.
func Claim[W any](s *Server, duty core.Duty[W], at time.Time) *W {
	s.T.Helper()
	due, err := s.Store.DB.Due(s.T.Context(), at, duty.Kind)
	if s.Must(err); len(due) == 0 {
		return nil
	}
	work, err := duty.Claim(s.T.Context(), due[0], at)
	s.Must(err)
	return work
}

// Settle ends work as Discord's answer would.
func Settle[W any](s *Server, duty core.Duty[W], work *W, result core.Result) {
	s.T.Helper()
	_, err := duty.Settle(s.T.Context(), work, core.Outcome{Result: result, Began: time.Now(), Ended: time.Now()})
	s.Must(err)
}

// DuePost returns what the first post that is due at that time is to show.
func (s *Server) DuePost(at time.Time) discord.Message {
	s.T.Helper()
	message, err := s.Handler.Draw(s.T.Context(), Claim(s, s.Store.Edits(), at), at)
	s.Must(err)
	return *message
}
