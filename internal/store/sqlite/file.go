package sqlite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
)

// SQLite's header starts the file's first page. These are the parts of it that are read here.
const (
	headerSize = 100
	magic      = "SQLite format 3\x00"
	// With other numbers here, no page would be checked.
	pageSizeAt, reservedAt = 16, 20
	// These are the header's user_version and application_id.
	stampAt, formerStampAt = 60, 68
)

// A stamp tells one state of one file from all others, by a random number and the one before it. A commit that
// finds the latest stamp in the file itself, as the first of any log does, writes the next.
type stamp struct{ number, former int32 }

func stampOf(header []byte) stamp {
	return stamp{int32(binary.BigEndian.Uint32(header[stampAt:])), int32(binary.BigEndian.Uint32(header[formerStampAt:]))}
}

// continues reports whether s is earlier, or the one after it.
func (s stamp) continues(earlier stamp) bool { return s == earlier || s.former == earlier.number }

// stampAfter is part of every commit. inFile is the stamp of the file without its log.
func (c *conn) stampAfter(inFile stamp) {
	if latest, _ := c.query(`PRAGMA user_version`).number(); c.err == nil && latest == int64(inFile.number) {
		c.fail(c.Exec(fmt.Sprintf("PRAGMA user_version = %d; PRAGMA application_id = %d", rand.Int32(), inFile.number)))
	}
}

// readStart returns as much of the header as the file has.
func readStart(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, headerSize))
}

func checkHeader(header []byte) error {
	switch {
	case len(header) == 0:
		return damaged("it is empty")
	case len(header) < headerSize || !bytes.HasPrefix(header, []byte(magic)) ||
		binary.BigEndian.Uint16(header[pageSizeAt:]) != pageSize || header[reservedAt] != sealSize:
		return damaged("it does not start as a tilebot data file does")
	}
	return nil
}

// openFile is the file that the connections have open.
type openFile struct {
	*os.File
	info fs.FileInfo
	// stamp is the file's own, when it was last checked.
	stamp   stamp
	readers int
}

func watchFile(path string) (*openFile, error) {
	header, err := readStart(path)
	if err == nil {
		err = checkHeader(header)
	}
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	return &openFile{File: file, info: info, stamp: stampOf(header)}, err
}

// check makes sure that the path still leads to the file as we left it. Writes to one that has been removed
// would succeed, and be lost. A guest does not see every stamp, so it cannot tell if the file is overwritten.
func (f *openFile) check(guest bool) error {
	var header [headerSize]byte
	now, err := os.Stat(f.Name())
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, f.info) {
		return ErrRemoved
	}
	if _, err := f.ReadAt(header[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if checkHeader(header[:]) != nil || !guest && !stampOf(header[:]).continues(f.stamp) {
		return ErrRemoved
	}
	f.stamp = stampOf(header[:])
	return nil
}
