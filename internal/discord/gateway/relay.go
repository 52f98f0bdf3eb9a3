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
type relay struct {
	remote   *websocket.Conn // to Discord
	local    *websocket.Conn // to the Session
	resume   *resumeData     // if set, sent in place of the Session's identify
	sequence func() int64
	policy   policy

	onInteraction func(sequence int64, in *discord.Interaction)

	writing sync.Mutex // for remote
	greeted bool       // the identify or resume has been sent

	interval    time.Duration // between heartbeats; 0 until the hello
	dispatching bool          // a dispatch has been passed on, so Session.Open returns
	resumed     bool          // all that was missed has been replayed
}

// start relays in both directions, and calls end with the reason when either stops. Once remote
// is closed, wait returns as soon as the Session has handled every event that was passed on.
func (r *relay) start(end func(error)) (wait func()) {
	// By default a close frame is echoed, and an echoed 1000 or 1001 would end the session.
	noEcho := func(int, string) error { return nil }
	r.remote.SetCloseHandler(noEcho)
	r.local.SetCloseHandler(noEcho)

	var both sync.WaitGroup
	both.Go(func() {
		end(r.inbound())
		_ = r.local.WriteMessage(websocket.CloseMessage, nil) // fails if the Session has gone already
	})
	both.Go(func() {
		end(r.outbound())
		r.local.Close()
	})
	return both.Wait
}

// outbound passes on the Session's identify and heartbeats, but not its close frame.
func (r *relay) outbound() error {
	for {
		_, message, err := r.local.ReadMessage()
		if err != nil {
			return errGaveUp
		}
		switch {
		case r.greeted:
			message = r.heartbeat() // the Session has not seen every event
		case r.resume != nil:
			message, _ = json.Marshal(frame[*resumeData]{opResume, r.resume}) // strings and numbers cannot fail
		}
		r.greeted = true
		r.send(message)
	}
}

func (r *relay) heartbeat() []byte {
	return fmt.Appendf(nil, `{"op":%d,"d":%d}`, opHeartbeat, r.sequence())
}

// send leaves a failure for inbound to notice, since a close code may be waiting there.
func (r *relay) send(message []byte) {
	r.writing.Lock()
	defer r.writing.Unlock()
	_ = r.remote.WriteMessage(websocket.TextMessage, message)
}

func (r *relay) inbound() error {
	var message bytes.Buffer
	for {
		message.Reset()
		_, reader, err := r.remote.NextReader()
		if err == nil {
			_, err = message.ReadFrom(reader)
		}
		if os.IsTimeout(err) {
			return errNoAck
		}
		if err != nil {
			return readFailure(err)
		}
		pass, err := r.inspect(message.Bytes())
		if err == nil && r.dispatching {
			// The Session's heartbeats have begun, so a connection that lives is never silent for longer.
			err = r.remote.SetReadDeadline(time.Now().Add(r.interval + r.policy.ackGrace))
		}
		if err != nil {
			return err
		}
		if pass != nil && r.local.WriteMessage(websocket.TextMessage, pass) != nil {
			return errGaveUp
		}
	}
}

// inspect acts on a frame from Discord and returns what the Session may see of it, if anything.
// An error ends the connection.
func (r *relay) inspect(message []byte) (pass []byte, err error) {
	// Interactions are decoded here, once: discordgo's own decoding costs more than a whole move.
	var event struct {
		Type        string              `json:"t"`
		Sequence    int64               `json:"s"`
		Interaction discord.Interaction `json:"d"`
	}
	_ = discord.DecodeEvent(message, &event) // Other frames do not fit, and part of an interaction may do.
	if r.resumed = r.resumed || event.Type == "RESUMED"; event.Type == "INTERACTION_CREATE" {
		event.Interaction.Replayed = r.resume != nil && !r.resumed
		if r.onInteraction(event.Sequence, &event.Interaction); r.dispatching {
			return nil, nil
		}
	}
	f := frame[json.RawMessage]{Op: -1}
	if json.Unmarshal(message, &f) != nil {
		return nil, errBadFrame
	}
	switch f.Op {
	case opDispatch:
		r.dispatching = true
		return message, nil
	case opHeartbeatAck:
		if r.dispatching {
			return message, nil
		}
	case opHeartbeat:
		r.send(r.heartbeat())
	case opReconnect:
		return nil, errReconnect
	case opInvalidSession:
		if string(f.Data) == "true" {
			return nil, errors.New("the gateway interrupted the session")
		}
		return nil, errSessionLost
	case opHello:
		if r.interval == 0 {
			return r.hello(f.Data)
		}
	}
	return nil, nil
}

// hello has the Session beat more often than Discord asks, which is some forty seconds apart. It
// refuses an interval that would make discordgo's heartbeat goroutine panic.
func (r *relay) hello(data []byte) ([]byte, error) {
	var hello struct {
		Milliseconds int32 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Milliseconds <= 0 {
		return nil, errBadFrame
	}
	r.interval = min(time.Duration(hello.Milliseconds)*time.Millisecond, r.policy.beatEvery)
	return fmt.Appendf(nil, `{"op":%d,"d":{"heartbeat_interval":%d}}`, opHello, r.interval.Milliseconds()), nil
}
