package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// An export is JSON Lines: a header, a line for each record, and a trailer with
// the SHA-256 of all before it.
type exportLine struct {
	// The header.
	Format int `json:"tilebot,omitzero"`

	// A record, by its key without prefix or hash tag.
	Key     string          `json:"key,omitzero"`
	Expires int64           `json:"expires,omitzero"`
	Record  json.RawMessage `json:"record,omitzero"`

	// In place of a record, a job that the exporting release could not have rebuilt.
	Job   string `json:"job,omitzero"`
	Queue Queue  `json:"queue,omitzero"`
	Due   int64  `json:"due,omitzero"`

	// The trailer.
	Records int    `json:"records,omitzero"`
	SHA256  string `json:"sha256,omitzero"`
}

func (line exportLine) key() Key {
	k, _ := parseKey(line.Key)
	return k
}

// whole reports whether the line holds either a record or a job.
func (line exportLine) whole() bool {
	if line.Job != "" {
		_, owned := parseKey(line.Job)
		return owned && line.Key == "" && int(line.Queue) < len(queueNames)
	}
	_, owned := parseKey(line.Key)
	return owned && len(line.Record) > 0
}

// readExport passes each record or job to visit, and fails unless the export is whole.
func readExport(export io.Reader, visit func(exportLine) error) error {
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
		var line exportLine
		err := json.Unmarshal(text, &line)
		switch {
		case records < 0 && line.Format > Format:
			return fmt.Errorf("the export has format %d: %w", line.Format, ErrNewerFormat)
		case records < 0 && (err != nil || line.Format < 1):
			return errors.New("the input is not a tilebot export in UTF-8")
		case records < 0:
		case err == nil && !ended && line.SHA256 != "":
			if ended = true; line.SHA256 != hex.EncodeToString(sum.Sum(nil)) || line.Records != records {
				return errors.New("the export is damaged: it does not match its checksum")
			}
		case err != nil || ended || !line.whole():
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
