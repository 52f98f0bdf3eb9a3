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

// connection is the state of one attempt.
type connection struct {
	*runner
	attempt
	readyTimer *time.Timer
	remote     *websocket.Conn // to Discord
	local      *websocket.Conn // to the Session
	resume     []byte          // if set, sent in place of the Session's identify

	mu    sync.Mutex // for session, and held while an event is handled
	ended bool

	writing sync.Mutex // for remote
	greeted bool       // the identify or resume has been sent

	interval    time.Duration // between heartbeats; 0 until the hello
	dispatching bool          // a dispatch has been passed on, so Session.Open returns
	resumed     bool          // all that was missed has been replayed
}

func (r *runner) connectSocket(ctx context.Context, a attempt) outcome {
	life, end := context.WithCancelCause(ctx)
	defer end(nil)
	c := &connection{runner: r, attempt: a, readyTimer: time.AfterFunc(r.readyTimeout, func() { end(errNotReady) })}
	defer c.readyTimer.Stop()
	if a.session.ID != "" {
		resume := frame[resumeData]{opResume, resumeData{r.Token, a.session.ID, a.session.sequence}}
		c.resume, _ = json.Marshal(resume) // strings and numbers cannot fail
	}

	err := c.dial(life)
	if err != nil {
		end(fmt.Errorf("cannot reach the gateway: %w", err))
		return outcome{session: a.session, err: context.Cause(life)}
	}
	defer c.remote.Close()

	ours, theirs := net.Pipe()
	r.sessions.Go(func() { c.serveSession(theirs) })
	if c.local, err = acceptSession(ours); err != nil {
		ours.Close()
		return outcome{session: a.session, err: err}
	}

	wait := c.relay(end)
	<-life.Done()

	code := websocket.CloseServiceRestart // 1000 and 1001 would end the session
	if ctx.Err() != nil {
		code = websocket.CloseNormalClosure
	}
	farewell := websocket.FormatCloseMessage(code, "")
	_ = c.remote.WriteControl(websocket.CloseMessage, farewell, time.Now().Add(closeTimeout))
	c.remote.Close()
	wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended = true // no callback runs from here on
	return outcome{session: c.session, greeted: c.greeted, err: context.Cause(life)}
}

func (c *connection) dial(ctx context.Context) (err error) {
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
	url := strings.TrimSuffix(c.url, "/") + "/?v=" + discord.APIVersion + "&encoding=json"
	//nolint:bodyclose // the dialer has closed it
	c.remote, _, err = dialer.DialContext(ctx, url, http.Header{"User-Agent": {c.UserAgent}})
	keep()
	return err
}

// interact gets every interaction, from the relay.
func (c *connection) interact(sequence int64, in *discord.Interaction) {
	defer logPanic(c.log)
	c.mu.Lock()
	c.session.sequence = max(c.session.sequence, sequence)
	c.mu.Unlock()
	c.OnInteraction(in)
}

// handle gets the other dispatches, the first from within Session.Open and the rest from the read loop.
func (c *connection) handle(_ *discordgo.Session, event *discordgo.Event) {
	defer logPanic(c.log)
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
			c.onReady()
		}
	}
}
