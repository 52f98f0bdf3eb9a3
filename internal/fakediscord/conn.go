package fakediscord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	gatewayPath = "/gateway"
	resumePath  = "/gateway-resume"

	opIdentify       Op = 2
	opPresence       Op = 3
	opVoiceState     Op = 4
	opResume         Op = 6
	opRequestMembers Op = 8

	closeUnknownOp            = 4001
	closeDecodeError          = 4002
	closeNotAuthenticated     = 4003
	closeBadToken             = 4004
	closeAlreadyAuthenticated = 4005
	closeInvalidSeq           = 4007
	closeRateLimited          = 4008
	closeTimedOut             = 4009
	closeInvalidShard         = 4010
	closeShardingRequired     = 4011
	closeInvalidVersion       = 4012
	closeInvalidIntents       = 4013
	closeDisallowedIntents    = 4014

	maxCommandSize    = 4096
	commandsPerMinute = 120
	// sendBacklog is how far a bot may fall behind before it is dropped.
	sendBacklog = 16384
)

// frame is a gateway payload, or a close frame if closeCode is set.
type frame struct {
	op        Op
	seq       int
	event     string
	data      []byte
	closeCode int
}

func invalidSession(resumable bool) frame {
	return frame{op: OpInvalidSession, data: strconv.AppendBool(nil, resumable)}
}

func (f frame) appendTo(buf []byte) []byte {
	if f.data == nil {
		f.data = []byte("null")
	}
	if f.event == "" {
		return fmt.Appendf(buf, `{"t":null,"s":null,"op":%d,"d":%s}`, f.op, f.data)
	}
	return fmt.Appendf(buf, `{"t":%q,"s":%d,"op":%d,"d":%s}`, f.event, f.seq, f.op, f.data)
}

// conn is one websocket. Methods other than the two loops need the gateway's mu.
type conn struct {
	gateway      *Gateway
	ws           *websocket.Conn
	out          chan frame
	viaResumeURL bool
	version      string
	session      *session
	window       rateWindow
}

func (g *Gateway) serve(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{WriteBufferSize: 16 << 10}
	ws, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	c := &conn{gateway: g, ws: ws, out: make(chan frame, sendBacklog), viaResumeURL: strings.HasPrefix(r.URL.Path, resumePath)}
	g.change(func() {
		if g.server.life.Err() != nil {
			ws.Close()
			return
		}
		g.conns[c] = true
		g.state.Dials++
		switch c.version = r.URL.Query().Get("v"); {
		case c.version != "9" && c.version != "10":
			c.close(closeInvalidVersion)
		case g.silence&NoHello == 0:
			c.send(frame{op: OpHello, data: fmt.Appendf(nil, `{"heartbeat_interval":%d}`, g.opts.HeartbeatInterval.Milliseconds())})
		}
		done := make(chan struct{})
		g.server.workers.Go(func() { c.writeLoop(done) })
		g.server.workers.Go(func() {
			defer close(done)
			c.readLoop()
		})
	})
}

func (c *conn) writeLoop(readerDone <-chan struct{}) {
	defer c.ws.Close()
	var buf []byte
	for {
		select {
		case f := <-c.out:
			if f.closeCode != 0 {
				c.sayGoodbye(f.closeCode, readerDone)
				return
			}
			buf = f.appendTo(buf[:0])
			if c.ws.WriteMessage(websocket.TextMessage, buf) != nil {
				return
			}
		case <-readerDone:
			return
		}
	}
}

// sayGoodbye lingers after the close frame, since closing a socket with unread
// input resets it, and the bot could lose the code.
func (c *conn) sayGoodbye(code int, readerDone <-chan struct{}) {
	const linger = 2 * time.Second
	if c.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(linger)) != nil {
		return
	}
	select {
	case <-readerDone:
	case <-time.After(linger):
	case <-c.gateway.server.life.Done():
	}
}

func (c *conn) readLoop() {
	g := c.gateway
	// The floor keeps a short interval from failing a bot on a busy machine.
	patience := max(2*g.opts.HeartbeatInterval, 30*time.Second)
	watchdog := time.AfterFunc(patience, func() { g.change(func() { c.close(closeTimedOut) }) })
	defer watchdog.Stop()
	// Record a close before echoing it, so that the bot cannot be back sooner.
	echo := c.ws.CloseHandler()
	c.ws.SetCloseHandler(func(code int, text string) error {
		g.change(func() { c.closedByBot(code) })
		return echo(code, text)
	})
	for {
		_, data, err := c.ws.ReadMessage()
		if err != nil {
			g.change(c.drop)
			return
		}
		watchdog.Reset(patience)
		g.change(func() {
			if g.conns[c] {
				c.receive(data)
			}
		})
	}
}

func (c *conn) closedByBot(code int) {
	if g := c.gateway; g.conns[c] {
		g.state.ClientCloses = append(g.state.ClientCloses, code)
		c.leaveSession(code != websocket.CloseNormalClosure && code != websocket.CloseGoingAway)
	}
}

func (c *conn) receive(data []byte) {
	g := c.gateway
	var command struct {
		Op   Op              `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	if len(data) > maxCommandSize || json.Unmarshal(data, &command) != nil {
		c.close(closeDecodeError)
		return
	}
	if command.Op == OpHeartbeat {
		// Heartbeats escape the rate limit, which a short interval would trip.
		g.state.Heartbeats++
		if g.silence&NoHeartbeatAcks == 0 {
			c.send(frame{op: OpHeartbeatAck})
		}
		return
	}
	if c.window.spend(time.Minute) > commandsPerMinute {
		c.close(closeRateLimited)
		return
	}
	switch command.Op {
	case opIdentify, opResume:
		var hi greeting
		switch {
		case json.Unmarshal(command.Data, &hi) != nil:
			c.close(closeDecodeError)
		case command.Op == opIdentify:
			c.identify(hi)
		default:
			c.resume(hi)
		}
	case opPresence, opVoiceState, opRequestMembers:
		if c.session == nil {
			c.close(closeNotAuthenticated)
		}
	default:
		c.close(closeUnknownOp)
	}
}

func (c *conn) send(f frame) {
	select {
	case c.out <- f:
	default:
		c.drop()
	}
}

func (c *conn) close(code int) {
	final := code == closeBadToken || code == closeInvalidSeq || code >= closeTimedOut && code <= closeDisallowedIntents
	c.leaveSession(!final)
	delete(c.gateway.conns, c)
	c.send(frame{closeCode: code})
	// A bot that has stopped reading must not hold the writer for ever.
	time.AfterFunc(5*time.Second, func() { c.ws.Close() })
}

func (c *conn) drop() {
	c.leaveSession(true)
	delete(c.gateway.conns, c)
	c.ws.Close()
}
