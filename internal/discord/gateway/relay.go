package gateway

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"tilebot/internal/discord"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

type frame[T any] struct {
	Op   int `json:"op"`
	Data T   `json:"d"`
}

type resumeData struct {
	Token     string `json:"token"`
	SessionID string `json:"session_id"`
	Sequence  int64  `json:"seq"`
}

// relay carries frames between Discord and a discordgo Session. The Session sees one hello, then
// a dispatch, then dispatches and acknowledgements: the one order that it handles safely.
//
// It calls end with the reason when either direction stops. Once remote is closed, wait returns
// as soon as the Session has handled every event that was passed on.
func (c *connection) relay(end func(error)) (wait func()) {
	// By default a close frame is echoed, and an echoed 1000 or 1001 would end the session.
	noEcho := func(int, string) error { return nil }
	c.remote.SetCloseHandler(noEcho)
	c.local.SetCloseHandler(noEcho)

	var both sync.WaitGroup
	both.Go(func() {
		end(c.inbound())
		_ = c.local.WriteMessage(websocket.CloseMessage, nil) // fails if the Session has gone already
	})
	both.Go(func() {
		end(c.outbound())
		c.local.Close()
	})
	return both.Wait
}

// outbound passes on the Session's identify and heartbeats, but not its close frame.
func (c *connection) outbound() error {
	for {
		_, message, err := c.local.ReadMessage()
		if err != nil {
			return errGaveUp
		}
		switch {
		case c.greeted:
			message = c.heartbeat() // the Session has not seen every event
		case c.resume != nil:
			message = c.resume
		}
		c.greeted = true
		c.send(message)
	}
}

func (c *connection) heartbeat() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return fmt.Appendf(nil, `{"op":%d,"d":%d}`, opHeartbeat, c.session.sequence)
}

// send leaves a failure for inbound to notice, since a close code may be waiting there.
func (c *connection) send(message []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.remote.WriteMessage(websocket.TextMessage, message)
}

func (c *connection) inbound() error {
	var message bytes.Buffer
	for {
		message.Reset()
		_, reader, err := c.remote.NextReader()
		if err == nil {
			_, err = message.ReadFrom(reader)
		}
		if os.IsTimeout(err) {
			return errNoAck
		}
		if err != nil {
			return readFailure(err)
		}
		pass, err := c.inspect(message.Bytes())
		if err == nil && c.dispatching {
			// The Session's heartbeats have begun, so a connection that lives is never silent for longer.
			err = c.remote.SetReadDeadline(time.Now().Add(c.interval + c.ackGrace))
		}
		if err != nil {
			return err
		}
		if pass != nil && c.local.WriteMessage(websocket.TextMessage, pass) != nil {
			return errGaveUp
		}
	}
}

// inspect acts on a frame from Discord and returns what the Session may see of it, if anything.
// An error ends the connection.
func (c *connection) inspect(message []byte) (pass []byte, err error) {
	// Interactions are decoded here, once: discordgo's own decoding costs more than a whole move.
	var event struct {
		Type        string              `json:"t"`
		Sequence    int64               `json:"s"`
		Interaction discord.Interaction `json:"d"`
	}
	_ = discord.DecodeEvent(message, &event) // Other frames do not fit, and part of an interaction may do.
	if c.resumed = c.resumed || event.Type == "RESUMED"; event.Type == "INTERACTION_CREATE" {
		event.Interaction.Replayed = c.resume != nil && !c.resumed
		if c.interact(event.Sequence, &event.Interaction); c.dispatching {
			return nil, nil
		}
	}
	f := frame[json.RawMessage]{Op: -1}
	if json.Unmarshal(message, &f) != nil {
		return nil, errBadFrame
	}
	switch f.Op {
	case opDispatch:
		c.dispatching = true
		return message, nil
	case opHeartbeatAck:
		if c.dispatching {
			return message, nil
		}
	case opHeartbeat:
		c.send(c.heartbeat())
	case opReconnect:
		return nil, errReconnect
	case opInvalidSession:
		if string(f.Data) == "true" {
			return nil, errors.New("the gateway interrupted the session")
		}
		return nil, errSessionLost
	case opHello:
		if c.interval == 0 {
			return c.hello(f.Data)
		}
	}
	return nil, nil
}

// hello has the Session beat more often than Discord asks, which is some forty seconds apart. It
// refuses an interval that would make discordgo's heartbeat goroutine panic.
func (c *connection) hello(data []byte) ([]byte, error) {
	var hello struct {
		Milliseconds int32 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Milliseconds <= 0 {
		return nil, errBadFrame
	}
	c.interval = min(time.Duration(hello.Milliseconds)*time.Millisecond, c.beatEvery)
	return fmt.Appendf(nil, `{"op":%d,"d":{"heartbeat_interval":%d}}`, opHello, c.interval.Milliseconds()), nil
}
