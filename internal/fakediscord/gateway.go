package fakediscord

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

const dailyIdentifies = 1000

// GatewayOptions configures the websocket side.
type GatewayOptions struct {
	// HeartbeatInterval is announced in Hello. Default 41.25 s.
	HeartbeatInterval time.Duration
	// Shards is the count that /gateway/bot recommends. Default 1.
	Shards int
	// MinShards refuses an identify for fewer shards with close code 4011.
	MinShards int
	// MaxConcurrency is the number of identify buckets. Default 1.
	MaxConcurrency int
	// IdentifyInterval is the least time between two identifies in one bucket;
	// one that comes sooner gets op 9. Discord's is 5 s. The default is none, so
	// that a bot can be restarted at once.
	IdentifyInterval time.Duration
	// RoundRobin gives each interaction to one of the connections on its shard.
	// Without it all of them get it, as Discord is reported to do.
	RoundRobin bool
}

// Op is a gateway opcode.
type Op int

// The opcodes that the server sends.
const (
	OpDispatch       Op = 0
	OpHeartbeat      Op = 1
	OpReconnect      Op = 7
	OpInvalidSession Op = 9
	OpHello          Op = 10
	OpHeartbeatAck   Op = 11
)

// Silence is a set of things that the gateway leaves unsaid.
type Silence int

// The ways to go silent.
const (
	// NoHello accepts connections and sends nothing.
	NoHello Silence = 1 << iota
	// NoReady ignores identifies and resumes.
	NoReady
	// NoHeartbeatAcks ignores heartbeats.
	NoHeartbeatAcks
)

// Rebuff is a wrong answer to an identify or a resume: the close code if that
// is set, and else the opcode.
type Rebuff struct {
	Op    Op
	Close int
}

// Handshake records one identify or resume.
type Handshake struct {
	// At is real time.
	At time.Time
	// Shard, ShardCount and Intents are those of an identify.
	Shard, ShardCount int
	Intents           int
	// Version is that of the API, as the connection asked for it.
	Version string
	// ViaResumeURL says that the connection used READY's resume_gateway_url.
	ViaResumeURL bool
	// Accepted says that it led to READY or RESUMED.
	Accepted bool
}

// GatewayState is what has happened on the gateway.
type GatewayState struct {
	// Dials counts all connections ever made, Open those that still are, and
	// Ready those of them that have a session.
	Dials, Open, Ready  int
	Identifies, Resumes []Handshake
	Heartbeats          int
	// ClientCloses lists the codes with which the bot closed connections.
	ClientCloses []int
}

// Gateway controls the websocket side of a Server. An action applies to all
// connections that are open at that moment.
type Gateway struct {
	server  *Server
	opts    GatewayOptions
	origin  string
	changed signal

	// mu guards what follows, and every session and connection. The server's
	// mu may be held while taking it, but not the other way round.
	mu             sync.Mutex
	state          GatewayState
	conns          map[*conn]bool
	sessions       []*session
	turns          uint64
	silence        Silence
	rebuff         Rebuff
	rebuffsLeft    int
	lastIdentify   map[int]time.Time
	identifiesLeft int
	budgetResets   time.Time
}

func newGateway(s *Server, origin string) *Gateway {
	return &Gateway{server: s, opts: s.opts.Gateway, origin: origin, conns: map[*conn]bool{}, lastIdentify: map[int]time.Time{}}
}

// change runs f under the lock and wakes those who wait on the state.
func (g *Gateway) change(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
	g.changed.fire()
}

func (g *Gateway) eachConn(f func(*conn)) {
	g.change(func() {
		for c := range g.conns {
			f(c)
		}
	})
}

// State returns the counters and records.
func (g *Gateway) State() GatewayState {
	g.mu.Lock()
	defer g.mu.Unlock()
	state := g.state
	state.Identifies, state.Resumes = slices.Clone(state.Identifies), slices.Clone(state.Resumes)
	state.ClientCloses = slices.Clone(state.ClientCloses)
	state.Open = len(g.conns)
	for c := range g.conns {
		if c.session != nil {
			state.Ready++
		}
	}
	return state
}

// WaitUntil returns once the state satisfies done.
func (g *Gateway) WaitUntil(ctx context.Context, done func(GatewayState) bool) error {
	if err := g.server.await(ctx, &g.changed, func() bool { return done(g.State()) }); err != nil {
		return fmt.Errorf("the gateway stayed at %+v: %w", g.State(), err)
	}
	return nil
}

// WaitReady returns once exactly n connections have a session. After killing a
// bot, wait for the lower count before starting another, or the dead
// connection may be taken for the new one.
func (g *Gateway) WaitReady(ctx context.Context, n int) error {
	return g.WaitUntil(ctx, func(s GatewayState) bool { return s.Ready == n })
}

// Disconnect closes the connections with a close code. Their sessions can be
// resumed unless Discord's code says otherwise.
func (g *Gateway) Disconnect(code int) { g.eachConn(func(c *conn) { c.close(code) }) }

// Drop cuts the TCP connections without a close frame.
func (g *Gateway) Drop() { g.eachConn((*conn).drop) }

// Deaden has the connections swallow all traffic from now on, as when a router forgets them.
func (g *Gateway) Deaden() { g.eachConn(func(c *conn) { lineUnder(c.ws.NetConn()).dead.Store(true) }) }

// Outgrow has the bot need that many shards, and closes its connections with 4011.
func (g *Gateway) Outgrow(shards int) {
	g.change(func() { g.opts.Shards, g.opts.MinShards = shards, shards })
	g.Disconnect(closeShardingRequired)
}

// RequestReconnect sends op 7. The connections count as ready until the bot leaves them.
func (g *Gateway) RequestReconnect() { g.eachConn(func(c *conn) { c.send(frame{op: OpReconnect}) }) }

// RequestHeartbeat sends op 1.
func (g *Gateway) RequestHeartbeat() { g.eachConn(func(c *conn) { c.send(frame{op: OpHeartbeat}) }) }

// InvalidateSessions sends op 9, and ends the sessions unless they are resumable.
func (g *Gateway) InvalidateSessions(resumable bool) {
	g.eachConn(func(c *conn) {
		c.leaveSession(resumable)
		c.send(invalidSession(resumable))
	})
}

// SetSilence makes the gateway withhold these answers from now on; 0 ends that.
func (g *Gateway) SetSilence(s Silence) { g.change(func() { g.silence = s }) }

// RebuffNext answers the next n identifies and resumes with r, in place of any
// earlier order.
func (g *Gateway) RebuffNext(n int, r Rebuff) { g.change(func() { g.rebuff, g.rebuffsLeft = r, n }) }

// SetIdentifiesLeft sets what remains of the day's 1,000 identifies, and when
// they are renewed. One more than that is closed with 4004, since Discord then
// resets the token.
func (g *Gateway) SetIdentifiesLeft(n int, resetAfter time.Duration) {
	g.change(func() { g.identifiesLeft, g.budgetResets = n, time.Now().Add(resetAfter) })
}

func (g *Gateway) renewBudget() {
	if now := time.Now(); now.After(g.budgetResets) {
		g.identifiesLeft, g.budgetResets = dailyIdentifies, now.Add(24*time.Hour)
	}
}
