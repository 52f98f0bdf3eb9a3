package discord

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Respond gives an interaction its one answer.
func (c *Client) Respond(ctx context.Context, in *Interaction, callback Callback) error {
	path := "/interactions/" + in.ID.String() + "/" + url.PathEscape(in.Token) + "/callback"
	err := c.do(ctx, request{method: http.MethodPost, path: path}.with(callback.encode(), callback.Message.Files...))
	if failure := Failure(err); failure.Code == AlreadyAcknowledged && failure.Retried {
		return nil
	}
	return err
}

func webhook(in *Interaction) string {
	return "/webhooks/" + in.ApplicationID.String() + "/" + url.PathEscape(in.Token)
}

// Original stands for an interaction's answer, or else the message of its component.
const Original ID = 0

func onReply(method string, in *Interaction, reply ID) request {
	name := "@original"
	if reply != Original {
		name = reply.String()
	}
	return request{method: method, path: webhook(in) + "/messages/" + name}
}

// EditReply replaces [Original], or one of an interaction's follow-ups.
func (c *Client) EditReply(ctx context.Context, in *Interaction, reply ID, message Message) error {
	body := encodeFitting(message, Message.editBody)
	return c.do(ctx, onReply(http.MethodPatch, in, reply).with(body, message.Files...))
}

// OriginalID returns the ID of the message that [Original] stands for.
func (c *Client) OriginalID(ctx context.Context, in *Interaction) (ID, error) {
	return c.idFrom(ctx, onReply(http.MethodGet, in, Original))
}

// DeleteOriginal removes an interaction's answer.
func (c *Client) DeleteOriginal(ctx context.Context, in *Interaction) error {
	return c.do(ctx, onReply(http.MethodDelete, in, Original))
}

// FollowUp sends a further message for an answered interaction, and returns its ID.
func (c *Client) FollowUp(ctx context.Context, in *Interaction, message Message) (ID, error) {
	send := request{method: http.MethodPost, path: webhook(in), unrepeatable: true}
	return c.idFrom(ctx, send.with(encodeFitting(message, Message.newBody), message.Files...))
}

// NonceHolds is well within the "few minutes" for which Discord remembers a nonce.
const NonceHolds = time.Minute

// Post sends a message to a channel. For [NonceHolds], posts with the same nonce,
// of up to 25 characters, make one message.
func (c *Client) Post(ctx context.Context, channel ID, nonce string, message Message) error {
	_, err := c.NewPost(ctx, channel, nonce, message)
	return err
}

// posted is a message as Discord has stored it.
type posted struct {
	ID     ID
	Embeds []struct{}
	Flags  discordgo.MessageFlags
}

// check returns an error that is [Barred] if the message has lost its embeds. That is how Discord
// answers a bot that lacks Embed Links. Embeds that a moderator has hidden don't count.
func (p posted) check(sent Message) error {
	if len(p.Embeds) < len(sent.Embeds) && p.Flags&discordgo.MessageFlagsSuppressEmbeds == 0 {
		const code = discordgo.ErrCodeMissingPermissions
		return &Error{Status: http.StatusForbidden, Code: code, Detail: "the bot lacks Embed Links"}
	}
	return nil
}

func postsPath(channel ID) string { return "/channels/" + channel.String() + "/messages" }

// NewPost sends a message to a channel, once for each nonce, and returns the message's ID.
func (c *Client) NewPost(ctx context.Context, channel ID, nonce string, message Message) (ID, error) {
	body := encodeFitting(message, func(m Message) *messageBody {
		body := m.newBody()
		body.Nonce, body.EnforceNonce = nonce, true
		return body
	})
	post, err := decode[posted](c.call(ctx, asBot(http.MethodPost, postsPath(channel)).with(body)))
	if err != nil {
		return 0, err
	}
	if err := post.check(message); err != nil {
		// Should this fail, only its buttons are left.
		_ = c.do(ctx, asBot(http.MethodDelete, postsPath(channel)+"/"+post.ID.String()))
		return 0, err
	}
	return post.ID, nil
}

// EditPost replaces one of the bot's public messages, however old.
func (c *Client) EditPost(ctx context.Context, channel, post ID, message Message) error {
	edit := asBot(http.MethodPatch, postsPath(channel)+"/"+post.String())
	edited, err := decode[posted](c.call(ctx, edit.with(encodeFitting(message, Message.editBody))))
	return cmp.Or(err, edited.check(message))
}

// OpenThread undoes the archiving of a thread. It is [Barred] if the thread is locked.
func (c *Client) OpenThread(ctx context.Context, thread ID) error {
	return c.do(ctx, asBot(http.MethodPatch, "/channels/"+thread.String()).with([]byte(`{"archived":false}`)))
}

