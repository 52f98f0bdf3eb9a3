package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
)

// APIVersion is that of REST and of the gateway. discordgo's own is 9.
const APIVersion = "10"

const (
	apiPath = "/api/v" + APIVersion
	tries   = 3
	// tryTimeout bounds one try of a call.
	tryTimeout = 10 * time.Second
	// botCallsPerSecond has room for recaps and reminders at once, inside the global limit of 50.
	botCallsPerSecond = 40
	// pingAfter is how long an HTTP/2 connection may be quiet before it is pinged,
	// and how long the answer may take. All calls share that one connection, and
	// nothing else would show that it has gone dead.
	pingAfter = 5 * time.Second
)

// Client makes REST calls. It tries each up to three times while its context
// allows, but never where that could post something twice.
type Client struct {
	http      *http.Client
	guard     *guard
	origin    string
	token     string
	userAgent string
	pace      *rate.Limiter
	onError   func(*Error)
	// self is the ID of the bot's user, once a call has needed it.
	self atomic.Uint64
}

// NewClient returns a client for the API at origin. onError sees every failed try
// but those that were held back.
func NewClient(origin *url.URL, token, userAgent string, onError func(*Error)) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// With the default of two, every burst would open its connections anew.
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 512
	transport.ResponseHeaderTimeout = tryTimeout
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingAfter}
	guard := &guard{next: transport}
	return &Client{
		http: clientOver(guard), guard: guard, origin: originOf(origin),
		token: token, userAgent: userAgent, pace: rate.NewLimiter(botCallsPerSecond, 5), onError: onError,
	}
}

func originOf(address *url.URL) string { return address.Scheme + "://" + address.Host }

func clientOver(transport http.RoundTripper) *http.Client {
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &http.Client{Transport: transport, CheckRedirect: noRedirect}
}

// Close drops the idle connections.
func (c *Client) Close() { c.guard.next.CloseIdleConnections() }

// GatewayLookup returns the address of GET /gateway/bot, and an HTTP client that keeps to this
// one's rate limits but tries only once, for a caller that has retries of its own.
func (c *Client) GatewayLookup() (address string, client *http.Client) {
	client = clientOver(c.guard)
	client.Timeout = tryTimeout
	return c.origin + apiPath + gatewayPath, client
}

// request is one REST call.
type request struct {
	method, path string
	// asBot sends the bot's token, and counts against its global limit.
	asBot bool
	// unrepeatable calls are tried again only after a try that can have had no effect.
	unrepeatable bool
	contentType  string
	body         []byte
	// client, if set, takes the place of the Client's own.
	client *http.Client
}

func asBot(method, path string) request { return request{method: method, path: path, asBot: true} }

// with returns the request with a JSON body, beside any files.
func (r request) with(payload json.RawMessage, files ...File) request {
	if len(files) == 0 {
		r.contentType, r.body = "application/json", payload
		return r
	}
	uploads := make([]*discordgo.File, len(files))
	for i, file := range files {
		uploads[i] = &discordgo.File{Name: file.Name, Reader: bytes.NewReader(file.Data)}
	}
	// Neither encoding JSON again nor writing to memory can fail.
	r.contentType, r.body, _ = discordgo.MultipartBodyWithJSON(payload, uploads)
	return r
}

func mustJSON[P any](payload P) json.RawMessage {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	// Escaped, the brackets of each lettered tile and mention would take twelve bytes.
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(payload); err != nil {
		panic(err) // Payload types hold nothing that JSON cannot.
	}
	return bytes.TrimSuffix(data.Bytes(), []byte("\n"))
}

// answer is Discord's answer to a call.
type answer struct {
	body []byte
	// rest is how long the route's rate limit asks the next call to wait.
	rest time.Duration
}

func (c *Client) call(ctx context.Context, r request) (answer, error) {
	retried := false
	for try := 1; ; try++ {
		got, err := c.try(ctx, r)
		if err == nil {
			return got, nil
		}
		err.Retried = retried
		if retried = err.MayHaveLanded(); !err.unsent || err.Status == 0 {
			c.onError(err)
		}
		backoff := time.Duration(try*try) * 100 * time.Millisecond
		wait := max(err.RetryAfter, backoff/2+rand.N(backoff))
		if try == tries || !err.transient() || r.unrepeatable && retried {
			return got, err
		}
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait || Sleep(ctx, wait) != nil {
			return got, err
		}
	}
}

func (c *Client) try(ctx context.Context, r request) (answer, *Error) {
	// Each try has a session of its own, for the reasons that the package comment gives.
	session := &discordgo.Session{
		Client: cmp.Or(r.client, c.http), UserAgent: c.userAgent, Ratelimiter: discordgo.NewRatelimiter(),
	}
	if r.asBot {
		session.Token = "Bot " + c.token
		if err := c.pace.Wait(ctx); err != nil {
			return answer{}, &Error{Detail: err.Error(), unsent: true}
		}
	}
	address, bucket := c.origin+apiPath+r.path, session.Ratelimiter.LockBucket("")
	body, err := session.RequestWithLockedBucket(r.method, address, r.contentType, r.body, bucket, 0,
		discordgo.WithContext(ctx))
	if err != nil {
		return answer{}, errorOf(err)
	}
	return answer{body, session.Ratelimiter.GetWaitTime(bucket, 1)}, nil
}

func decode[T any](got answer, err error) (value T, _ error) {
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(got.body, &value); err != nil {
		return value, fmt.Errorf("%w: %w", ErrNotDiscord, err)
	}
	return value, nil
}

// do makes a call whose answer says nothing that is needed.
func (c *Client) do(ctx context.Context, r request) error {
	_, err := c.call(ctx, r)
	return err
}

// object is anything of Discord's, of which only the ID is needed.
type object struct{ ID ID }

// idFrom makes a call, and returns the ID of what it has made or found.
func (c *Client) idFrom(ctx context.Context, r request) (ID, error) {
	found, err := decode[object](c.call(ctx, r))
	return found.ID, err
}

// get reads a path with the bot's token.
func get[T any](ctx context.Context, c *Client, path string) (T, error) {
	return decode[T](c.call(ctx, asBot(http.MethodGet, path)))
}

// Sleep returns ctx's error, if any, once d has passed or ctx has ended.
func Sleep(ctx context.Context, d time.Duration) error {
	// Timers that are already due crash Go 1.26's race detector under synctest.
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}
