// Package link is the store's connection to Redis or Valkey: reaching it, sharing out its connections,
// getting over a failover, and asking it about itself.
package link

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/semaphore"
)

const (
	// reconnectGap keeps a Redis that stays read-only from being flooded with connections.
	reconnectGap = 250 * time.Millisecond
	// retiredFor lets the transactions under way on a replaced client finish.
	retiredFor = 3 * callTimeout
)

// Link is the store's client, which it replaces when that leads to the wrong place.
type Link struct {
	// Prefix starts every key.
	Prefix string
	// sentinels is set if they choose the master.
	sentinels bool

	current atomic.Pointer[redis.UniversalClient]
	// dial makes a new client. It is nil on the embedded store.
	dial func() redis.UniversalClient

	// held counts the connections that transactions hold, with a semaphore for each share.
	held sync.Map

	mu      sync.Mutex
	renewed time.Time
}

// To returns the link to the embedded store. Its file is tilebot's alone, so a prefix meant for Redis must not hide it.
func To(embedded redis.UniversalClient) *Link {
	l := &Link{Prefix: defaultPrefix}
	l.current.Store(&embedded)
	return l
}

// Client returns the one in use.
func (l *Link) Client() redis.UniversalClient { return *l.current.Load() }

// Clustered reports whether the keys are spread over a Redis Cluster.
func (l *Link) Clustered() bool {
	_, ok := l.Client().(*redis.ClusterClient)
	return ok
}

// Divided reports whether two writes, one after the other, can reach different masters:
// always on a Cluster, and under Sentinel while it changes masters.
func (l *Link) Divided() bool { return l.sentinels || l.Clustered() }

// NodeFor returns the master that holds a key.
func (l *Link) NodeFor(ctx context.Context, key string) (*redis.Client, error) {
	if cluster, ok := l.Client().(*redis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, key)
	}
	return l.Client().(*redis.Client), nil
}

// RecoverFrom acts on the failure of a call that was made through client.
//
// A master that has become a replica, or a network that has forgotten its connections,
// spoils the whole pool. go-redis would find that out one connection, and one player's
// move, at a time.
func (l *Link) RecoverFrom(ctx context.Context, client redis.UniversalClient, err error) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		cluster.ReloadState(ctx)
		return
	}
	deadline, limited := ctx.Deadline()
	silent := errors.Is(err, os.ErrDeadlineExceeded) && (!limited || time.Now().Before(deadline))
	if !silent && !redis.IsReadOnlyError(err) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.dial != nil && client == l.Client() && time.Since(l.renewed) > reconnectGap {
		l.current.Store(new(l.dial()))
		l.renewed = time.Now()
		time.AfterFunc(retiredFor, func() { _ = client.Close() })
	}
}

// Close releases the connections.
func (l *Link) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dial = nil
	return l.Client().Close()
}

// holding is the context's key for how many transactions, one inside another, each hold a connection for it.
type holding struct{}

// share names the connections to one node that are for the transactions inside so many others.
type share struct {
	address string
	depth   int
}

// Hold waits until a transaction may take one of a node's connections. Each can need another, for a read or
// for a transaction inside it, and they would all wait for each other if they had taken the last.
// So those of each depth may take only three quarters of what the ones around them leave.
func (l *Link) Hold(ctx context.Context, node *redis.Client) (_ context.Context, release func(), _ error) {
	depth, _ := ctx.Value(holding{}).(int)
	options := node.Options()
	found, known := l.held.Load(share{options.Addr, depth})
	if !known {
		left := int64(options.PoolSize >> (2 * depth))
		found, _ = l.held.LoadOrStore(share{options.Addr, depth}, semaphore.NewWeighted(max(1, left*3/4)))
	}
	held := found.(*semaphore.Weighted)
	if !held.TryAcquire(1) {
		waiting, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		if held.Acquire(waiting, 1) != nil {
			return nil, nil, redis.ErrPoolTimeout
		}
	}
	return context.WithValue(ctx, holding{}, depth+1), func() { held.Release(1) }, nil
}
