package chat

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/game/player"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/view"
	"tilebot/state"
	"tilebot/state/core"
	"tilebot/state/players"
)

// Discord is what handlers need of Discord before they can reply.
type Discord interface {
	// Post sends a message to a channel. Posts with the same nonce make one message.
	Post(ctx context.Context, channel discord.ID, nonce string, message discord.Message) error
	// Download returns up to limit bytes of an attachment.
	Download(ctx context.Context, attachment discord.Attachment, limit int) ([]byte, error)
}

// Members is what reminders and the champion's role need of Discord.
type Members interface {
	// OpenDM returns the channel of the bot's direct messages with a user.
	OpenDM(ctx context.Context, user discord.ID) (discord.ID, error)
	// Reach tells whether the bot, and a member, can hand out a role.
	Reach(ctx context.Context, guild, member, role discord.ID) (discord.Reach, error)
}

// PostBudget leaves a slow post time to be reported, and the rest saved.
const PostBudget = 5 * time.Second

// BoxBudget is how long a reply that cannot be deferred waits for the store: once for its
// language, and once more for what it would show.
const BoxBudget = 500 * time.Millisecond

// Bot is what all requests share.
type Bot struct {
	Store   *state.Store
	Discord Discord
	// Members is nil if the host offers no reminders or roles.
	Members Members
	Views   *view.Set
	// MissShows is how long two cards that do not match stay up.
	MissShows time.Duration
	// PrivacyURL is the address of the host's privacy policy, if they have given one.
	PrivacyURL string
	// Refusals has those of all features.
	Refusals []Refusal
}

// Request is one interaction on its way through a handler.
//
// Its own view draws private messages, in the language that the player chose, else their app's, else
// their server's. Public draws the rest, in the server's language, or outside a server in the player's.
type Request struct {
	*Bot
	view.View
	Public view.View
	In     *discord.Interaction
	Action state.Action
	// Losses is news that the reply must give. The store hands it out once, with a board or a visit.
	Losses []player.Loss
	// Discord's time was known when the host's clock showed knownAt.
	known, knownAt time.Time
}

// Receive returns the request of an interaction that has just arrived.
func (b *Bot) Receive(in *discord.Interaction) Request {
	invoker := in.Invoker()
	r := Request{Bot: b, In: in, known: in.ID.Time(), knownAt: time.Now(), Action: state.Action{
		ID: ids.Action(in.ID), At: in.ID.Time(), Press: pressOf(in), Audience: new(core.Audience),
		Player: ids.Player(invoker.User.ID), Name: invoker.Name(), Server: ids.Server(in.Server()),
	}}
	r.Speak()
	return r
}

// pressOf returns a number that is the same for both halves of a double click, which
// Discord sends as two interactions.
func pressOf(in *discord.Interaction) once.Key {
	if in.Type != discord.ComponentUse {
		return once.Key(in.ID)
	}
	return once.KeyOf(in.Message.ID.String() + in.Data.CustomID + strings.Join(in.Data.Values, " "))
}

// Listen learns which languages the player and their server have chosen.
func (r *Request) Listen(ctx context.Context) error {
	err := r.Store.Listen(ctx, r.Action)
	r.Speak()
	return err
}

// Moved takes up the languages that a move has read, and reads them if it has not. err is the move's.
func (r *Request) Moved(ctx context.Context, err error) {
	if errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrUncertain) {
		r.Speak()
		return
	}
	// The move may have counted, so a failure of this must not say otherwise.
	_ = r.Listen(ctx)
}

// Speak sets the request's views for its audience.
func (r *Request) Speak() {
	audience := r.Action.Audience
	servers := r.Views.Languages.First(audience.Server)
	readers := r.Views.Languages.First(audience.Player, language.OfLocale(r.In.Locale), audience.Server)
	r.View = r.Views.In(readers, servers)
	r.Public = r.Views.In(servers, servers)
	r.HasLeaderboards, r.Public.HasLeaderboards = r.Action.Server != 0, r.Action.Server != 0
	if r.Action.Server == 0 {
		r.Words = r.Language
		r.Public = r.View
	}
}

// SeenBy returns the view for a message that is private or not.
func (r *Request) SeenBy(private bool) view.View {
	if private {
		return r.View
	}
	return r.Public
}

// InPlace returns the view for what replaces the message whose button was pressed.
func (r *Request) InPlace() view.View { return r.SeenBy(r.In.OnPrivate()) }

// Now is the time at which to draw: the interaction's own, plus the time since
// it arrived. The host's clock plays no part, so all processes agree.
func (r *Request) Now() time.Time { return r.known.Add(time.Since(r.knownAt)) }

// NowAfter is now, once it has caught up with a moment that the store shows has
// passed. A press that arrived late would otherwise hold a newer miss up for as
// long as it was late.
func (r *Request) NowAfter(passed time.Time) time.Time {
	if r.Now().Before(passed) {
		r.known, r.knownAt = passed, time.Now()
	}
	return r.Now()
}

// Here returns the channel of the interaction.
func (r *Request) Here() ids.Channel { return ids.Channel(r.In.ChannelID) }

// May reports whether the member who acted has a permission.
func (r *Request) May(permission uint64) bool {
	return r.In.Member.Permissions&(permission|discord.Administrator) != 0
}

// Announce posts a message in a channel, once for each nonce.
func (r *Request) Announce(ctx context.Context, channel ids.Channel, nonce uint64, message discord.Message) error {
	ctx, cancel := context.WithTimeout(ctx, PostBudget)
	defer cancel()
	return r.Discord.Post(ctx, discord.ID(channel), strconv.FormatUint(nonce, 10), message)
}

// Player returns the record of whoever acted.
func (r *Request) Player(ctx context.Context) (*player.Player, error) {
	return r.Store.Player(ctx, r.Action.Player, r.Action.At)
}

// Visit makes the player a member of the server, and picks up their news.
func (r *Request) Visit(ctx context.Context) (players.Visitor, error) {
	visitor, err := r.Store.Visit(ctx, r.Action, nil)
	if visitor.Losses != nil {
		r.Losses = visitor.Losses
	}
	return visitor, err
}

// WithNews adds the news to a private reply, and has it follow any other, since it names words.
func (r *Request) WithNews(reply Reply) Reply {
	switch {
	case len(r.Losses) == 0:
	case reply.Message.Private:
		reply.Message.Content = r.View.Losses(r.Losses, reply.Message.Content)
	case reply.FollowUp != nil && reply.FollowUp.Private:
		reply.FollowUp.Content = r.View.Losses(r.Losses, reply.FollowUp.Content)
	default:
		reply.FollowUp = new(view.Notice(r.View.Losses(r.Losses, "")))
	}
	return reply
}
