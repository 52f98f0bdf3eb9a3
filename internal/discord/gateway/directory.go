package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/internal/discord"
)

// directory asks Discord where the gateway is and how many identifies are left.
type directory struct {
	options Options
	policy  policy

	busy    chan struct{} // a lock on the fields below, held across retries
	info    discordgo.GatewayBotResponse
	expires time.Time
}

func newDirectory(o Options, p policy) *directory {
	return &directory{options: o, policy: p, busy: make(chan struct{}, 1)}
}

// lookup retries until it has an answer, the token is refused or ctx ends. Shards that start
// together share one answer, because the route has a tight rate limit.
func (d *directory) lookup(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	d.busy <- struct{}{}
	defer func() { <-d.busy }()
	if time.Now().Before(d.expires) {
		return d.info, nil
	}
	for failures := 1; ; failures++ {
		info, retryAfter, err := d.fetch(ctx)
		if err == nil {
			d.info, d.expires = info, time.Now().Add(d.policy.identifyGap)
			return info, nil
		}
		if stop := cmp.Or(onlyFatal(err), ctx.Err()); stop != nil {
			return info, stop
		}
		wait := max(retryAfter, d.policy.backoff(failures))
		d.options.Log.Warn("cannot look up the gateway", "error", err, "retry_in", wait)
		if err := discord.Sleep(ctx, wait); err != nil {
			return info, err
		}
	}
}

// fetch does without Session.GatewayBot, whose errors quote the body of the response.
func (d *directory) fetch(ctx context.Context) (info discordgo.GatewayBotResponse, retryAfter time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, d.policy.readyTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.options.LookupURL, nil)
	if err != nil {
		return info, 0, err
	}
	request.Header.Set("Authorization", "Bot "+d.options.Token)
	request.Header.Set("User-Agent", d.options.UserAgent)
	response, err := d.options.Client.Do(request)
	if err != nil {
		return info, discord.Failure(err).RetryAfter, err
	}
	defer response.Body.Close()

	if response.StatusCode == http.StatusUnauthorized {
		return info, 0, &FatalError{Code: response.StatusCode}
	}
	if response.StatusCode != http.StatusOK {
		retryAfter, _ = time.ParseDuration(response.Header.Get("Retry-After") + "s") // 0 if absent
		return info, retryAfter, fmt.Errorf("GET /gateway/bot answered with status %d", response.StatusCode)
	}
	if err := json.NewDecoder(response.Body).Decode(&info); err != nil {
		return info, 0, fmt.Errorf("reading the answer to GET /gateway/bot: %w", err)
	}
	if info.URL == "" || info.Shards < 1 || info.SessionStartLimit.MaxConcurrency < 1 {
		return info, 0, errors.New("the answer to GET /gateway/bot lacks url, shards or max_concurrency")
	}
	return info, 0, nil
}
