package store

import "tilebot/internal/store/backend"

type (
	// Member is one entry of a sorted set. A score has at most 53 bits.
	Member = backend.Member
	// Range is a range of scores, both ends included.
	Range = backend.Range
)

const highestScore = 1 << 53

// Add puts a member in a set, or changes its score.
func (t *Txn) Add(set Key, member string, score int64) {
	t.write(backend.Write{Op: backend.Add, Key: set.stored(), Value: member, Score: score})
}

// Raise is [Txn.Add], but never lowers a member's score.
func (t *Txn) Raise(set Key, member string, score int64) {
	t.write(backend.Write{Op: backend.Raise, Key: set.stored(), Value: member, Score: score})
}

// Remove takes a member out of a set.
func (t *Txn) Remove(set Key, member string) {
	t.write(backend.Write{Op: backend.Remove, Key: set.stored(), Value: member})
}

// Members returns those of a set that score at least lowest, in order.
func (r *Reader) Members(set Key, lowest int64) (members []Member) {
	r.try(func() error {
		found, err := r.store.backend.Members(r.ctx, []backend.Key{set.stored()}, Range{Low: lowest, High: highestScore}, 0, -1)
		members = found[0]
		return err
	})
	return members
}

// Score returns a member's score, and whether the set has it.
func (r *Reader) Score(set Key, member string) (score int64, found bool) {
	r.try(func() (err error) {
		score, found, err = r.store.backend.Score(r.ctx, set.stored(), member)
		return err
	})
	return score, found
}

// Heads returns the first members of a set in each of ranges, up to limit of each, and how many lie in all the ranges.
func (r *Reader) Heads(set Key, ranges []Range, limit int) (heads []Member, total int) {
	r.try(func() (err error) {
		heads, total, err = r.store.backend.Heads(r.ctx, set.stored(), ranges, limit)
		return err
	})
	return heads, total
}