// OpenDM returns the channel of the bot's DM with a user. Keep it: Discord refuses
// a bot that opens many. A closed inbox shows only on a post, as [Unreachable].
func (c *Client) OpenDM(ctx context.Context, user ID) (channel ID, err error) {
	body := mustJSON(map[string]ID{"recipient_id": user})
	return c.idFrom(ctx, asBot(http.MethodPost, "/users/@me/channels").with(body))
}

// Application is the app that the token belongs to.
type Application struct {
	ID        ID     `json:"id"`
	Name      string `json:"name"`
	PublicKey string `json:"verify_key"`
	// Endpoint, if set, gets all interactions, and the gateway none.
	Endpoint string               `json:"interactions_endpoint_url"`
	Installs map[Install]struct{} `json:"integration_types_config"`
	// Now is the answer's Date, which a proxy may have set. LimitsNow is the time by its rate limit
	// headers, which a proxy passes on. Each is zero if the answer did not say.
	Now, LimitsNow time.Time `json:"-"`
	readAt         time.Time
}

// Clock returns the answer's Date, plus the time that has passed since it was read.
func (a Application) Clock() time.Time { return a.Now.Add(time.Since(a.readAt)) }

// InviteLink returns the link that adds an app's bot to a server, with all that the
// recap needs. Replies need no permission.
func InviteLink(app ID) string {
	const permissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionEmbedLinks
	const link = "https://discord.com/oauth2/authorize?client_id=%s&scope=bot%%20applications.commands&permissions=%d"
	return fmt.Sprintf(link, app, permissions)
}

// headerReader notes the headers of the answers that pass through it.
type headerReader struct {
	next   http.RoundTripper
	header http.Header
}

func (h *headerReader) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := h.next.RoundTrip(request)
	if err == nil {
		h.header = response.Header
	}
	return response, err
}

// Application returns the bot's own app.
func (c *Client) Application(ctx context.Context) (Application, error) {
	got := &headerReader{next: c.guard}
	read := asBot(http.MethodGet, "/applications/@me")
	read.client = clientOver(got)
	app, err := decode[Application](c.call(ctx, read))
	if err != nil {
		return app, err
	}
	app.readAt = time.Now()
	app.Now, _ = http.ParseTime(got.header.Get("Date"))
	reset, noReset := strconv.ParseFloat(got.header.Get("X-RateLimit-Reset"), 64)
	wait, noWait := strconv.ParseFloat(got.header.Get("X-RateLimit-Reset-After"), 64)
	if noReset == nil && noWait == nil {
		app.LimitsNow = time.UnixMilli(int64(1000 * (reset - wait)))
	}
	return app, nil
}

func appPath(app ID) string { return "/applications/" + app.String() }

// Emojis returns the app's own emojis.
func (c *Client) Emojis(ctx context.Context, app ID) ([]Emoji, error) {
	list, err := get[struct{ Items []Emoji }](ctx, c, appPath(app)+"/emojis")
	return list.Items, err
}

// CreateEmoji uploads a PNG as an emoji of the app, and waits until the route's
// rate limit allows another.
func (c *Client) CreateEmoji(ctx context.Context, app ID, name string, png []byte) (Emoji, error) {
	body := map[string]string{"name": name, "image": "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)}
	upload := request{method: http.MethodPost, path: appPath(app) + "/emojis", asBot: true, unrepeatable: true}
	got, err := c.call(ctx, upload.with(mustJSON(body)))
	if err == nil {
		err = Sleep(ctx, got.rest)
	}
	return decode[Emoji](got, err)
}

// ErrForeignHost means that an attachment's address is not one of Discord's.
var ErrForeignHost = errors.New("the attachment is not on one of Discord's hosts")

// Download returns up to limit bytes of an attachment. It goes only to Discord's
// own file hosts and to the client's origin, and follows no redirect.
func (c *Client) Download(ctx context.Context, attachment Attachment, limit int) ([]byte, error) {
	address, err := url.Parse(attachment.URL)
	hosts := []string{"https://cdn.discordapp.com", "https://media.discordapp.net", c.origin}
	if err != nil || !slices.Contains(hosts, originOf(address)) {
		return nil, ErrForeignHost
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, attachment.URL, nil)
	if err != nil {
		return nil, errorOf(err)
	}
	request.Header.Set("User-Agent", c.userAgent)
	// The file hosts have limits of their own, which are not the guard's concern.
	response, err := clientOver(c.guard.next).Do(request)
	if err != nil {
		return nil, errorOf(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, &Error{Status: response.StatusCode, Detail: "the attachment was not served"}
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)))
	if err != nil {
		return nil, fmt.Errorf("reading an attachment: %w", err)
	}
	return data, nil
}
