// Package backend is what the engine needs of a store: records that change only if they are still as they
// were read, and sorted sets. The packages redis and sqlite each provide that.
package backend

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A backend's own failures match one of these. It tries nothing twice: the engine alone knows what is safe.
var (
	// ErrConflict means that a watched record has changed, and that nothing was written.
	ErrConflict = errors.New("another transaction came first")
	// ErrUnavailable means that the store could not be reached in time, and that nothing was changed.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrUncertain means that a commit was applied once or not at all, or may yet be lost.
	ErrUncertain = errors.New("the store did not confirm a commit")
)

// Unavailable returns err as an [ErrUnavailable], or nil for nil.
func Unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Backend is an open store. It is safe for concurrent use.
//
// A record that does not exist reads as "", and a set that does not exist as empty.
// Where buckets are [Layout.Apart], a read that fails still returns what it could reach.
type Backend interface {
	// Read returns records. Neighbours of one bucket are read at one instant.
	Read(ctx context.Context, keys []Key) ([]string, error)
	// Entries returns the first few of keys, and at least one, with their expiries.
	Entries(ctx context.Context, keys []Key) ([]Entry, error)
	// Scan passes every key to visit, a few at a time and never concurrently. A key may come twice.
	Scan(ctx context.Context, visit func([]Key) error) error

	// Transact runs body once, and makes all of its writes or none: none if it fails, or if a record that it
	// has watched was written to since. With no writes nothing is compared. It returns body's error as it is.
	Transact(ctx context.Context, bucket uint8, body func(context.Context, Watch) (Commit, error)) error
	// Write makes all of the writes or none, whatever is stored.
	Write(ctx context.Context, writes []Write) error

	// Members returns up to limit members of each set that score within scores, after the first skip of
	// them. A negative limit is none. The result for a set is nil only if it could not be read.
	Members(ctx context.Context, sets []Key, scores Range, skip, limit int) ([][]Member, error)
	// Heads returns the first members of a set in each of ranges, up to limit of each, and how many lie in all
	// the ranges. Up to a limit of 100 it reads them at one instant. Beyond that, members who move
	// meanwhile can shift the result by as many places, but none comes twice.
	Heads(ctx context.Context, set Key, ranges []Range, limit int) (heads []Member, total int, _ error)
	// Score returns a member's score, and whether the set has it.
	Score(ctx context.Context, set Key, member string) (score int64, found bool, _ error)

	// Layout says how the keys are spread.
	Layout() Layout
	// Servers returns one bucket of each server that holds data.
	Servers(ctx context.Context) ([]uint8, error)
	// Inspect returns what the store says about itself.
	Inspect(ctx context.Context) Inspection
	Close() error
}

// Key names a record or a sorted set, and never first one and then the other.
type Key struct {
	Bucket uint8
	Name   string
}

// Watch reads records, and has its transaction fail if one of watched is written to before the commit.
// The values of unwatched, which may be of any bucket, come after those of watched.
type Watch func(watched, unwatched []Key) ([]string, error)

// Commit is what a transaction has decided.
type Commit struct {
	Writes []Write
	// Promised says that a player will be told of the outcome. A store with replicas then fails with
	// [ErrUncertain] unless one of them has the writes, and all that was read.
	Promised bool
}

// Op is a kind of write.
type Op uint8

// The kinds of write.
const (
	// Set replaces a record.
	Set Op = iota
	// Delete removes a record or a whole set.
	Delete
	// Add puts a member in a set, or changes its score.
	Add
	// Raise is Add, but never lowers a score.
	Raise
	// Remove takes a member out of a set.
	Remove
)

// Write is one change.
type Write struct {
	Op  Op
	Key Key
	// Value is a record, or a member's name.
	Value string
	Score int64
	// A record expires after Keep, or else at Expires, in Unix milliseconds. With neither it stays.
	Keep    time.Duration
	Expires int64
}

// Entry is what a key holds.
type Entry struct {
	// Exists is set for a set too, whose Value is "".
	Exists bool
	Value  string
	// Expires is in Unix milliseconds, or zero for never.
	Expires int64
}

// Member is one entry of a sorted set. A set is in order of score, and then of name. A score has at most 53 bits.
type Member struct {
	Name  string
	Score int64
}

// Range is a range of scores, both ends included.
type Range struct{ Low, High int64 }

// Layout says how a store's keys are spread.
type Layout struct {
	// Apart says that buckets lie on different servers, so that no transaction can span two.
	Apart bool
	// Divided says that two writes, one after the other, can reach different masters:
	// always on a Cluster, and under Sentinel while it changes masters.
	Divided bool
}

// Inspection is what a store says about itself.
type Inspection struct {
	// Description names the kind of store and its version.
	Description string
	// Risks lists the settings that can cost games, each with what to mend.
	Risks []string
	// Warnings lists the risks that a host may have no way to mend.
	Warnings []string
	// Unknown says why the settings could not be read, if they could not.
	Unknown error
	// Evicted counts the keys that Redis has evicted since it started.
	Evicted int
}
