// Package once is how a thing is done once although it is asked for twice, as by a double
// click. Whoever does it leaves a [Mark] in the same transaction, and the second request finds that.
//
// An interaction that is merely delivered twice needs none: every record knows those that it has had.
package once

import (
	"fmt"
	"hash/fnv"
	"slices"
	"time"

	"tilebot/internal/game/ids"
)

// DoubleClick is how far apart its halves can be. People also press again while a slow reply is on its way.
const DoubleClick = 5 * time.Second

// Key stands for a thing to do. Both halves of a double click have the same one.
type Key = ids.ID[key]

type key struct{}

// KeyOf returns the key of the thing that text names.
func KeyOf(text string) Key {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // It never fails.
	return Key(hash.Sum64())
}

// While returns a key that only holds for as long as something stays at that revision.
func While(k Key, revision int64) Key { return KeyOf(fmt.Sprint(k, " ", revision)) }

// Mark says that a thing has been done.
type Mark struct {
	Key Key `json:"mark"`
	// By is the action that did it.
	By ids.Action `json:"by,omitzero"`
	// Until, if set, is when it may be done again.
	Until time.Time `json:"until,omitzero"`
}

// Click returns the mark of a press, which holds for as long as its second half may come.
func Click(press Key, at time.Time) Mark { return Mark{Key: press, Until: at.Add(DoubleClick)} }

// Covers reports whether doing k at that time would repeat what the mark stands for.
func (m Mark) Covers(k Key, at time.Time) bool {
	return k != 0 && k == m.Key && (m.Until.IsZero() || at.Before(m.Until))
}

const mostMarks = 100

// Marks are someone's latest, oldest first.
type Marks []Mark

// Add leaves a mark unless there is one that covers it. It reports whether the thing falls to the mark's action.
func (m *Marks) Add(mark Mark, at time.Time) bool {
	if i := slices.IndexFunc(*m, func(earlier Mark) bool { return earlier.Covers(mark.Key, at) }); i >= 0 {
		return (*m)[i].By == mark.By
	}
	*m = slices.DeleteFunc(*m, func(earlier Mark) bool { return !earlier.Covers(earlier.Key, at) })
	*m = append((*m)[max(0, len(*m)-mostMarks+1):], mark)
	return true
}
