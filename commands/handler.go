// Package commands is tilebot's conversation: it lists the features, each of which is a package
// below it, and routes interactions to them. Features do not import each other. Besides its Feature, each
// exports only the views that the worker sends, or that the golden files here show beside those of others.
package commands

import (
	"cmp"
	"fmt"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state"
)

// The types that a program needs to name in order to use a [Handler].
type (
	// Interaction is a command, a press or a submitted text box. It is decoded from Discord's JSON with encoding/json.
	Interaction = discord.Interaction
	// Reply is what to send for an interaction. Its method Payload encodes it.
	Reply = chat.Reply
	// Theme is a set of pictures for the memory game.
	Theme = view.Theme
	// Card is one picture of a theme.
	Card = view.Card
	// ID is a snowflake. Zero is none.
	ID = discord.ID
	// Message is a whole message. Its method Payload encodes it.
	Message = discord.Message
	// Attachment is a file that someone has uploaded.
	Attachment = discord.Attachment
	// Reach says who can hand out a role.
	Reach = discord.Reach
)

// Options configures a [Handler].
type Options struct {
	Store   *state.Store
	Discord chat.Discord
	// Without Members, nobody can turn on a reminder or a role for the champion.
	Members chat.Members
	// Themes adds to the memory game's built-in themes.
	Themes []Theme
	// MissShows is how long two cards that do not match stay up. The default is
	// [DefaultMissShows].
	MissShows time.Duration
	// PrivacyURL, if set, is the address of the host's privacy policy, which a player's settings link to.
	PrivacyURL string
}

// DefaultMissShows is long enough to take in two pictures on a phone.
const DefaultMissShows = 1500 * time.Millisecond

// Handler answers interactions. It is safe for concurrent use.
type Handler struct {
	bot         chat.Bot
	commands    map[string]chat.Command
	rightClicks map[string]chat.Command
	controls    map[string]chat.Control
	queues      map[chat.Traits]*chat.Queue
	tilesWanted chan language.Code
}

// New returns a handler, or an error that says what is wrong with the options.
func New(options Options) (*Handler, error) {
	if options.MissShows < 0 {
		return nil, fmt.Errorf("a miss cannot show for %s", options.MissShows)
	}
	if options.PrivacyURL != "" && !view.IsLink(options.PrivacyURL) {
		return nil, fmt.Errorf(
			"the privacy policy's address, %q, is not one that a message can link to", options.PrivacyURL,
		)
	}
	var languages *language.Set
	if options.Store != nil {
		languages = options.Store.Languages()
	}
	views, err := view.NewSet(languages, options.Themes)
	if err != nil {
		return nil, err
	}
	h := &Handler{
		bot: chat.Bot{
			Store: options.Store, Discord: options.Discord, Members: options.Members, Views: views,
			MissShows: cmp.Or(options.MissShows, DefaultMissShows), PrivacyURL: options.PrivacyURL,
			Refusals: features.Refusals,
		},
		commands: map[string]chat.Command{}, rightClicks: map[string]chat.Command{},
		controls:    map[string]chat.Control{},
		queues:      map[chat.Traits]*chat.Queue{chat.FileWork: chat.NewQueue(), chat.AnalysisWork: chat.NewQueue()},
		tilesWanted: make(chan language.Code, 1),
	}
	for _, command := range features.Commands {
		h.commands[command.Path] = command
		if name := command.RightClick.Value; name != "" {
			h.rightClicks[name] = command
		}
	}
	for _, control := range features.Controls {
		h.controls[control.Route] = control
	}
	return h, nil
}

// UseEmojis gives the handler the app's uploaded emojis. Boards are drawn in
// lettered tiles once a whole set is among them.
func (h *Handler) UseEmojis(uploaded []discord.Emoji) {
	h.bot.Views.Emojis.Store(view.NewEmojis(uploaded, h.bot.Views.Languages, func(code language.Code) {
		select {
		case h.tilesWanted <- code:
		default:
		}
	}))
}

// TilesWanted gives the languages whose boards have been drawn in squares for lack of uploaded
// tiles. One that is not taken at once comes again with its next board.
func (h *Handler) TilesWanted() <-chan language.Code { return h.tilesWanted }

// UseCommandIDs gives the handler the IDs of the registered commands, by name.
// Messages then name a command by a link that fills it in.
func (h *Handler) UseCommandIDs(byName map[string]ID) {
	paths := view.Each(features.Commands, func(command chat.Command) string { return command.Path })
	h.bot.Views.Mentions.Store(view.NewMentions(paths, byName))
}
