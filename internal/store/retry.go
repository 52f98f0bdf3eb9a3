package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"tilebot/internal/store/backend"
)

const (
	// outagePatience is how long calls to a failing store are retried. It rides
	// out a dropped connection, and leaves time to tell the player of worse.
	outagePatience = time.Second
	longestBackoff = 50 * time.Millisecond
)

// retry runs try until it neither loses a race nor finds the store failing. A
// race is retried for as long as ctx allows, a failure for outagePatience, and
// an unconfirmed commit at least once, to learn what became of it.
func (s *Store) retry(ctx context.Context, try func() error) error {
	var failingSince time.Time
	unconfirmed := false
	for backoff := time.Millisecond; ; backoff = min(2*backoff, longestBackoff) {
		began := time.Now()
		err := try()
		switch {
		case errors.Is(err, backend.ErrConflict):
			s.conflicts.Add(1)
			failingSince = time.Time{}
		case errors.Is(err, ErrUnavailable), errors.Is(err, ErrUncertain):
			if failingSince.IsZero() {
				failingSince = began
			}
			if errors.Is(err, ErrUncertain) && !unconfirmed {
				unconfirmed = true
			} else if time.Since(failingSince) > outagePatience {
				return err
			}
		default:
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(rand.N(backoff)):
		}
	}
}
