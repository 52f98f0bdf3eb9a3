package statetest

import (
	"errors"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/disk"
	"tilebot/internal/store/redis"
	"tilebot/internal/store/sqlite"
	"tilebot/internal/testkit/statetest/fixture"
)

// raw lends a backend that goes around the store.
func (b *Rig) raw(use func(backend.Backend)) {
	b.T.Helper()
	b.DB.AwaitBackground()
	ctx, log := b.T.Context(), slog.New(slog.DiscardHandler)
	var raw backend.Backend
	var err error
	if b.Options.Redis.Configured() {
		raw, err = redis.Dial(ctx, b.Options.Redis, false, log)
	} else if raw, err = sqlite.Open(ctx, sqlite.Options{Dir: b.Options.Dir, Guest: true, Log: log}); errors.Is(err, disk.ErrInUse) {
		// A file of an earlier format admits one process.
		b.Must(b.Close())
		defer b.open()
		raw, err = sqlite.Open(ctx, sqlite.Options{Dir: b.Options.Dir, Log: log})
	}
	b.Must(err)
	use(raw)
	b.Must(raw.Close())
}

// Write makes writes around the store.
func (b *Rig) Write(writes ...backend.Write) {
	b.T.Helper()
	b.raw(func(raw backend.Backend) {
		for _, w := range writes {
			if w.Keep > 0 {
				w.Keep, w.Expires = 0, b.storeTime().Add(w.Keep).UnixMilli()
			}
			b.Must(raw.Write(b.T.Context(), []backend.Write{w}))
		}
	})
}

// storeTime is the time by which records expire.
func (b *Rig) storeTime() time.Time {
	if b.DB.Embedded() {
		return b.Now
	}
	return time.Now()
}

// Key returns the key of a name that is KIND:OWNER[:…].
func (b *Rig) Key(name string) backend.Key {
	owner, err := strconv.ParseUint(strings.Split(name, ":")[1], 10, 64)
	b.Must(err)
	return b.Beside(owner, name)
}

// Beside returns the key of a name in an owner's bucket.
func (b *Rig) Beside(owner uint64, name string) backend.Key {
	return backend.Key{Bucket: uint8(owner * 0x9E3779B97F4A7C15 >> 56), Name: name}
}

func (b *Rig) entry(name string) (entry backend.Entry) {
	b.T.Helper()
	b.raw(func(raw backend.Backend) {
		entries, err := raw.Entries(b.T.Context(), []backend.Key{b.Key(name)})
		b.Must(err)
		entry = entries[0]
	})
	return entry
}

// Stored returns a record as it is stored, or "".
func (b *Rig) Stored(name string) string {
	b.T.Helper()
	return b.entry(name).Value
}

// Life returns how long a record has left, or zero if it does not expire.
func (b *Rig) Life(name string) time.Duration {
	b.T.Helper()
	if expires := b.entry(name).Expires; expires != 0 {
		return time.UnixMilli(expires).Sub(b.storeTime())
	}
	return 0
}

// Put stores a record as it is given, for good.
func (b *Rig) Put(name, record string) {
	b.T.Helper()
	b.Write(backend.Write{Key: b.Key(name), Value: record})
}

// Delete removes a record.
func (b *Rig) Delete(name string) {
	b.T.Helper()
	b.Write(backend.Write{Op: backend.Delete, Key: b.Key(name)})
}

// Queued returns the write that puts a job on the queue of sweeps in an owner's bucket.
func (b *Rig) Queued(owner uint64, job string, due int64) backend.Write {
	return backend.Write{Op: backend.Add, Key: b.Beside(owner, "jobs"), Value: job, Score: due}
}

// Keys returns all that is in the store.
func (b *Rig) Keys() (keys fixture.Keys) {
	b.T.Helper()
	b.raw(func(raw backend.Backend) { keys = fixture.Collect(b.T, raw) })
	return keys
}

// Load gives an empty store what an earlier release left in one of its sort, and goes to that time.
func (b *Rig) Load(from fixture.Story) {
	b.T.Helper()
	b.Now = from.Ends
	if b.DB.Embedded() {
		b.Must(b.Close())
		from.PutFile(b.T, b.Options.Dir)
		b.open()
		return
	}
	b.raw(func(raw backend.Backend) {
		for _, k := range from.Keys(b.T, fixture.Dump) {
			b.Must(raw.Write(b.T.Context(), k.Writes(b.T)))
		}
	})
}

// LoadExport imports the export of an earlier release, and goes to its time.
func (b *Rig) LoadExport(from fixture.Story) {
	b.T.Helper()
	b.Now = from.Ends
	b.Must(b.Import(b.T.Context(), strings.NewReader(from.Read(b.T, fixture.Export)), nil))
}
