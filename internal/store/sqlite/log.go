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
	"path/filepath"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"tilebot/internal/store/disk"
)

// After a crash, the latest moves are only in the log. SQLite would lay any log over any file of that name, and
// would take a damaged log for one that ends there. So a start first reads the log's frames for itself.
const (
	logSuffix = "-wal"
	logMagic  = "\x37\x7f\x06"

	logHeaderSize = 32 // magic:4, version:4, page size:4, sequence:4, salts:8, checksum:8
	frameSize     = 24 // page:4, pages in all if it ends a commit:4, salts:8, checksum:8; the page follows
)

// logFile is what a start needs to know of a log.
type logFile struct {
	stamps []stamp
	// commits has the number of each frame that ends one, from 1.
	commits []int
}

func readLog(path string) (log logFile, _ error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return log, nil
	}
	if err != nil {
		return log, err
	}
	defer file.Close()
	header, frame := make([]byte, logHeaderSize), make([]byte, frameSize+pageSize)
	_, err = io.ReadFull(file, header)
	for number := 1; err == nil; number++ {
		_, err = io.ReadFull(file, frame)
		// Frames with other salts are left from an earlier round. Any one part of the header may be damaged.
		current := bytes.Equal(frame[8:12], header[16:20]) || bytes.Equal(frame[12:16], header[20:24])
		if err != nil || !current && bytes.HasPrefix(header, []byte(logMagic)) {
			continue
		}
		if binary.BigEndian.Uint32(frame) == 1 {
			log.stamps = append(log.stamps, stampOf(frame[frameSize:]))
		}
		if binary.BigEndian.Uint32(frame[4:]) != 0 {
			log.commits = append(log.commits, number)
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return log, err
}

func (l logFile) belongsTo(file stamp) bool {
	return slices.ContainsFunc(l.stamps, func(s stamp) bool { return s.continues(file) })
}

// checkRecovered makes sure that SQLite has found every commit but the last, which a power cut may have torn.
func (l logFile) checkRecovered(c *conn) error {
	if len(l.commits) < 2 {
		return nil
	}
	frames, _, err := c.WALCheckpoint("", sqlite3.CHECKPOINT_NOOP)
	if err == nil && l.commits[len(l.commits)-2] > frames {
		return damaged("its log, tilebot.db" + logSuffix + ", breaks off before its end")
	}
	return err
}

// logsOf returns the paths of the log beside a file, and of those that have been set aside there.
func logsOf(path string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // Without it, the file's own log is still found.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(path)+logSuffix+".") {
			paths = append(paths, filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
	return append([]string{path + logSuffix}, paths...)
}

func hasLogs(path string) bool {
	return slices.ContainsFunc(logsOf(path), func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
}

// pairLog leaves the open file with its own log, or none, and returns that. Another file's log is
// set aside, and is taken up again if that file ever comes back.
func (d *DB) pairLog() (logFile, error) {
	logs := logsOf(d.file.Name())
	for _, path := range logs {
		log, err := readLog(path)
		switch inPlace := path == logs[0]; {
		case err != nil:
			return log, err
		case log.belongsTo(d.file.stamp) && inPlace:
			return log, nil
		case log.belongsTo(d.file.stamp):
			return log, disk.Rename(path, logs[0])
		case inPlace && len(log.commits) > 0:
			if err := d.setAside(path); err != nil {
				return log, err
			}
		}
	}
	return logFile{}, nil
}

func (d *DB) setAside(path string) error {
	aside := fmt.Sprintf("%s.%08x", path, rand.Uint32())
	d.Log.Warn("the log beside tilebot.db has the last moves of another file, and is set aside; "+
		"it is used again if that file is put back, so delete it when you delete that file", "path", aside)
	return disk.Rename(path, aside)
}
