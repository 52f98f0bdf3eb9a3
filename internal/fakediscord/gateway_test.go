package fakediscord_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	fd "tilebot/internal/fakediscord"
)

// socket is a bare gateway client.
type socket struct {
	*rig
	ws                 *websocket.Conn
	session, resumeURL string
}

type event struct {
	Op fd.Op
	S  int
	T  string
	D  json.RawMessage
}

func (e event) field(path string) string { return strings.Trim(at(e.D, path), `"`) }

func (r *rig) gatewayURL() string {
	return strings.Trim(at(r.do("GET", "/gateway", "").body, "url"), `"`)
}

func (r *rig) open(url string) *socket {
	ws, resp, err := new(websocket.Dialer).DialContext(r.ctx, url, nil)
	r.check(err)
	resp.Body.Close()
	r.t.Cleanup(func() { ws.Close() })
	r.check(ws.SetReadDeadline(time.Now().Add(patience)))
	return &socket{rig: r, ws: ws}
}

func (r *rig) dial(url string) *socket {
	s := r.open(url + "/?v=9&encoding=json")
	equal(r.t, "the first frame", s.next(), "op 10")
	return s
}

func (r *rig) identify(fields string) *socket {
	s := r.dial(r.gatewayURL())
	s.send(`{"op":2,"d":{"token":%q,"intents":0%s}}`, r.Token(), fields)
	return s
}

func (r *rig) identified(fields string) *socket {
	s := r.identify(fields)
	ready := s.read()
	equal(r.t, "the answer to identify", ready.T, "READY")
	s.session, s.resumeURL = ready.field("session_id"), ready.field("resume_gateway_url")
	return s
}

func (s *socket) resume(seq int) *socket {
	next := s.dial(s.resumeURL)
	next.send(`{"op":6,"d":{"token":%q,"session_id":%q,"seq":%d}}`, s.Token(), s.session, seq)
	return next
}

func (s *socket) send(format string, args ...any) {
	s.check(s.ws.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)))
}

func (s *socket) read() (e event) {
	s.check(s.ws.ReadJSON(&e))
	return e
}

// next describes the next frame: an interaction's ID, an event's name, "op N" or "close N".
func (s *socket) next() string {
	var e event
	err := s.ws.ReadJSON(&e)
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return fmt.Sprint("close ", closed.Code)
	}
	s.check(err)
	switch e.T {
	case "":
		return fmt.Sprint("op ", e.Op)
	case "INTERACTION_CREATE":
		return e.field("id")
	}
	return e.T
}

// gets checks the coming frames, and by a heartbeat that no other is waiting.
func (s *socket) gets(frames ...string) {
	s.t.Helper()
	s.send(`{"op":1,"d":null}`)
	for _, want := range append(frames, "op 11") {
		equal(s.t, "the next frame", s.next(), want)
	}
}

func (r *rig) poke(c fd.Channel) *fd.Interaction {
	return r.deliver(r.Client(r.ann.User, c).Raw(fd.CommandInteraction, nil, "{}"))
}

func TestBadHandshakesGetTheirCloseCode(t *testing.T) {
	r := newRig(t, fd.Options{Gateway: fd.GatewayOptions{MinShards: 2}})
	for fields, want := range map[string]string{
		`,"token":"wrong"`:                     "close 4004",
		`,"shard":[2,2]`:                       "close 4010",
		``:                                     "close 4011",
		`,"shard":[0,2],"intents":null`:        "close 4013",
		`,"shard":[0,2],"intents":2`:           "close 4014",
		`,"shard":[0,2],"large":` + text(1024): "close 4002",
		`,"shard":[1,2],"intents":1`:           "READY",
	} {
		equal(t, fmt.Sprintf("the answer to %.40s", fields), r.identify(fields).next(), want)
	}
	equal(t, "the answer to version 6", r.open(r.gatewayURL()+"?v=6").next(), "close 4012")
	for frame, want := range map[string]string{`{"op":3,"d":{}}`: "close 4003", `{"op":99}`: "close 4001", `{`: "close 4002"} {
		s := r.dial(r.gatewayURL())
		s.send("%s", frame)
		equal(t, "the answer to "+frame, s.next(), want)
	}
	for _, h := range r.Gateway().State().Identifies {
		equal(t, "accepted", h.Accepted, h.Shard == 1 && h.Intents == 1)
	}
}

func TestIdentifiesArePacedAndBudgeted(t *testing.T) {
	r := newRig(t, fd.Options{Gateway: fd.GatewayOptions{Shards: 4, MaxConcurrency: 2, IdentifyInterval: time.Hour}})
	for shard, want := range []string{"READY", "READY", "op 9"} {
		equal(t, "the answer", r.identify(fmt.Sprintf(`,"shard":[%d,4]`, shard)).next(), want)
	}
	wantJSON(t, r.do("GET", "/gateway/bot", "").body, map[string]string{
		"shards": "4", "session_start_limit.remaining": "997", "session_start_limit.max_concurrency": "2",
	})
	r.Gateway().SetIdentifiesLeft(0, time.Hour)
	equal(t, "the answer past the budget", r.identify("").next(), "close 4004")
}

