package fakediscord

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// replayLimit and resumeWindow bound what a session keeps for a resume.
	replayLimit  = 2048
	resumeWindow = 3 * time.Minute

	knownIntents      = 1<<26 - 1
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
)

// session is a numbered stream of events that outlives its connection.
type session struct {
	id                string
	shard, shardCount int
	seq               int
	recent            []frame
	// conn is nil, since left, while the session awaits a resume.
	conn *conn
	left time.Time
	// turn orders sessions by when they last got an event in round-robin.
	turn uint64
}

func (s *session) emit(event string, data []byte) {
	s.seq++
	f := frame{op: OpDispatch, event: event, seq: s.seq, data: data}
	if len(s.recent) == replayLimit {
		s.recent[0] = frame{}
		s.recent = s.recent[1:]
	}
	s.recent = append(s.recent, f)
	if s.conn != nil {
		s.conn.send(f)
	}
}

func (g *Gateway) forgetAbandoned() {
	g.sessions = slices.DeleteFunc(g.sessions, func(s *session) bool {
		return s.conn == nil && time.Since(s.left) > resumeWindow
	})
}

// dispatch hands an interaction to the sessions of the guild's shard, and
// reports whether there are any. One without a connection keeps it for a resume.
func (g *Gateway) dispatch(guild Guild, payload []byte) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.forgetAbandoned()
	var targets []*session
	var next *session
	for _, s := range g.sessions {
		if guild.Shard(s.shardCount) != s.shard {
			continue
		}
		targets = append(targets, s)
		if s.conn != nil && (next == nil || s.turn < next.turn) {
			next = s
		}
	}
	if g.opts.RoundRobin && next != nil {
		g.turns++
		next.turn, targets = g.turns, []*session{next}
	}
	for _, s := range targets {
		s.emit("INTERACTION_CREATE", payload)
	}
	return len(targets) > 0
}

// greeting is the data of an identify or a resume.
type greeting struct {
	Token     string `json:"token"`
	Intents   *int   `json:"intents"`
	Shard     []int  `json:"shard"`
	SessionID string `json:"session_id"`
	Seq       int    `json:"seq"`
}

// admit applies what identifies and resumes share, and reports whether to go on.
func (c *conn) admit(hi greeting) bool {
	g := c.gateway
	switch {
	case c.session != nil:
		c.close(closeAlreadyAuthenticated)
	case g.silence&NoReady != 0:
	case g.rebuffsLeft > 0:
		g.rebuffsLeft--
		switch {
		case g.rebuff.Close != 0:
			c.close(g.rebuff.Close)
		case g.rebuff.Op == OpInvalidSession:
			c.send(invalidSession(false))
		default:
			c.send(frame{op: g.rebuff.Op})
		}
	case strings.TrimPrefix(hi.Token, "Bot ") != g.server.token:
		c.close(closeBadToken)
	default:
		return true
	}
	return false
}

func (c *conn) identify(hi greeting) {
	g := c.gateway
	h := Handshake{At: time.Now(), ShardCount: 1, Intents: valueOr(hi.Intents, -1), Version: c.version, ViaResumeURL: c.viaResumeURL}
	if len(hi.Shard) == 2 {
		h.Shard, h.ShardCount = hi.Shard[0], hi.Shard[1]
	}
	g.renewBudget()
	overBudget := g.identifiesLeft == 0
	g.identifiesLeft = max(g.identifiesLeft-1, 0)
	bucket := h.Shard % g.opts.MaxConcurrency
	switch {
	case !c.admit(hi):
	case overBudget:
		c.close(closeBadToken)
	case hi.Shard != nil && len(hi.Shard) != 2, h.Shard < 0, h.Shard >= h.ShardCount:
		c.close(closeInvalidShard)
	case h.ShardCount < g.opts.MinShards:
		c.close(closeShardingRequired)
	case h.Intents&^knownIntents != 0:
		c.close(closeInvalidIntents)
	case h.Intents&privilegedIntents != 0:
		c.close(closeDisallowedIntents)
	case h.At.Sub(g.lastIdentify[bucket]) < g.opts.IdentifyInterval:
		c.send(invalidSession(false))
	default:
		h.Accepted, g.lastIdentify[bucket] = true, h.At
		s := &session{id: strings.ToLower(rand.Text()), shard: h.Shard, shardCount: h.ShardCount, conn: c}
		c.session, g.sessions = s, append(g.sessions, s)
		s.emit("READY", g.ready(s))
	}
	g.state.Identifies = append(g.state.Identifies, h)
}

func (g *Gateway) ready(s *session) []byte {
	bot := g.server.bot
	user, _ := json.Marshal(bot.wire()) // Strings and numbers always encode.
	return fmt.Appendf(nil, `{"v":%s,"user":%s,"session_id":%q,"session_type":"normal","resume_gateway_url":%q,`+
		`"shard":[%d,%d],"application":{"id":%q,"flags":0},"guilds":[],"private_channels":[]}`,
		s.conn.version, user, s.id, g.origin+resumePath, s.shard, s.shardCount, bot.ID)
}

func (c *conn) resume(hi greeting) {
	g := c.gateway
	h := Handshake{At: time.Now(), Version: c.version, ViaResumeURL: c.viaResumeURL}
	g.forgetAbandoned()
	var s *session
	if at := slices.IndexFunc(g.sessions, func(s *session) bool { return s.id == hi.SessionID }); at >= 0 {
		s = g.sessions[at]
	}
	switch {
	case !c.admit(hi):
	case s == nil || hi.Seq < s.seq-len(s.recent):
		c.send(invalidSession(false))
	case hi.Seq > s.seq:
		c.close(closeInvalidSeq)
	default:
		if s.conn != nil {
			s.conn.drop()
		}
		h.Accepted, s.conn, c.session = true, c, s
		for _, missed := range s.recent[len(s.recent)-(s.seq-hi.Seq):] {
			if missed.event != "RESUMED" {
				c.send(missed)
			}
		}
		s.emit("RESUMED", []byte("{}"))
	}
	g.state.Resumes = append(g.state.Resumes, h)
}

// leaveSession parts the connection from its session, if it has one.
func (c *conn) leaveSession(resumable bool) {
	g, s := c.gateway, c.session
	if s == nil {
		return
	}
	c.session, s.conn, s.left = nil, nil, time.Now()
	if !resumable {
		g.sessions = slices.DeleteFunc(g.sessions, func(other *session) bool { return other == s })
	}
}
