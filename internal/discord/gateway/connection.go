package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"tilebot/internal/discord"
)

// closeTimeout limits the writing of a close frame to a peer that may be gone.
const closeTimeout = 250 * time.Millisecond

// connector makes the connections of one Run.
type connector struct {
	options Options
	policy  policy
	// sessions counts discordgo Sessions, which outlive their connections by a second.
	sessions sync.WaitGroup
}

// connection is the state of one attempt.
type connection struct {
	attempt       attempt
	onInteraction func(*discord.Interaction)
	readyTimer    *time.Timer

	mu      sync.Mutex // held while an event is handled
	session session
	ended   bool
}

func (c *connector) connect(ctx context.Context, a attempt) outcome {
	life, end := context.WithCancelCause(ctx)
	defer end(nil)
	conn := &connection{attempt: a, onInteraction: c.options.OnInteraction, session: a.session}
	conn.readyTimer = time.AfterFunc(c.policy.readyTimeout, func() { end(errNotReady) })
	defer conn.readyTimer.Stop()

	remote, err := c.dial(life, a.url)
	if err != nil {
		end(fmt.Errorf("cannot reach the gateway: %w", err))
		return outcome{session: a.session, err: context.Cause(life)}
	}
	defer remote.Close()

	ours, theirs := net.Pipe()
	c.sessions.Go(func() { serveSession(theirs, c.options.Token, a, conn.handle) })
	local, err := acceptSession(ours)
	if err != nil {
		ours.Close()
		return outcome{session: a.session, err: err}
	}

	r := &relay{remote: remote, local: local, policy: c.policy, sequence: conn.sequence, onInteraction: conn.interact}
	if a.session.ID != "" {
		r.resume = &resumeData{Token: c.options.Token, SessionID: a.session.ID, Sequence: a.session.sequence}
	}
	wait := r.start(end)
	<-life.Done()

	code := websocket.CloseServiceRestart // 1000 and 1001 would end the session
	if ctx.Err() != nil {
		code = websocket.CloseNormalClosure
	}
	_ = remote.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(closeTimeout))
	remote.Close()
	wait()
	return outcome{session: conn.finish(), greeted: r.greeted, err: context.Cause(life)}
}

func (c *connector) dial(ctx context.Context, url string) (*websocket.Conn, error) {
	// The websocket handshake does not watch ctx, so closing the socket is what interrupts it.
	keep := func() bool { return true }
	dialer := websocket.Dialer{
		Proxy: http.ProxyFromEnvironment,
		NetDialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			socket, err := new(net.Dialer).DialContext(ctx, network, address)
			if err == nil {
				keep = context.AfterFunc(ctx, func() { socket.Close() })
			}
			return socket, err
		},
	}
	url = strings.TrimSuffix(url, "/") + "/?v=" + discord.APIVersion + "&encoding=json"
	remote, _, err := dialer.DialContext(ctx, url, http.Header{"User-Agent": {c.options.UserAgent}}) //nolint:bodyclose // the dialer has closed it
	keep()
	return remote, err
}

// interact gets every interaction, from the relay.
func (c *connection) interact(sequence int64, in *discord.Interaction) {
	defer logPanic(c.attempt.log)
	c.mu.Lock()
	c.session.sequence = max(c.session.sequence, sequence)
	c.mu.Unlock()
	if c.onInteraction != nil {
		c.onInteraction(in)
	}
}

// handle gets the other dispatches, the first from within Session.Open and the rest from the read loop.
func (c *connection) handle(_ *discordgo.Session, event *discordgo.Event) {
	defer logPanic(c.attempt.log)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return
	}
	c.session.sequence = max(c.session.sequence, event.Sequence)
	switch event.Type {
	case "READY":
		// discordgo.Ready lacks the resume URL. If the id is unreadable, the shard identifies next time.
		_ = json.Unmarshal(event.RawData, &c.session)
		fallthrough
	case "RESUMED":
		if c.readyTimer.Stop() {
			c.attempt.onReady()
		}
	}
}

func (c *connection) sequence() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session.sequence
}

// finish returns the session as it stands. No callback runs afterwards.
func (c *connection) finish() session {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended = true
	return c.session
}
