// Package redis is the store on Redis or Valkey: one server, Sentinel or Cluster. Every change is WATCH/MULTI,
// in transact.go. A key is PREFIX{BUCKET}:NAME, so the keys of a bucket share a slot.
package redis

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
)

const (
	// reconnectGap keeps a Redis that stays read-only from being flooded with connections.
	reconnectGap = 250 * time.Millisecond
	// retiredFor lets the transactions under way on a replaced client finish.
	retiredFor = 3 * callTimeout
)

// DB is a connection to Redis, and a [backend.Backend]. It replaces its client when that leads to the wrong place.
type DB struct {
	prefix string
	layout backend.Layout
	log    *slog.Logger

	current atomic.Pointer[redis.UniversalClient]
	// held counts the connections that transactions hold, with a semaphore for each share.
	held     sync.Map
	replicas replicas
	stop     func()

	mu sync.Mutex
	// dial makes a new client. It is nil once the store is closed.
	dial    func() redis.UniversalClient
	renewed time.Time
}

func (d *DB) client() redis.UniversalClient { return *d.current.Load() }

// Layout says whether this is a Cluster, or Sentinel.
func (d *DB) Layout() backend.Layout { return d.layout }

func (d *DB) spell(k backend.Key) string {
	return d.prefix + "{" + strconv.Itoa(int(k.Bucket)) + "}:" + k.Name
}

func (d *DB) spellAll(keys []backend.Key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = d.spell(k)
	}
	return names
}

// masterOf returns the server that holds a bucket.
func (d *DB) masterOf(ctx context.Context, client redis.UniversalClient, bucket uint8) (*redis.Client, error) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, d.spell(backend.Key{Bucket: bucket}))
	}
	return client.(*redis.Client), nil
}

// masters returns every server that holds data, each with one of its buckets.
// go-redis's ForEachMaster would also give a dead master that has been replaced.
func (d *DB) masters(ctx context.Context) (map[*redis.Client]uint8, error) {
	masters, client := map[*redis.Client]uint8{}, d.client()
	for bucket := range 256 {
		master, err := d.masterOf(ctx, client, uint8(bucket))
		if err != nil {
			return nil, backend.Unavailable(err)
		}
		masters[master] = uint8(bucket)
	}
	return masters, nil
}

// Servers returns a bucket of each master.
func (d *DB) Servers(ctx context.Context) (buckets []uint8, err error) {
	masters, err := d.masters(ctx)
	for _, bucket := range masters {
		buckets = append(buckets, bucket)
	}
	return buckets, err
}

// call makes one with the current client, and returns its failure as the backend's.
func (d *DB) call(ctx context.Context, call func(redis.UniversalClient) error) error {
	client := d.client()
	err := call(client)
	if err != nil {
		d.recoverFrom(ctx, client, err)
	}
	return backend.Unavailable(err)
}

// recoverFrom acts on the failure of a call that was made through client.
//
// A master that has become a replica, or a network that has forgotten its connections,
// spoils the whole pool. go-redis would find that out one connection, and one player's
// move, at a time.
func (d *DB) recoverFrom(ctx context.Context, client redis.UniversalClient, err error) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		cluster.ReloadState(ctx)
		return
	}
	deadline, limited := ctx.Deadline()
	silent := errors.Is(err, os.ErrDeadlineExceeded) && (!limited || time.Now().Before(deadline))
	if !silent && !redis.IsReadOnlyError(err) {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.dial != nil && client == d.client() && time.Since(d.renewed) > reconnectGap {
		d.current.Store(new(d.dial()))
		d.renewed = time.Now()
		time.AfterFunc(retiredFor, func() { _ = client.Close() })
	}
}

// Close releases the connections.
func (d *DB) Close() error {
	d.mu.Lock()
	d.dial = nil
	d.mu.Unlock()
	defer d.stop()
	return d.client().Close()
}
