package discord

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// unstatedBan is how long to keep away after a ban that names no wait.
const unstatedBan = 10 * time.Second

// guard is the transport of every call to the API. It holds what one call has
// learnt for all the others: that Discord wants them to wait.
// It returns an [Error] in place of a 429, whose headers discordgo would drop.
type guard struct {
	next *http.Transport

	mu sync.Mutex
	// banEnds holds back every call, and globalLimitEnds those with the bot's token.
	banEnds, globalLimitEnds time.Time
}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	asBot := request.Header.Get("Authorization") != ""
	if wait := g.wait(asBot); wait > 0 {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		const detail = "calls are held back until its limit ends"
		return nil, &Error{Status: http.StatusTooManyRequests, Detail: detail, RetryAfter: wait, unsent: true}
	}
	response, err := g.next.RoundTrip(request)
	if errors.Is(err, context.DeadlineExceeded) {
		// HTTP/1.1 has no pings, and what has killed one connection has likely killed
		// the idle ones too. Each would cost a reply to find out.
		g.next.CloseIdleConnections()
	}
	if err != nil || response.StatusCode != http.StatusTooManyRequests {
		return response, err
	}
	defer response.Body.Close()
	return nil, g.noteLimit(response, asBot)
}

func (g *guard) wait(asBot bool) time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	if asBot && g.globalLimitEnds.After(g.banEnds) {
		return time.Until(g.globalLimitEnds)
	}
	return time.Until(g.banEnds)
}

// noteLimit reads a 429. The API's own limits state their wait in the body; a ban
// of the whole address states it in a header, and may not be JSON at all.
func (g *guard) noteLimit(response *http.Response, asBot bool) *Error {
	var body struct {
		RetryAfter *float64 `json:"retry_after"`
		Global     bool
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 4<<10)).Decode(&body)
	seconds := func(n float64) time.Duration { return max(time.Duration(n*float64(time.Second)), time.Millisecond) }
	g.mu.Lock()
	defer g.mu.Unlock()
	if body.RetryAfter != nil {
		wait := seconds(*body.RetryAfter)
		if body.Global && asBot {
			g.globalLimitEnds = time.Now().Add(wait)
		}
		return &Error{Status: response.StatusCode, Detail: "rate limited", RetryAfter: wait}
	}
	wait := unstatedBan
	if stated, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 64); err == nil && stated > 0 {
		wait = seconds(stated)
	}
	g.banEnds = time.Now().Add(wait)
	return &Error{Status: response.StatusCode, Detail: "this address is blocked for " + wait.String(), RetryAfter: wait}
}

// Banned returns how much longer Discord refuses every call from this address.
func (c *Client) Banned() time.Duration { return max(0, c.guard.wait(false)) }
