package sqlite

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// Every page passes through here on its way to and from the file. SQLite leaves its last bytes to us, for a
// checksum. go-sqlite3's own would pass a page that is blank or misplaced, and could not follow [scrub].
const (
	vfsName      = "tilebot"
	pageSize     = 4096
	checksumSize = 4
	usable       = pageSize - checksumSize
	// mostPages, which is 128 GiB, keeps the first byte of a page's number from looking like a kind of page.
	mostPages = 1<<25 - 1
)

func init() { vfs.Register(vfsName, checkedFiles{vfs.Find("os").(vfs.VFSFilename)}) }

type checkedFiles struct{ vfs.VFSFilename }

func (c checkedFiles) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	file, flags, err := c.VFSFilename.OpenFilename(name, flags)
	if err != nil || flags&vfs.OPEN_MAIN_DB == 0 {
		return file, flags, err
	}
	return checkedFile{file.(vfs.FileSharedMemory)}, flags, nil
}

type checkedFile struct{ vfs.FileSharedMemory }

// DeviceCharacteristics has SQLite read whole pages, but for the header.
func (f checkedFile) DeviceCharacteristics() vfs.DeviceCharacteristic {
	return f.FileSharedMemory.DeviceCharacteristics() &^ vfs.IOCAP_SUBPAGE_READ
}

func pageChecksum(page []byte, offset int64) uint32 {
	return crc32.Update(uint32(offset/pageSize), castagnoli, page[:usable])
}

func (f checkedFile) ReadAt(page []byte, offset int64) (int, error) {
	n, err := f.FileSharedMemory.ReadAt(page, offset)
	if len(page) == pageSize && (errors.Is(err, io.EOF) && n < pageSize ||
		n == pageSize && binary.BigEndian.Uint32(page[usable:]) != pageChecksum(page, offset)) {
		return 0, sqlite3.IOERR_DATA
	}
	return n, err
}

func (f checkedFile) WriteAt(page []byte, offset int64) (int, error) {
	if len(page) == pageSize {
		scrub(page, offset/pageSize+1)
		binary.BigEndian.PutUint32(page[usable:], pageChecksum(page, offset))
	}
	return f.FileSharedMemory.WriteAt(page, offset)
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
