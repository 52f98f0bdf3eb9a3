package embedded

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/golang/snappy"
)

// maxBlockSize weighs memory against time: a larger block packs better, and takes
// longer to open. Only a block of one entry can exceed it.
const maxBlockSize = 16 << 10

type entry struct{ name, body string }

// size is about the memory that an entry takes in an open block.
func (e entry) size() int { return len(e.name) + len(e.body) + 32 }

// A block is a run of a table's entries. Neighbours are much alike, so together they
// pack to a fraction of their size.
type block struct {
	// floor is the lowest name that belongs in the block.
	floor       string
	count, size int
	entries     []entry // nil unless the block is open
	packed      string  // "" if entries has changed since
}

func (b *block) search(name string) (i int, found bool) {
	return slices.BinarySearchFunc(b.entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
}

// replace is [slices.Replace] on the entries, and returns by how much the block has grown.
func (b *block) replace(i, j int, with ...entry) (growth int) {
	growth = sizeOf(with) - sizeOf(b.entries[i:j])
	b.entries = slices.Replace(b.entries, i, j, with...)
	b.count, b.size, b.packed = len(b.entries), b.size+growth, ""
	return growth
}

func sizeOf(entries []entry) (size int) {
	for _, e := range entries {
		size += e.size()
	}
	return size
}

// split moves the entries from position i on to a new, open block.
func (b *block) split(i int) *block {
	upper := &block{floor: b.entries[i].name}
	upper.replace(0, 0, b.entries[i:]...)
	b.replace(i, b.count)
	return upper
}

// A packer opens and closes blocks. A move in a large store does so several times, and
// new buffers for each would be most of the garbage that it makes.
type packer struct{ plain, packed []byte }

// trim lets go of buffers that one large entry has blown up.
func (p *packer) trim() {
	if max(cap(p.plain), cap(p.packed)) > 4*maxBlockSize {
		*p = packer{}
	}
}

// pack closes a block. What it compresses is each name and body, after its length.
func (p *packer) pack(b *block) {
	defer p.trim()
	if b.packed == "" {
		p.plain = slices.Grow(p.plain[:0], b.size)
		for _, e := range b.entries {
			p.plain = append(binary.AppendUvarint(p.plain, uint64(len(e.name))), e.name...)
			p.plain = append(binary.AppendUvarint(p.plain, uint64(len(e.body))), e.body...)
		}
		p.packed = snappy.Encode(p.packed[:cap(p.packed)], p.plain)
		// On its own, floor would keep in use a page of the heap that holds little but garbage.
		both := b.floor + string(p.packed)
		b.floor, b.packed = both[:len(b.floor)], both[len(b.floor):]
	}
	b.entries = nil
}

func (p *packer) unpack(b *block) {
	defer p.trim()
	p.packed = append(p.packed[:0], b.packed...)
	p.plain, _ = snappy.Decode(p.plain[:cap(p.plain)], p.packed) // It fails only on a new block, which is empty.
	text, end := string(p.plain), 0
	next := func() string {
		length, n := binary.Uvarint(p.plain[end:])
		start := end + n
		end = start + int(length)
		return text[start:end]
	}
	b.entries = make([]entry, b.count)
	for i := range b.entries {
		b.entries[i] = entry{next(), next()}
	}
}
