package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"tilebot/internal/store/backend"
)

// call is one call to the backend, which on one Redis is one round trip.
type call struct {
	name   string
	writes []backend.Write
}

func (c call) commits() bool { return len(c.writes) > 0 }

// A tap stands in for each call that is made under a context, and may send it on. Its io.EOF is a dropped connection.
type tap func(c call, send func() error) error

func tapped(ctx context.Context, with tap) context.Context {
	return context.WithValue(ctx, tappedBackend{}, with)
}

func through(ctx context.Context, c call, send func() error) error {
	with, found := ctx.Value(tappedBackend{}).(tap)
	if !found {
		return send()
	}
	switch err := with(c, send); {
	case err != io.EOF: //nolint:errorlint // It is the tap's own.
		return err
	case c.commits():
		return fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return backend.Unavailable(io.EOF)
}

// tappedBackend serves the taps.
type tappedBackend struct{ backend.Backend }

func (b tappedBackend) Read(ctx context.Context, keys []backend.Key) (values []string, _ error) {
	err := through(ctx, call{name: "read"}, func() (err error) {
		values, err = b.Backend.Read(ctx, keys)
		return err
	})
	return values, err
}

func (b tappedBackend) Members(ctx context.Context, sets []backend.Key, scores Range, skip, limit int) ([][]Member, error) {
	var members [][]Member
	err := through(ctx, call{name: "members"}, func() (err error) {
		members, err = b.Backend.Members(ctx, sets, scores, skip, limit)
		return err
	})
	if errors.Is(err, io.EOF) {
		members = make([][]Member, len(sets))
	}
	return members, err
}

// Scan is tapped after each batch has been found.
func (b tappedBackend) Scan(ctx context.Context, visit func([]backend.Key) error) error {
	return b.Backend.Scan(ctx, func(keys []backend.Key) error {
		if err := through(ctx, call{name: "scan"}, func() error { return nil }); err != nil {
			return err
		}
		return visit(keys)
	})
}

func (b tappedBackend) Write(ctx context.Context, writes []backend.Write) error {
	return through(ctx, call{"write", writes}, func() error { return b.Backend.Write(ctx, writes) })
}

// Transact runs the tap of its commit on another goroutine, since the backend commits only once body has returned.
func (b tappedBackend) Transact(ctx context.Context, bucket uint8, body func(context.Context, backend.Watch) (backend.Commit, error)) error {
	send, sent, tapResult, wasSent := make(chan struct{}), make(chan error), make(chan error), false
	err := b.Backend.Transact(ctx, bucket, func(ctx context.Context, watch backend.Watch) (backend.Commit, error) {
		commit, err := body(ctx, func(watched, unwatched []backend.Key) (values []string, _ error) {
			err := through(ctx, call{name: "watch"}, func() (err error) {
				values, err = watch(watched, unwatched)
				return err
			})
			return values, err
		})
		if err != nil || len(commit.Writes) == 0 {
			return commit, err
		}
		go func() {
			tapResult <- through(ctx, call{"commit", commit.Writes}, func() error {
				close(send)
				return <-sent
			})
		}()
		select {
		case <-send:
			wasSent = true
			return commit, nil
		case err := <-tapResult:
			return commit, err
		}
	})
	if wasSent {
		sent <- err
		return <-tapResult
	}
	return err
}

// beforeCommit has meanwhile happen just before the first commit under the context.
func beforeCommit(ctx context.Context, meanwhile func()) context.Context {
	var done atomic.Bool
	return tapped(ctx, func(c call, send func() error) error {
		if c.commits() && !done.Swap(true) {
			meanwhile()
		}
		return send()
	})
}

// dyingAt returns the context of a process that dies just after its nth commit has landed.
func dyingAt(ctx context.Context, nth int) context.Context {
	ctx, die := context.WithCancel(ctx)
	var commits atomic.Int64
	return tapped(ctx, func(c call, send func() error) error {
		if ctx.Err() != nil {
			return io.EOF
		}
		err := send()
		if c.commits() && commits.Add(1) == int64(nth) {
			die()
			return io.EOF
		}
		return err
	})
}

// traffic counts the calls under a context.
type traffic struct{ calls atomic.Int64 }

func (c *traffic) under(ctx context.Context) context.Context {
	return tapped(ctx, func(_ call, send func() error) error {
		c.calls.Add(1)
		return send()
	})
}
