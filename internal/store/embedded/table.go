package embedded

import (
	"iter"
	"slices"
	"sort"
)

// openBudget is how many bytes of a table are kept unpacked. A small store fits
// within it, and so never packs anything.
const openBudget = 2 << 20

// A table is an ordered map from names to bodies. It is a sorted list of blocks,
// all packed but for those that were opened last. A tree with a node for each entry
// would take several times the memory, and the garbage collector would have to walk it.
type table struct {
	blocks []*block
	opened []*block // oldest first
	// openSize is the size of those, which budget limits.
	openSize, budget int
	packer           packer
}

func newTable(budget int) *table { return &table{blocks: []*block{{}}, budget: budget} }

// locate opens the block in which name belongs. It returns that block's position, and
// the position in it of name or else of the next entry.
func (t *table) locate(name string) (n, i int, found bool) {
	n = sort.Search(len(t.blocks), func(n int) bool { return t.blocks[n].floor > name }) - 1
	i, found = t.open(t.blocks[n]).search(name)
	return n, i, found
}

// open makes a block's entries available until the next call.
func (t *table) open(b *block) *block {
	for t.openSize > t.budget && t.opened[0] != b {
		t.openSize -= t.opened[0].size
		t.packer.pack(t.opened[0])
		t.opened = t.opened[1:]
	}
	if b.entries == nil {
		t.packer.unpack(b)
		t.opened, t.openSize = append(t.opened, b), t.openSize+b.size
	}
	return b
}

func (t *table) get(name string) (body string, found bool) {
	n, i, found := t.locate(name)
	if !found {
		return "", false
	}
	return t.blocks[n].entries[i].body, true
}

func (t *table) put(name, body string) {
	n, i, found := t.locate(name)
	if found {
		t.openSize += t.blocks[n].replace(i, i+1, entry{name, body})
	} else {
		t.openSize += t.blocks[n].replace(i, i, entry{name, body})
	}
	t.splitToFit(n)
}

func (t *table) splitToFit(n int) {
	b := t.blocks[n]
	if b.size <= maxBlockSize || b.count == 1 {
		return
	}
	at := b.count / 2
	if n == len(t.blocks)-1 {
		at = b.count - 1 // A table that is filled in order then has full blocks.
	}
	upper := b.split(at)
	t.blocks, t.opened = slices.Insert(t.blocks, n+1, upper), append(t.opened, upper)
	t.splitToFit(n + 1)
	t.splitToFit(n)
}

func (t *table) delete(name string) {
	n, i, found := t.locate(name)
	if !found {
		return
	}
	b := t.blocks[n]
	t.openSize += b.replace(i, i+1)
	// The first block stays, so that every name belongs in one.
	if b.count == 0 && n > 0 {
		t.blocks = slices.Delete(t.blocks, n, n+1)
		t.opened = slices.DeleteFunc(t.opened, func(other *block) bool { return other == b })
	}
}

// A span is the names from low up to, but not including, high.
type span struct{ low, high string }

// count returns how many entries lie in s. It opens only the blocks at the ends.
func (t *table) count(s span) int {
	if s.low >= s.high {
		return 0
	}
	first, before, _ := t.locate(s.low)
	last, count, _ := t.locate(s.high)
	for _, b := range t.blocks[first:last] {
		count += b.count
	}
	return count - before
}

// within yields the entries in s, in order, but for the first skip of them. The table
// must not change meanwhile.
func (t *table) within(s span, skip int) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		first, i, _ := t.locate(s.low)
		i += skip
		for _, b := range t.blocks[first:] {
			if b.floor >= s.high {
				return
			}
			if i >= b.count {
				i -= b.count
				continue
			}
			for _, e := range t.open(b).entries[i:] {
				if e.name >= s.high || !yield(e) {
					return
				}
			}
			i = 0
		}
	}
}

// first returns the first entry in s, if there is one.
func (t *table) first(s span) (entry, bool) {
	for e := range t.within(s, 0) {
		return e, true
	}
	return entry{}, false
}
