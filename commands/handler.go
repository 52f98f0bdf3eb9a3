// Package commands is tilebot's conversation: one table of slash commands and
// controls with their handlers. A handler returns its reply and holds no socket
// or Redis client, so the gateway and the HTTP endpoint share all of it.
package commands

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/internal/view/control"
	"tilebot/state"
)

// Discord is what handlers need of Discord before they can reply.
type Discord interface {
	// Post sends a message to a channel. Posts with the same nonce make one message.
	Post(ctx context.Context, channel ID, nonce string, message Message) error
	// Download returns up to limit bytes of an attachment.
	Download(ctx context.Context, attachment Attachment, limit int) ([]byte, error)
}

// Members is what reminders and the champion's role need of Discord.
type Members interface {
	// OpenDM returns the channel of the bot's direct messages with a user.
	OpenDM(ctx context.Context, user ID) (ID, error)
	// Reach tells whether the bot, and a member, can hand out a role.
	Reach(ctx context.Context, guild, member, role ID) (Reach, error)
}

// Options configures a [Handler].
type Options struct {
	Store   *state.Store
	Discord Discord
	// Without Members, nobody can turn on a reminder or a role for the champion.
	Members Members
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
	store     *state.Store
	discord   Discord
	members   Members
	languages *language.Set
	// themes is for their names and handles. A view has them in its own language.
	themes    view.Themes
	voices    map[language.Code]func() voice
	missShows time.Duration
	privacy   string

	commands map[string]entry
	controls map[control.Route]entry

	emojis      atomic.Pointer[view.Emojis]
	mentions    atomic.Pointer[view.Mentions]
	queues      map[lane]*queue
	tilesWanted chan state.LanguageCode
}

// New returns a handler, or an error that says what is wrong with the options.
func New(options Options) (*Handler, error) {
	if options.MissShows < 0 {
		return nil, fmt.Errorf("a miss cannot show for %s", options.MissShows)
	}
	if options.PrivacyURL != "" && !view.IsLink(options.PrivacyURL) {
		return nil, fmt.Errorf("the privacy policy's address, %q, is not one that a message can link to", options.PrivacyURL)
	}
	themes, err := loadThemes(options.Themes)
	if err != nil {
		return nil, err
	}
	h := &Handler{
		store: options.Store, discord: options.Discord, members: options.Members, themes: themes, privacy: options.PrivacyURL,
		voices: map[language.Code]func() voice{}, tilesWanted: make(chan state.LanguageCode, 1),
		missShows: cmp.Or(options.MissShows, DefaultMissShows),
		commands:  map[string]entry{}, controls: controlTable(),
		queues: map[lane]*queue{files: newQueue(), analyses: newQueue()},
	}
	if options.Store != nil {
		h.languages = options.Store.Languages()
	}
	for _, in := range h.languages.All() {
		h.voices[in.Code()] = sync.OnceValue(func() voice { return translateThemes(view.View{Language: in}, themes, options.Themes) })
	}
	for _, group := range commandTable(h.viewFor(language.EnglishCode)) {
		for _, command := range group.commands {
			command.needs = max(command.needs, group.needs)
			h.commands[group.name+" "+command.name] = command.entry
		}
	}
	return h, nil
}

// UseEmojis gives the handler the app's uploaded emojis. Boards are drawn in
// lettered tiles once a whole set is among them.
func (h *Handler) UseEmojis(uploaded []Emoji) {
	h.emojis.Store(view.NewEmojis(uploaded, h.languages, func(code language.Code) {
		select {
		case h.tilesWanted <- code:
		default:
		}
	}))
}

// TilesWanted gives the languages whose boards have been drawn in squares for lack of uploaded
// tiles. One that is not taken at once comes again with its next board.
func (h *Handler) TilesWanted() <-chan state.LanguageCode { return h.tilesWanted }

// UseCommandIDs gives the handler the IDs of the registered commands, by name.
// Messages then name a command by a link that fills it in.
func (h *Handler) UseCommandIDs(ids map[string]ID) {
	h.mentions.Store(view.NewMentions(definitionsIn(h.viewFor(language.EnglishCode), false), ids))
}

// Draw returns what a post that has been claimed with [state.Store.ClaimPost] is to show at now.
func (h *Handler) Draw(edit *state.Edit, now time.Time) Message {
	switch v := h.viewFor(edit.Language); edit.Shows {
	case state.RacePost:
		return v.Race(edit.Race, now)
	case state.ResultsPost:
		return v.Results(edit.Results)
	default:
		return v.CoopMoved()
	}
}

