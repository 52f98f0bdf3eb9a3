// Package exportfile reads and writes exports. One is JSON Lines: a header, a line for each record, and a
// trailer with the SHA-256 of all before it.
package exportfile

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tilebot/internal/store/disk"
)

// Line is one line of an export.
type Line struct {
	// The header.
	Format int `json:"tilebot,omitzero"`

	// A record, by its key without prefix or hash tag.
	Key     string          `json:"key,omitzero"`
	Expires int64           `json:"expires,omitzero"`
	Record  json.RawMessage `json:"record,omitzero"`

	// In place of a record, a job that the exporting release could not have rebuilt.
	Job   string `json:"job,omitzero"`
	Queue uint8  `json:"queue,omitzero"`
	Due   int64  `json:"due,omitzero"`

	// The trailer.
	Records int    `json:"records,omitzero"`
	SHA256  string `json:"sha256,omitzero"`
}

// Write writes an export of a format, with the lines that fill passes to its argument.
// After each it calls progress, if set, with the number so far.
func Write(w io.Writer, format int, progress func(int), fill func(write func(Line) error) error) error {
	sum, buffered, records := sha256.New(), bufio.NewWriter(w), 0
	encoder := json.NewEncoder(io.MultiWriter(buffered, sum))
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(Line{Format: format}); err != nil {
		return err
	}
	err := fill(func(line Line) error {
		if err := encoder.Encode(line); err != nil {
			return fmt.Errorf("cannot write record %s: %w", line.Key+line.Job, err)
		}
		if records++; progress != nil {
			progress(records)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return cmp.Or(encoder.Encode(Line{Records: records, SHA256: hex.EncodeToString(sum.Sum(nil))}), buffered.Flush())
}

// Reader reads the exports that a release can.
type Reader struct {
	// Format is the latest that it knows, and Newer the error for a later one.
	Format int
	Newer  error
	// Whole reports whether a line holds either a record or a job.
	Whole func(Line) bool
}

// Read passes each record or job to visit, and fails unless the export is whole.
func (r Reader) Read(export io.Reader, visit func(Line) error) error {
	const longestLine = 16 << 20
	lines := bufio.NewScanner(export)
	lines.Buffer(nil, longestLine)
	sum, records, ended := sha256.New(), -1, false
	for number := 1; lines.Scan(); number++ {
		// Line ends and blank lines are not summed, so a copy by way of Windows passes.
		text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(text) == 0 {
			continue
		}
		var line Line
		err := json.Unmarshal(text, &line)
		switch {
		case records < 0 && line.Format > r.Format:
			return fmt.Errorf("the export has format %d: %w", line.Format, r.Newer)
		case records < 0 && (err != nil || line.Format < 1):
			return errors.New("the input is not a tilebot export in UTF-8")
		case records < 0:
		case err == nil && !ended && line.SHA256 != "":
			if ended = true; line.SHA256 != hex.EncodeToString(sum.Sum(nil)) || line.Records != records {
				return errors.New("the export is damaged: it does not match its checksum")
			}
		case err != nil || ended || !r.Whole(line):
			return fmt.Errorf("the export is damaged or cut off at line %d", number)
		default:
			if err := visit(line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
		records++
		sum.Write(text)
		sum.Write([]byte{'\n'})
	}
	switch {
	case lines.Err() != nil:
		return fmt.Errorf("cannot read the export: %w", lines.Err())
	case records < 0:
		return errors.New("the input is empty")
	case !ended:
		return errors.New("the export is cut off: its last line is missing")
	}
	return nil
}

// step is how much of an export goes to the disk at a time. Moves sync the same disk, so
// they would wait for all of it if it were synced only at its end.
const step = 512 << 10

// Save leaves at path either all that export writes, safe from a power cut, or what was there.
// Only one may run in a directory at a time.
func Save(path string, export func(io.Writer) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	partial, err := os.OpenFile(filepath.Join(dir, "partial"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	steps := bufio.NewWriterSize(partial, step)
	if err := errors.Join(export(steps), steps.Flush(), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return disk.Rename(partial.Name(), path)
}
