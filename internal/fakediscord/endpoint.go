package fakediscord

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// PublicKey is the application's Ed25519 key in hex, as the portal shows it.
func (s *Server) PublicKey() string { return hex.EncodeToString(s.key.Public().(ed25519.PublicKey)) }

// SetEndpoints makes interactions go to these URLs instead of the gateway; none
// switches back. Several act as replicas behind a load balancer: they take
// turns, and a failed connection moves on to the next.
func (s *Server) SetEndpoints(urls ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoints = slices.Clone(urls)
}

// Sign returns the headers that Discord would send with body at that time.
// Deliveries are signed with real time, not the server's clock, since a bot
// compares the timestamp with its host's.
func (s *Server) Sign(at time.Time, body []byte) http.Header {
	timestamp := strconv.FormatInt(at.Unix(), 10)
	return http.Header{
		"Content-Type":          {"application/json"},
		"User-Agent":            {"Discord-Interactions/1.0 (+https://discord.com)"},
		"X-Signature-Timestamp": {timestamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), body...)))},
	}
}

func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// exchange posts body and reads the response as if it were a callback.
func (s *Server) exchange(ctx context.Context, url string, header http.Header, body []byte) (int, *call, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	req.Header = header
	resp, err := s.outbound.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	answer := &call{route: callbackRoute()}
	return resp.StatusCode, answer, answer.read(resp.Header, resp.Body)
}

// Ping tests an endpoint as Discord does when its URL is saved: a signed PING
// must get a PONG, and one with a wrong signature 401.
func (s *Server) Ping(ctx context.Context, url string) error {
	id := s.clock.snowflake()
	ping := fmt.Appendf(nil, `{"id":%q,"application_id":%q,"type":%d,"token":%q,"version":1,"entitlements":[]}`,
		id, s.bot.ID, PingInteraction, newToken(id))
	status, answer, err := s.exchange(ctx, url, s.Sign(time.Now(), ping), ping)
	if err != nil {
		return fmt.Errorf("send PING: %w", err)
	}
	var pong struct{ Type int }
	if status != http.StatusOK || json.Unmarshal(answer.json, &pong) != nil || pong.Type != 1 {
		return fmt.Errorf(`PING got status %d and JSON %q, not 200 and {"type":1}`, status, answer.json)
	}
	status, _, err = s.exchange(ctx, url, s.Sign(time.Now(), nil), ping)
	if err != nil {
		return fmt.Errorf("send a badly signed PING: %w", err)
	}
	if status != http.StatusUnauthorized {
		return fmt.Errorf("a badly signed PING got status %d, not 401", status)
	}
	return nil
}

// postToEndpoints starts a delivery over HTTP. The caller holds mu.
func (s *Server) postToEndpoints(ix *Interaction) {
	urls, first := s.endpoints, s.turn
	s.turn++
	s.workers.Go(func() {
		// The request outlives the deadline a little, so that a late inline
		// answer is counted as late.
		ctx, cancel := context.WithTimeout(s.life, s.opts.Deadline+time.Second)
		defer cancel()
		header := s.Sign(time.Now(), ix.payload)
		for i := range urls {
			status, answer, err := s.exchange(ctx, urls[(first+i)%len(urls)], header, ix.payload)
			if err == nil {
				s.takeResponse(ix, status, answer)
				return
			}
			ix.noteTrouble(err)
		}
	})
}

func (s *Server) takeResponse(ix *Interaction, status int, answer *call) {
	if status == http.StatusAccepted {
		return
	}
	if status != http.StatusOK {
		ix.noteTrouble(errors.New("the endpoint answered with status " + strconv.Itoa(status)))
		return
	}
	answer.interaction = ix
	s.noteCall(answer)
	r := answer.malformed
	if r == nil {
		_, _, r = s.acknowledge(answer)
	}
	if r != nil {
		s.noteRefusal(answer, r)
	}
}
