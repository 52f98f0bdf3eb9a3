package store

import (
	"maps"
	"sync"
	"time"
)

// expected holds the moments at which this process knows that a prompt job falls due. It is only
// a hint, which spares asking the store every moment: it may miss one, or have one that has been done.
type expected struct {
	mu      sync.Mutex
	moments map[int64]struct{}
}

const (
	// A moment is rounded up to a whole expectedStep.
	expectedStep = 250 * time.Millisecond
	mostExpected = 4096
)

// Expect notes that a prompt job falls due at that time.
func (s *Store) Expect(due time.Time) {
	e := &s.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.moments == nil {
		e.moments = map[int64]struct{}{}
	}
	if !due.IsZero() && len(e.moments) < mostExpected {
		e.moments[due.Truncate(expectedStep).Add(expectedStep).UnixMilli()] = struct{}{}
	}
}

// Expected reports whether a prompt job that this process knows of has fallen due since the last call.
func (s *Store) Expected(now time.Time) bool {
	e := &s.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	before := len(e.moments)
	maps.DeleteFunc(e.moments, func(moment int64, _ struct{}) bool { return moment <= now.UnixMilli() })
	return len(e.moments) < before
}