// Remind returns the DM of a reminder that has been claimed with [state.Store.ClaimReminder].
func (h *Handler) Remind(nudge *state.Nudge) Message {
	return h.viewFor(nudge.Language).Reminder(nudge.Stakes, nudge.Ends)
}

// Recap returns the post of a recap that has been claimed with [state.Store.ClaimRecap].
func (h *Handler) Recap(report *state.Recap) Message {
	return h.viewFor(report.Language).Recap(*report)
}

// Call is an interaction matched to its handler.
type Call struct {
	// Name is the command's path or the control's route, or "unknown": never text
	// of the user's choosing.
	Name string
	// Public says that a command's reply is meant for everyone. A reply that has to
	// be deferred is made public or private for good at that moment.
	Public bool
	// Urgent says that the reply cannot be deferred, and that the call plays no move.
	Urgent bool

	entry   entry
	request request
}

// request is one interaction on its way through a handler.
type request struct {
	*Handler
	in       *discord.Interaction
	action   state.Action
	audience state.Audience
	// view draws for whoever acted, and public for everyone where they are.
	view, public view.View
	// args are those of a control's custom ID, with zero for any extra that it lacks.
	args []uint64
	// losses is news that the reply must give.
	losses []state.Loss
	// Discord's time was known when the host's clock showed knownAt.
	known, knownAt time.Time
}

// now is the time at which to draw: the interaction's own, plus the time since
// it arrived. The host's clock plays no part, so all processes agree.
func (r *request) now() time.Time { return r.known.Add(time.Since(r.knownAt)) }

// nowAfter is now, once it has caught up with a moment that the store shows has
// passed. A press that arrived late would otherwise hold a newer miss up for as
// long as it was late.
func (r *request) nowAfter(passed time.Time) time.Time {
	if r.now().Before(passed) {
		r.known, r.knownAt = passed, time.Now()
	}
	return r.now()
}

// pressOf returns a number that is the same for both halves of a double click, which
// Discord sends as two interactions.
func pressOf(in *Interaction) uint64 {
	if in.Type != discord.ComponentUse {
		return uint64(in.ID)
	}
	return view.Handle(in.Message.ID.String() + in.Data.CustomID)
}

// Route matches an interaction that has just arrived to its handler.
func (h *Handler) Route(in *Interaction) *Call {
	invoker := in.Invoker()
	call := &Call{request: request{Handler: h, in: in, known: in.ID.Time(), knownAt: time.Now(), action: state.Action{
		ID: uint64(in.ID), At: in.ID.Time(), Player: uint64(invoker.User.ID), Server: uint64(in.Server()), Name: invoker.Name(), Press: pressOf(in),
	}}}
	call.request.speak()
	switch in.Type {
	case discord.Autocomplete:
		call.Name, call.entry = "autocomplete", entry{run: suggest, urgent: true}
	case discord.SlashCommand:
		call.Name = in.Path()
		if call.entry = h.commands[call.Name]; call.entry.asks != "" {
			_, given := discord.Option[string](in, call.entry.asks)
			call.entry.urgent = !given
		}
	default:
		route, args := control.Parse(in.Data.CustomID)
		if entry := h.controls[route]; len(args) >= entry.args && len(args) <= entry.args+entry.extra {
			call.Name, call.entry, call.request.args = entry.label, entry, make([]uint64, entry.args+entry.extra)
			copy(call.request.args, args)
		}
	}
	if call.entry.run == nil {
		call.Name, call.entry = "unknown", entry{run: func(context.Context, *request) (Reply, error) { return Reply{}, errUnknown }}
	}
	call.Public, call.Urgent = call.entry.public && !call.request.private(), call.entry.urgent
	return call
}

// Run returns the reply, whatever happens. An error beside it is a fault of ours
// or of the store, for the log; the reply has already put it in a player's words.
func (c *Call) Run(ctx context.Context) (reply Reply, fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			reply, fault = c.request.explain(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	reply, err := c.run(ctx)
	if err != nil {
		reply, fault = c.request.explain(err)
	}
	return c.request.withNews(reply), fault
}

func (c *Call) run(ctx context.Context) (Reply, error) {
	r := &c.request
	if err := r.listen(ctx, c.entry.urgent); err != nil {
		return Reply{}, err
	}
	if err := r.check(c.entry.needs); err != nil {
		return Reply{}, err
	}
	if c.entry.lane == cheap {
		return c.entry.run(ctx, r)
	}
	return r.queues[c.entry.lane].inTurn(ctx, r.action.Player, func() (Reply, error) { return c.entry.run(ctx, r) })
}