func TestAResumeReplaysWhatWasMissed(t *testing.T) {
	r := newRig(t, fd.Options{})
	s := r.identified("")
	r.poke(r.channel)
	seen := s.read().S
	r.Gateway().Drop()
	equal(t, "ready connections", r.Gateway().State().Ready, 0)
	first, second := r.poke(r.channel), r.poke(r.channel)
	equal(t, "the answer to a future sequence number", s.resume(seen+9).next(), "close 4007")
	s.resume(seen).gets(first.ID, second.ID, "RESUMED")
	state := r.Gateway().State()
	if h := state.Resumes[1]; !h.Accepted || !h.ViaResumeURL || len(state.Identifies) != 1 {
		t.Errorf("got %+v", state)
	}
}

func TestWhichClosesForfeitTheSession(t *testing.T) {
	for code, want := range map[int]string{1000: "op 9", 1001: "op 9", 1012: "RESUMED"} {
		r := newRig(t, fd.Options{})
		s := r.identified("")
		r.check(s.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")))
		r.check(r.Gateway().WaitReady(r.ctx, 0))
		equal(t, "the recorded close", r.Gateway().State().ClientCloses[0], code)
		equal(t, fmt.Sprint("a resume after the bot's ", code), s.resume(1).next(), want)
	}
	for code, want := range map[int]string{1001: "RESUMED", 4000: "RESUMED", 4007: "op 9", 4009: "op 9"} {
		r := newRig(t, fd.Options{})
		s := r.identified("")
		r.Gateway().Disconnect(code)
		equal(t, "the close", s.next(), fmt.Sprint("close ", code))
		equal(t, fmt.Sprint("a resume after Discord's ", code), s.resume(1).next(), want)
	}
}

func TestEventsGoToTheirShard(t *testing.T) {
	r := newRig(t, fd.Options{})
	odd := r.AddChannel(r.AddGuild(fd.Guild{}), "odd")
	zero := r.identified(`,"shard":[0,2]`)
	if err := r.Client(r.ann.User, odd).Raw(fd.CommandInteraction, nil, "{}").Deliver(); !errors.Is(err, fd.ErrOffline) {
		t.Errorf("got %v, want ErrOffline", err)
	}
	one, twin := r.identified(`,"shard":[1,2]`), r.identified(`,"shard":[1,2]`)
	inGuild, inDM, inOdd := r.poke(r.channel), r.poke(r.BotDM(r.ann.User)), r.poke(odd)
	r.check(r.Deliver(inDM, inGuild))
	zero.gets(inGuild.ID, inDM.ID, inDM.ID, inGuild.ID)
	one.gets(inOdd.ID)
	twin.gets(inOdd.ID)
}

func TestRoundRobinTakesTurns(t *testing.T) {
	r := newRig(t, fd.Options{Gateway: fd.GatewayOptions{RoundRobin: true}})
	a, b := r.identified(""), r.identified("")
	first, second, third := r.poke(r.channel), r.poke(r.channel), r.poke(r.channel)
	a.gets(first.ID, third.ID)
	b.gets(second.ID)
}

func TestGatewayControls(t *testing.T) {
	r := newRig(t, fd.Options{})
	g, s := r.Gateway(), r.identified("")
	g.RequestHeartbeat()
	g.RequestReconnect()
	g.InvalidateSessions(false)
	s.gets("op 1", "op 7", "op 9")
	equal(t, "a resume of the invalidated session", s.resume(1).next(), "op 9")

	for rebuff, want := range map[fd.Rebuff]string{{Op: fd.OpReconnect}: "op 7", {Op: fd.OpHeartbeatAck}: "op 11", {Close: 4014}: "close 4014"} {
		g.RebuffNext(2, rebuff)
		equal(t, "the answer to identify", r.identify("").next(), want)
		equal(t, "the answer to resume", s.resume(1).next(), want)
		equal(t, "the third answer", r.identify("").next(), "READY")
	}

	g.SetSilence(fd.NoReady)
	r.identify("").gets()
	g.SetSilence(fd.NoHello)
	r.open(r.gatewayURL() + "?v=9").gets()
	g.SetSilence(fd.NoHeartbeatAcks)
	before := g.State().Heartbeats
	s.send(`{"op":1,"d":null}`)
	r.check(g.WaitUntil(r.ctx, func(s fd.GatewayState) bool { return s.Heartbeats > before }))
	g.RequestHeartbeat()
	equal(t, "the frame after an ignored heartbeat", s.next(), "op 1")
}
