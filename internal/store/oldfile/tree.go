package oldfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"slices"
)

// bbolt itself trusts its file. A cut-off one makes it fault, a bad page number can send it round a loop for
// ever, and with a bad header page it silently goes back one commit. So the pages are read here instead.
//
// These describe version 2 of its layout, which is in the machine's byte order.
const (
	magic = 0xED0CDAED

	headerSize  = 16 // of any page: number:8, type:2, count:2, extra pages:4
	metaSize    = 64 // magic:4, version:4, page size:4, flags:4, root:8, sequence:8, free list:8, pages:8, commit:8, checksum:8
	elementSize = 16 // branch: offset:4, key size:4, child:8; leaf: flags:4, offset:4, key size:4, value size:4
	bucketSize  = 16 // root:8, sequence:8; with root 0, the bucket's one page follows

	branchPage = 1
)

func u16(b []byte) uint64 { return uint64(binary.NativeEndian.Uint16(b)) }
func u32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.NativeEndian.Uint64(b) }

type tree struct {
	file           *os.File
	size, pageSize uint64
	// unread is how many more pages there can be, which ends any loop.
	unread uint64
}

// openTree finds the root in the later of the two header pages, which commits overwrite in turn.
func openTree(file *os.File) (t *tree, root uint64, err error) {
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	t = &tree{file: file, size: uint64(info.Size())}
	var latest uint64
	for range 2 {
		page, err := t.read(t.pageSize, headerSize+metaSize)
		if err != nil {
			return nil, 0, err
		}
		meta, sum := page[headerSize:], fnv.New64a()
		if sum.Write(meta[:56]); sum.Sum64() != u64(meta[56:]) {
			return nil, 0, errors.New("a header page fails its checksum")
		}
		if t.pageSize = u32(meta[8:]); u64(meta[48:]) >= latest {
			root, t.unread, latest = u64(meta[16:]), u64(meta[40:]), u64(meta[48:])
		}
	}
	return t, root, nil
}

func (t *tree) read(offset, length uint64) ([]byte, error) {
	if offset > t.size || length > t.size-offset {
		return nil, fmt.Errorf("it is cut off at %d bytes", t.size)
	}
	data := make([]byte, length)
	_, err := t.file.ReadAt(data, int64(offset))
	return data, err
}

// walk passes each row on or below a page to visit, which may slice them without checking their lengths.
func (t *tree) walk(number uint64, visit func(name, body []byte) error) (err error) {
	malformed := fmt.Errorf("page %d is malformed", number)
	defer func() {
		if recover() != nil {
			err = malformed
		}
	}()
	page, err := t.read(number*t.pageSize, t.pageSize)
	if err != nil {
		return err
	}
	if u64(page) != number || t.unread == 0 {
		return malformed
	}
	t.unread--
	if extra := u32(page[12:]); extra > 0 {
		if page, err = t.read(number*t.pageSize, (1+extra)*t.pageSize); err != nil {
			return err
		}
	}
	return t.walkPage(page, visit)
}

func (t *tree) walkBucket(bucket []byte, visit func(name, body []byte) error) error {
	if root := u64(bucket); root != 0 {
		return t.walk(root, visit)
	}
	return t.walkPage(slices.Clip(bucket[bucketSize:]), visit)
}

func (t *tree) walkPage(page []byte, visit func(name, body []byte) error) (err error) {
	for i := uint64(0); i < u16(page[10:]) && err == nil; i++ {
		element := page[headerSize+i*elementSize:]
		if u16(page[8:]) == branchPage {
			err = t.walk(u64(element[8:]), visit)
		} else {
			row, nameSize := element[u32(element[4:]):], u32(element[8:])
			err = visit(row[:nameSize], row[nameSize:][:u32(element[12:])])
		}
	}
	return err
}
