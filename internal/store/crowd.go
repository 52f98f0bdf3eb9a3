package store

import (
	"context"
	"sync"

	"tilebot/internal/store/backend"
)

// inLine runs the transaction of a record that a crowd changes at once. This process runs
// one such transaction on a key at a time, so only other processes can make it start
// over. The line saves retries and guards nothing: WATCH does that.
func (s *Store) inLine(ctx context.Context, crowded bool, k Key, transact func() error) error {
	if !crowded {
		return transact()
	}
	line := s.lines.join(k)
	defer s.lines.leave(k, line)
	select {
	case line.front <- struct{}{}:
		defer func() { <-line.front }()
		return transact()
	case <-ctx.Done():
		return backend.Unavailable(ctx.Err())
	}
}

// lines has a line for each key that has a transaction under way.
type lines struct {
	mu    sync.Mutex
	byKey map[Key]*line
}

type line struct {
	front  chan struct{}
	length int
}

func (l *lines) join(k Key) *line {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byKey[k] == nil {
		l.byKey[k] = &line{front: make(chan struct{}, 1)}
	}
	l.byKey[k].length++
	return l.byKey[k]
}

func (l *lines) leave(k Key, left *line) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if left.length--; left.length == 0 {
		delete(l.byKey, k)
	}
}
