package redis

import (
	"context"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/semaphore"
)

// holding is the context's key for how many transactions, one inside another, each hold a connection for it.
type holding struct{}

// share names the connections to one node that are for the transactions inside so many others.
type share struct {
	address string
	depth   int
}

// hold waits until a transaction may take one of a node's connections. Each can need another, for a read or
// for a transaction inside it, and they would all wait for each other if they had taken the last.
// So those of each depth may take only three quarters of what the ones around them leave.
func (d *DB) hold(ctx context.Context, node *redis.Client) (_ context.Context, release func(), _ error) {
	depth, _ := ctx.Value(holding{}).(int)
	options := node.Options()
	found, known := d.held.Load(share{options.Addr, depth})
	if !known {
		left := int64(options.PoolSize >> (2 * depth))
		found, _ = d.held.LoadOrStore(share{options.Addr, depth}, semaphore.NewWeighted(max(1, left*3/4)))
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
