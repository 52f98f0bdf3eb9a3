package redis

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
)

// Transact is WATCH and MGET for each watch, and then MULTI/EXEC, all on one connection.
func (d *DB) Transact(ctx context.Context, bucket uint8, body func(context.Context, backend.Watch) (backend.Commit, error)) (err error) {
	client := d.client()
	defer func() {
		if errors.Is(err, backend.ErrUnavailable) || errors.Is(err, backend.ErrUncertain) {
			d.recoverFrom(ctx, client, err)
		}
	}()
	master, err := d.masterOf(ctx, client, bucket)
	if err != nil {
		return backend.Unavailable(err)
	}
	held, release, err := d.hold(ctx, master)
	if err != nil {
		return backend.Unavailable(err)
	}
	defer release()
	// Watch, given no keys, only lends a connection. That lets WATCH and the read
	// share a round trip, and a refused move end without one for UNWATCH.
	return master.Watch(ctx, func(tx *redis.Tx) error {
		first := true
		commit, err := body(held, func(watched, unwatched []backend.Key) ([]string, error) {
			defer func() { first = false }()
			return d.watch(ctx, tx, first, watched, unwatched)
		})
		if err != nil {
			return err
		}
		if d.layout.Divided {
			return d.commitToReplica(ctx, tx, master.Options().Addr, bucket, commit)
		}
		return d.exec(ctx, tx.TxPipeline(), commit.Writes)
	})
}

// watch reads the unwatched keys in the same round trip, unless they can be on other servers.
func (d *DB) watch(ctx context.Context, tx *redis.Tx, first bool, watched, unwatched []backend.Key) ([]string, error) {
	names, watch := d.spellAll(watched), []any{"watch"}
	for _, name := range names {
		watch = append(watch, name)
	}
	pipe := tx.Pipeline()
	if first {
		// The connection's last user may have left a watch behind.
		pipe.Do(ctx, "unwatch")
	}
	pipe.Do(ctx, watch...)
	if !d.layout.Apart {
		names, unwatched = append(names, d.spellAll(unwatched)...), nil
	}
	read := pipe.MGet(ctx, names...)
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, backend.Unavailable(err)
	}
	others, err := d.Read(ctx, unwatched)
	return append(valuesOf(read), others...), err
}

// Write is MULTI/EXEC alone.
func (d *DB) Write(ctx context.Context, writes []backend.Write) error {
	client := d.client()
	err := d.exec(ctx, client.TxPipeline(), writes)
	if err != nil {
		d.recoverFrom(ctx, client, err)
	}
	return err
}

func (d *DB) exec(ctx context.Context, multi redis.Pipeliner, writes []backend.Write) error {
	for _, w := range writes {
		key, member := d.spell(w.Key), redis.Z{Member: w.Value, Score: float64(w.Score)}
		switch w.Op {
		case backend.Set:
			if w.Keep == 0 && w.Expires != 0 {
				w.Keep = max(time.Millisecond, time.Until(time.UnixMilli(w.Expires)))
			}
			multi.Set(ctx, key, w.Value, w.Keep)
		case backend.Delete:
			multi.Del(ctx, key)
		case backend.Add:
			multi.ZAdd(ctx, key, member)
		case backend.Raise:
			multi.ZAddGT(ctx, key, member)
		case backend.Remove:
			multi.ZRem(ctx, key, w.Value)
		}
	}
	err := causeOf(multi.Exec(ctx))
	_, refused := errors.AsType[redis.Error](err)
	switch {
	case errors.Is(err, redis.TxFailedErr):
		return backend.ErrConflict
	case err != nil && !refused:
		return fmt.Errorf("%w: %w", backend.ErrUncertain, err)
	}
	return backend.Unavailable(err)
}

// causeOf returns a transaction's error. In place of EXECABORT it gives the cause,
// such as OOM, READONLY or NOPERM.
func causeOf(queued []redis.Cmder, err error) error {
	if !redis.IsExecAbortError(err) {
		return err
	}
	for _, command := range queued {
		if cause := command.Err(); cause != nil && !redis.IsExecAbortError(cause) {
			return cause
		}
	}
	return err
}
