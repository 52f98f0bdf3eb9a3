package core

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// errOutdated ends a transaction that finds a store of an earlier format.
var errOutdated = errors.New("the store has yet to be upgraded")

// dailyWords is the few records that every daily game rests on: the secret, and the draws
// of the built-in puzzles. Each process remembers them, which spares a move from
// reading them, and lets it put them back if Redis loses them.
type dailyWords struct {
	meta  *store.Record[store.MetaRecord]
	draws map[wordle.Puzzle]*store.Record[draw]
}

func (d *dailyWords) sharesSecret(other *dailyWords) bool {
	return bytes.Equal(d.meta.Data.Secret, other.meta.Data.Secret)
}

// revision rises with every change, for as long as the secret stays the same.
func (d *dailyWords) revision() int64 {
	sum := d.meta.Revision
	for _, draw := range d.draws {
		sum += draw.Revision
	}
	return sum
}

// restore puts back whatever d lacks of known, and reports whether the store has lost
// anything. A new secret, which a process that started on the empty store has made,
// stands: all processes must agree.
func (d *dailyWords) restore(t *store.Txn, known *dailyWords) (lost bool) {
	lost = !d.sharesSecret(known)
	if !d.meta.Exists() {
		d.meta = putBack(t, *known.meta)
	}
	for puzzle, draw := range d.draws {
		if was := known.draws[puzzle]; draw.Revision < was.Revision && (!draw.Exists() || d.sharesSecret(known)) {
			d.draws[puzzle], lost = putBack(t, *was), true
		}
	}
	return lost
}

// putBack takes a copy, since what is remembered must not change.
func putBack[R any](t *store.Txn, r store.Record[R]) *store.Record[R] {
	r.PutBack(t)
	return &r
}

// changeDailyWords runs change on those records, which it first upgrades, restores or
// makes, and remembers the result.
func (c *Core) changeDailyWords(ctx context.Context, change func(*store.Txn, *dailyWords) error) error {
	puzzles := slices.DeleteFunc(wordle.Puzzles(c.Languages()), func(p wordle.Puzzle) bool { return p.Length() == 0 })
	keys := []store.Key{store.Meta.Key}
	for _, puzzle := range puzzles {
		keys = append(keys, drawOf(puzzle).Key)
	}
	var d *dailyWords
	var lost bool
	err := c.DB.Transact(ctx, func(t *store.Txn) error {
		d = &dailyWords{store.Meta.Open(t), map[wordle.Puzzle]*store.Record[draw]{}}
		switch {
		case d.meta.Data.Importing:
			return store.ErrImportUnfinished
		case store.Outdated(d.meta):
			return errOutdated
		}
		for _, puzzle := range puzzles {
			d.draws[puzzle] = drawOf(puzzle).Open(t)
		}
		known := c.known.Load()
		lost = known != nil && d.restore(t, known)
		if len(d.meta.Data.Secret) == 0 {
			d.meta.Data.Secret = make([]byte, sha256.Size)
			_, _ = rand.Read(d.meta.Data.Secret) // It never fails.
			d.meta.Save(t, store.Stamp{})
		}
		return change(t, d)
	}, keys...)
	if errors.Is(err, errOutdated) {
		if err := c.DB.Upgrade(ctx); err != nil {
			return err
		}
		c.upgraded.Store(true)
		return c.changeDailyWords(ctx, change)
	}
	if err != nil {
		return err
	}
	if lost {
		c.losses.Add(1)
		c.options.Log.Error("Redis has lost data: it was emptied, restarted without persistence, or set back. " +
			"I have put back what I knew of the daily words, but not the games, streaks and settings. " +
			"To restore those, stop every bot and run tilebot import with your latest export, into an empty Redis")
	}
	c.remember(d)
	return nil
}

// remember keeps d, unless a later one has been kept meanwhile.
func (c *Core) remember(d *dailyWords) {
	for {
		known := c.known.Load()
		stale := known != nil && d.sharesSecret(known) && d.revision() < known.revision()
		if stale || c.known.CompareAndSwap(known, d) {
			return
		}
	}
}

func (c *Core) prepare(ctx context.Context) error {
	return c.changeDailyWords(ctx, func(*store.Txn, *dailyWords) error { return nil })
}

// Prepare readies a store for play: at the first start it makes the secret from
// which daily words are drawn. Called again, it finds out whether the store has been
// emptied since. It then logs an error, and puts back the secret and the built-in
// puzzles' words.
//
// It also upgrades a store of an earlier format, which earlier releases then refuse.
// The embedded store is first backed up, in the directory "backups" beside its file.
// A store that has not been prepared is, by the first method that writes to it.
func (c *Core) Prepare(ctx context.Context) error { return c.DB.Prepare(ctx) }

// Upgraded reports whether this process has upgraded the store.
func (c *Core) Upgraded() bool { return c.upgraded.Load() }

// Losses counts the times that the store was found to have lost data.
func (c *Core) Losses() uint64 { return c.losses.Load() }

// ForgetDailyWords comes before an import, whose own replace them and are no loss.
func (c *Core) ForgetDailyWords() { c.known.Store(nil) }

// Lot returns bytes that are the same for everyone with the secret, and that nobody else can foresee.
func (c *Core) Lot(r *store.Reader, purpose string, date calendar.Date) [32]byte {
	if c.known.Load() == nil {
		r.Fail(c.Prepare(r.Context()))
	}
	if r.Err() != nil {
		return [32]byte{}
	}
	return c.known.Load().lot(purpose, date)
}

func (d *dailyWords) lot(purpose string, date calendar.Date) [32]byte {
	mac := hmac.New(sha256.New, d.meta.Data.Secret)
	_, _ = fmt.Fprint(mac, purpose, " ", date)
	return [32]byte(mac.Sum(nil))
}

// Blank reports whether no bot has run on the store, and nothing has been imported.
func (c *Core) Blank(ctx context.Context) (bool, error) {
	meta, err := store.Meta.Fetch(ctx, c.DB)
	return err == nil && !meta.Exists(), err
}

// Owner returns the Discord app whose bot posts the store's recaps, or zero if none
// has claimed it. Another app's bot is not in the same servers, and would pause them.
func (c *Core) Owner(ctx context.Context) (ids.App, error) {
	meta, err := store.Meta.Fetch(ctx, c.DB)
	return meta.Data.App, err
}

// Claim makes app the store's owner if it has none, or in place of any other if so told. It returns the owner.
func (c *Core) Claim(ctx context.Context, app ids.App, replace bool) (owner ids.App, err error) {
	err = c.changeDailyWords(ctx, func(t *store.Txn, d *dailyWords) error {
		if d.meta.Data.App == 0 || replace {
			d.meta.Data.App = app
		}
		d.meta.Save(t, store.Stamp{})
		owner = d.meta.Data.App
		return Need(app != 0, "an app's ID")
	})
	return owner, err
}
