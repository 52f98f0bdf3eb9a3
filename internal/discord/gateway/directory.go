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

// lookup asks where the gateway is and how many identifies are left, until it has an answer, the token is
// refused or ctx ends. Shards that start together share one answer, because the route has a tight rate limit.
func (r *runner) lookup(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	r.lookingUp <- struct{}{}
	defer func() { <-r.lookingUp }()
	if time.Now().Before(r.expires) {
		return r.info, nil
	}
	for failures := 1; ; failures++ {
		info, retryAfter, err := r.fetch(ctx)
		if err == nil {
			r.info, r.expires = info, time.Now().Add(r.identifyGap)
			return info, nil
		}
		if stop := cmp.Or(onlyFatal(err), ctx.Err()); stop != nil {
			return info, stop
		}
		wait := max(retryAfter, r.backoff(failures))
		r.Log.Warn("cannot look up the gateway", "error", err, "retry_in", wait)
		if err := discord.Sleep(ctx, wait); err != nil {
			return info, err
		}
	}
}

// fetch does without Session.GatewayBot, whose errors quote the body of the response.
func (r *runner) fetch(ctx context.Context) (info discordgo.GatewayBotResponse, retryAfter time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, r.readyTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.LookupURL, nil)
	if err != nil {
		return info, 0, err
	}
	request.Header.Set("Authorization", "Bot "+r.Token)
	request.Header.Set("User-Agent", r.UserAgent)
	response, err := r.Client.Do(request)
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
