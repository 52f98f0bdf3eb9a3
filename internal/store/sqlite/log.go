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

	"tilebot/internal/store/disk"
)

// After a crash, the latest moves are only in the log. SQLite would lay any log over any file of that name, and
// would take a damaged log for one that ends there. So a start first reads the log's frames for itself.
const (
	logSuffix, indexSuffix = "-wal", "-shm"

	logHeaderSize = 32 // magic:4, version:4, page size:4, sequence:4, salts:8, checksum:8
	frameSize     = 24 // page:4, pages in all if it ends a commit:4, salts:8, checksum:8; the page follows
)

// logSum is the checksum that runs through a log.
type logSum [2]uint32

func (s *logSum) add(data []byte) {
	for ; len(data) > 0; data = data[8:] {
		s[0] += binary.LittleEndian.Uint32(data) + s[1]
		s[1] += binary.LittleEndian.Uint32(data[4:]) + s[0]
	}
}

func (s *logSum) is(stored []byte) bool {
	return *s == logSum{binary.BigEndian.Uint32(stored), binary.BigEndian.Uint32(stored[4:])}
}

// logFile is what a start needs to know of a log.
type logFile struct {
	// stamps are those of its sound part, and lost counts the commits that follow that.
	stamps []stamp
	lost   int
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
	var sum logSum
	header, frame := make([]byte, logHeaderSize), make([]byte, frameSize+pageSize)
	_, err = io.ReadFull(file, header)
	sum.add(header[:24])
	soundHeader := sum.is(header[24:]) && header[0] != 0
	for sound := soundHeader; err == nil; {
		if _, err = io.ReadFull(file, frame); err != nil {
			break
		}
		sum.add(frame[:8])
		sum.add(frame[frameSize:])
		// Frames with other salts are left from before the log last started again.
		current := bytes.Equal(frame[8:16], header[16:24]) || !soundHeader
		sound = sound && current && sum.is(frame[16:])
		if sound && binary.BigEndian.Uint32(frame) == 1 {
			log.stamps = append(log.stamps, stampOf(frame[frameSize:]))
		}
		if !sound && current && binary.BigEndian.Uint32(frame[4:]) != 0 {
			log.lost++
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

// check allows the loss of one commit, which a power cut may have torn before anyone was told of it.
func (l logFile) check(path string) error {
	if l.lost > 1 {
		return fmt.Errorf("%w; to go on without the last moments of play, move %s away and run tilebot check",
			damaged("its log breaks off before its end"), path)
	}
	return nil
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

// pairLog leaves the open file with its own log, or none. Another file's log is
// set aside, and is taken up again if that file ever comes back.
func (d *DB) pairLog() error {
	logs := logsOf(d.file.Name())
	inPlace, err := readLog(logs[0])
	switch {
	case err != nil:
		return err
	case inPlace.belongsTo(d.file.stamp):
		return inPlace.check(logs[0])
	case len(inPlace.stamps) > 0:
		err = d.dropLog(d.file.Name())
	default:
		// It is empty, or too damaged to tell whose it is.
		err = inPlace.check(logs[0])
	}
	for _, path := range logs[1:] {
		if err != nil {
			break
		}
		var aside logFile
		if aside, err = readLog(path); err == nil && aside.belongsTo(d.file.stamp) {
			if err := aside.check(path); err != nil {
				return err
			}
			return disk.Rename(path, logs[0])
		}
	}
	return err
}

const keptAside = " has the last moves of a tilebot.db that has been moved away; " +
	"it is used again if that file is put back, so delete it when you delete that file"

// dropLog clears the way for another file at path. A guest may still be using the old log's index.
func (d *DB) dropLog(path string) error {
	_ = os.Remove(path + indexSuffix) // SQLite makes it anew, unless it is in use.
	log := path + logSuffix
	if info, err := os.Stat(log); err != nil || info.Size() == 0 {
		_ = os.Remove(log) // It holds nothing.
		return nil         //nolint:nilerr // With no log, the way is clear.
	}
	aside := fmt.Sprintf("%s.%08x", log, rand.Uint32())
	d.Log.Warn(aside + keptAside)
	return disk.Rename(log, aside)
}
