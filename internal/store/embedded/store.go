// Package embedded is a durable Redis inside the process, with no port open. Its data
// is packed in memory and journalled to one bbolt file, and miniredis writes its replies.
//
// It runs the commands that tilebot needs and refuses the rest. Every write is
// a MULTI/EXEC of SET (plain, EX or PX), DEL, ZADD (plain or GT) and ZREM.
//
// A transaction is in the file, whole or not at all, before its EXEC returns,
// and transactions reach the file in the order in which they ran. No reply
// shows data that a crash could still lose. As with any Redis, an EXEC that
// returns a timeout may have been applied.
//
// miniredis holds only the records that are in use, and judges WATCH. It never forgets the name of a deleted
// key and would sort a whole set for each read, so all else is in two ordered tables of compressed blocks.
// Every read is answered from memory, which is how the bot can save its data after the file has been
// overwritten. A damaged file is refused and left as it is.
package embedded

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	// A writer holds its connection until its commit is done, so the pool's size
	// caps how many transactions can share one commit. Connections are made on
	// demand and cost only their buffers.
	poolSize   = 1024
	bufferSize = 4 << 10

	sweepEvery = time.Minute
	// sweepBatch keeps a mass expiry from holding up the moves that share its commits.
	sweepBatch = 500
)

// Store is an open data directory. It is safe for concurrent use.
type Store struct {
	client *redis.Client
	file   *file

	// mu makes running a command and journalling its changes one step.
	mu      sync.Mutex
	keys    *keyspace
	journal *journal
	failure error
	closed  bool

	failed  chan struct{}
	closing chan struct{}
	workers sync.WaitGroup
	close   func() error
}

// Open loads the store in dir, making the directory and its file if need be.
// It refuses a directory that is in use, and a file that is damaged, foreign or
// of a newer format, which it leaves unchanged.
func Open(dir string) (*Store, error) {
	s, err := load(dir)
	if err != nil {
		return nil, err
	}
	s.start(s.file.commit)
	return s, nil
}

func load(dir string) (*Store, error) {
	journal := newJournal()
	keys, err := newKeyspace(journal)
	if err != nil {
		return nil, err
	}
	loader := loader{keys: keys}
	file, err := openFile(dir, loader.add)
	if err != nil {
		return nil, err
	}
	loader.flush()
	return &Store{
		file:    file,
		keys:    keys,
		journal: journal,
		failed:  make(chan struct{}),
		closing: make(chan struct{}),
	}, nil
}

func (s *Store) start(commit func(changes) error) {
	s.client = redis.NewClient(&redis.Options{
		Addr:                  address{}.String(),
		Dialer:                func(context.Context, string, string) (net.Conn, error) { return newConn(s), nil },
		Protocol:              2,
		DisableIdentity:       true,
		ContextTimeoutEnabled: true,
		MaxRetries:            -1,
		ReadTimeout:           -1,
		WriteTimeout:          -1,
		PoolSize:              poolSize,
		PipelinePoolSize:      -1,
		ReadBufferSize:        bufferSize,
		WriteBufferSize:       bufferSize,
		// Left on, this has go-redis look Addr up in the DNS.
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	})
	s.close = sync.OnceValue(s.shutDown)
	s.workers.Go(func() { s.commitUntilClosed(commit) })
	s.workers.Go(s.sweepUntilClosed)
}

// Client returns the store's one client, which Close closes. It never retries,
// and only a context's deadline limits how long it waits for the disk.
func (s *Store) Client() *redis.Client { return s.client }

// Failed is closed when the file could not be written. Memory is then ahead of
// the file, so every later command fails and the caller should end the process.
func (s *Store) Failed() <-chan struct{} { return s.failed }

// Err returns the error that closed Failed, or nil.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

// InPlace reports whether the file is still where and as the store left it. If not, the store
// goes on working, but nothing that it holds will outlast it.
func (s *Store) InPlace() bool { return s.file.inPlace() }

// Close commits the transactions that have run and releases the directory. Its
// error includes Err. Further calls return the same result.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	close(s.closing)
	s.workers.Wait()
	_ = s.client.Close() // It fails only if the caller has closed it already.
	return errors.Join(s.Err(), s.file.close())
}

// unavailable says why no command can run. The caller holds mu.
func (s *Store) unavailable() error {
	if s.failure == nil && s.closed {
		return redis.ErrClosed
	}
	return s.failure
}

// commitUntilClosed writes one batch at a time. Transactions that run meanwhile
// gather in the next batch and share its commit.
func (s *Store) commitUntilClosed(commit func(changes) error) {
	for last := false; !last; {
		select {
		case <-s.journal.filled:
		case <-s.closing:
			last = true
		}
		s.mu.Lock()
		b := s.journal.seal()
		s.mu.Unlock()
		if b == nil {
			continue
		}
		err := commit(b.changes)
		s.mu.Lock()
		if err != nil {
			s.failure = err
			close(s.failed)
			last = true
		} else {
			s.journal.settle(b)
		}
		s.mu.Unlock()
	}
}

// sweepUntilClosed removes the expired keys that no command comes across.
func (s *Store) sweepUntilClosed() {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		for b := s.sweep(); b != nil; b = s.sweep() {
			select {
			case <-b.durable:
			case <-s.failed:
			}
		}
		select {
		case <-ticker.C:
		case <-s.closing:
			return
		}
	}
}

// sweep returns the batch that removes some expired keys, or nil if it found none.
func (s *Store) sweep() *batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unavailable() != nil || s.keys.expireUpTo(sweepBatch) == 0 {
		return nil
	}
	return s.journal.newest()
}
