// Package core is what every family of records rests on: the open store and the host's choices, the
// action, the secret and the daily words drawn from it, outages, and the contract of jobs that need Discord.
package core

import (
	"cmp"
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/store/redis"
)

// Schema has this package's kinds. Every family has one, and lists there what it stores.
var Schema store.Schema

// The reviews, which decide when the data of a player or a server goes.
var (
	PlayerReview = store.DeclareJob(&Schema, store.JobKind{Name: "away", Queue: store.Reviews})
	ServerReview = store.DeclareJob(&Schema, store.JobKind{Name: "removed", Queue: store.Reviews})
)

// Options says where a store keeps its data, and how its games are played.
type Options struct {
	// Redis is the server to use. With none set, the embedded store in Dir is.
	Redis redis.Config
	Dir   string
	// Existing keeps an embedded store from being made. Where there is none, the
	// error matches [io/fs.ErrNotExist].
	Existing bool
	// Guest opens an existing embedded store beside any bot that runs on it.
	Guest bool
	// Patient waits for a Redis that may be starting up.
	Patient bool
	// Zone is where the day turns when neither player nor server has chosen. The
	// default is UTC.
	Zone *time.Location
	// Log gets the failures that the store recovers from. The default is none.
	Log *slog.Logger
	// NoFreezes keeps streaks from earning or spending freezes.
	NoFreezes bool
	// Beats says that this process calls [Core.Beat] while it is answering.
	Beats bool
	// ShardIDs are set if this process answers only those of ShardCount shards.
	ShardCount int
	ShardIDs   []int
	// Languages are those in which games are played. The default is those that are built in.
	Languages *language.Set
}

// Core is an open store.
type Core struct {
	DB      *store.Store
	options Options

	upgraded atomic.Bool
	lastBeat atomic.Pointer[time.Time]
	known    atomic.Pointer[dailyWords]
	losses   atomic.Uint64
}

// Open connects to a store that holds the kinds of schemas.
func Open(ctx context.Context, options Options, schemas ...*store.Schema) (c *Core, err error) {
	options.Zone = cmp.Or(options.Zone, time.UTC)
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	c = &Core{options: options}
	c.DB, err = store.Open(ctx, store.Options{
		Redis: options.Redis, Dir: options.Dir, Existing: options.Existing, Guest: options.Guest, Patient: options.Patient,
		Log: options.Log, Schemas: append(schemas, &Schema), Prepare: c.prepare,
	})
	return c, err
}

// Languages returns those in which games are played.
func (c *Core) Languages() *language.Set { return c.options.Languages }

// DefaultZone returns the zone of servers that have chosen none.
func (c *Core) DefaultZone() *time.Location { return c.options.Zone }

// NoFreezes reports whether the host has turned freezes off.
func (c *Core) NoFreezes() bool { return c.options.NoFreezes }
