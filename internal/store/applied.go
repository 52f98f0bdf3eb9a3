package store

import (
	"encoding/binary"
	"time"

	"tilebot/internal/game/ids"
)

const (
	// RememberedFor is the life of an interaction's token, after which no repeat of
	// it can be answered.
	RememberedFor = 15 * time.Minute
	// A record that lists appliedLimit actions keeps only those of the last
	// arrivesWithin beyond them. No first delivery is that late, as Discord allows
	// three seconds for an answer, so anything older is then taken for a repeat.
	appliedLimit  = 128
	arrivesWithin = 15 * time.Second
)

// Stamp is what a record remembers of an action. One with no ID is the store's own,
// and leaves no trace.
type Stamp struct {
	ID ids.Action
	At time.Time
}

// applied lists the actions that a record has taken lately: for each, its ID in
// 8 bytes and its time, in Unix seconds, in 4.
type applied []byte

const appliedSize = 12

func (a applied) full() bool { return len(a) >= appliedLimit*appliedSize }

// firstAge returns how long before at the first action was made.
func (a applied) firstAge(at time.Time) time.Duration {
	return time.Duration(at.Unix()-int64(binary.BigEndian.Uint32(a[8:]))) * time.Second
}

func (a applied) has(action Stamp) bool {
	for rest := a; len(rest) >= appliedSize; rest = rest[appliedSize:] {
		if binary.BigEndian.Uint64(rest) == uint64(action.ID) || action.ID != 0 && a.full() && rest.firstAge(action.At) < -arrivesWithin {
			return true
		}
	}
	return false
}

// with adds action and forgets those long before it.
func (a applied) with(action Stamp) applied {
	if action.ID == 0 {
		return a
	}
	for len(a) >= appliedSize && (a.firstAge(action.At) > RememberedFor || a.full() && a.firstAge(action.At) > arrivesWithin) {
		a = a[appliedSize:]
	}
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(a, uint64(action.ID)), uint32(action.At.Unix()))
}
