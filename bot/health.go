package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tilebot/internal/config"
	"tilebot/internal/discord"
)

const (
	// contactHolds is for how long an answer from Discord spares asking whether it is there.
	contactHolds = 5 * time.Second
	// failureShows is for how long a reply that failed makes /readyz fail. A replica that is sent
	// no more work because of that thus gets another chance.
	failureShows = 15 * time.Second
)

// contact is what is known of the ways to and from Discord.
type contact struct {
	// misrouted is what the latest heartbeat found wrong with where Discord sends interactions.
	misrouted atomic.Pointer[error]

	mu sync.Mutex
	// shards says which of this process's can receive interactions.
	shards map[int]bool
	// reached is when Discord last answered. sent is when the latest reply that has ended was sent.
	reached, sent time.Time
	failed        bool
	// awaited is when the first reply was sent since one last ended.
	awaited time.Time
}

func (c *contact) setReady(shard int, ready bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shards[shard] = ready
}

func (c *contact) allReady() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.shards) > 0 && !slices.Contains(slices.Collect(maps.Values(c.shards)), false)
}

// sending notes that a first reply is being sent now, and returns the time.
func (c *contact) sending() time.Time {
	now := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.awaited.IsZero() {
		c.awaited = now
	}
	return now
}

// replied notes how a first reply has ended. One that was malformed has reached Discord all the same. That a
// replayed interaction or a suggestion was no longer wanted says nothing about the next.
func (c *contact) replied(in *discord.Interaction, sent time.Time, err error) {
	status := discord.Failure(err).Status
	c.mu.Lock()
	defer c.mu.Unlock()
	c.awaited = time.Time{}
	if sent.Before(c.sent) || status == http.StatusNotFound && (in.Replayed || in.Type == discord.Autocomplete) {
		return
	}
	c.sent, c.failed = sent, err != nil && status != http.StatusBadRequest
	if c.reached = sent; c.failed {
		c.reached = time.Time{}
	}
}

// failing reports whether replies are hanging, or the latest has failed and was sent within that time.
func (c *contact) failing(within time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.failed && time.Since(c.sent) < within || !c.awaited.IsZero() && time.Since(c.awaited) > deferAfter
}

// answered notes that Discord has answered some other call.
func (c *contact) answered() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reached = time.Now()
}

func (c *contact) fresh() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.reached) < contactHolds
}

// elsewhere says why Discord does not send interactions to this bot.
func (c *contact) elsewhere() error { return *cmp.Or(c.misrouted.Load(), new(error)) }

// unready says why a move would not count, or not be answered, if it came now. A reply
// that has failed is such a reason for as long as it holds.
func (b *bot) unready(ctx context.Context, holds time.Duration) error {
	switch ban := b.api.Banned(); {
	case !b.contact.allReady():
		return errors.New("not connected to Discord")
	// Over HTTP, Discord takes an endpoint's URL only once requests reach it.
	case b.Transport == config.Gateway && b.contact.elsewhere() != nil:
		return b.contact.elsewhere()
	case ban > 0:
		return errors.New("Discord has blocked this address for another " + ban.Round(time.Second).String())
	case b.contact.failing(holds):
		return errors.New("the latest reply did not reach Discord in time")
	}
	if !b.contact.fresh() {
		err := within(ctx, answerWithin, b.checkDiscordIsUp)
		// Replies need no token.
		if err != nil && discord.Failure(err).Status != http.StatusUnauthorized {
			return err
		}
		b.contact.answered()
	}
	if err := within(ctx, time.Second, b.store.DB.Probe); err != nil {
		return fmt.Errorf("a move would not be stored: %w", err)
	}
	return nil
}
