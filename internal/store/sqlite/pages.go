package sqlite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// Every page passes through here on its way to and from the file and the log. SQLite leaves its last bytes to us:
//
//	checksum:4, the page's number or 0 for any:4, two words that balance the log's checksum:8
//
// go-sqlite3's own checksums would pass a page that is blank or misplaced, and are not in the log. These are, so
// a page stays sound if another program folds the log, as the sqlite3 shell does after only a look.
const (
	vfsName  = "tilebot"
	pageSize = 4096
	sealSize = 16
	usable   = pageSize - sealSize
	// mostPages, which is 128 GiB, keeps the first byte of a page's number from looking like a kind of page.
	mostPages = 1<<25 - 1
)

func init() { vfs.Register(vfsName, sealedFiles{vfs.Find("os").(vfs.VFSFilename)}) }

type sealedFiles struct{ vfs.VFSFilename }

func (s sealedFiles) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	file, flags, err := s.VFSFilename.OpenFilename(name, flags)
	if err != nil || flags&(vfs.OPEN_MAIN_DB|vfs.OPEN_WAL) == 0 {
		return file, flags, err
	}
	return sealedFile{file.(vfs.FileSharedMemory), flags&vfs.OPEN_WAL != 0}, flags, nil
}

type sealedFile struct {
	vfs.FileSharedMemory
	isLog bool
}

// DeviceCharacteristics has SQLite read whole pages, but for the headers.
func (f sealedFile) DeviceCharacteristics() vfs.DeviceCharacteristic {
	return f.FileSharedMemory.DeviceCharacteristics() &^ vfs.IOCAP_SUBPAGE_READ
}

func (f sealedFile) ReadAt(page []byte, offset int64) (int, error) {
	n, err := f.FileSharedMemory.ReadAt(page, offset)
	if len(page) != pageSize || err != nil && !errors.Is(err, io.EOF) {
		return n, err
	}
	number := int64(binary.LittleEndian.Uint32(page[usable+4:]))
	if n < pageSize || binary.LittleEndian.Uint32(page[usable:]) != pageChecksum(page) ||
		!f.isLog && number != 0 && number != offset/pageSize+1 {
		return 0, sqlite3.IOERR_DATA
	}
	return n, err
}

func (f sealedFile) WriteAt(page []byte, offset int64) (int, error) {
	if len(page) == pageSize {
		var number int64
		if !f.isLog {
			number = offset/pageSize + 1
			scrub(page, number)
		}
		seal(page, uint32(number))
	}
	return f.FileSharedMemory.WriteAt(page, offset)
}

// pageChecksum leaves out the counters of the file's header that SQLite's own backup changes.
func pageChecksum(page []byte) uint32 {
	if !bytes.HasPrefix(page, []byte(magic)) {
		return crc32.Checksum(page[:usable], castagnoli)
	}
	return crc32.Checksum(slices.Concat(page[:24], page[28:40], page[44:92], page[headerSize:usable]), castagnoli)
}

// seal writes a page's last bytes. SQLite has already added the page to the log's checksum. That is
// linear, so the last two words can undo what the change to the first two would do to it.
func seal(page []byte, number uint32) {
	words := binary.LittleEndian
	tail, sum := page[usable:], pageChecksum(page)
	first, second := sum-words.Uint32(tail), number-words.Uint32(tail[4:])
	words.PutUint32(tail, sum)
	words.PutUint32(tail[4:], number)
	words.PutUint32(tail[8:], words.Uint32(tail[8:])-2*first-second)
	words.PutUint32(tail[12:], words.Uint32(tail[12:])-first-second)
}

// scrub clears the unused middle of a page that holds rows. secure_delete clears a row that is deleted,
// but not the copies that it left there when it was moved. See https://sqlite.org/fileformat.html.
func scrub(page []byte, number int64) {
	const indexBranch, indexLeaf, tableLeaf = 2, 10, 13
	header := 8
	switch isPointerMap := (number-2)%(usable/5+1) == 0; {
	case isPointerMap:
		return
	case page[0] == indexBranch:
		header = 12
	case page[0] != indexLeaf && page[0] != tableLeaf:
		return
	}
	rows, firstRow := int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if from := header + 2*rows; from < firstRow && firstRow <= usable {
		clear(page[from:firstRow])
	}
}
