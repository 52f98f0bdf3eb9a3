// Package oldfile reads the tilebot.db of data formats 1 and 2, which is a bbolt file.
//
// The bucket "rows" has a row for each record and for each member of a sorted set. Numbers are big-endian.
//
//	name                                body
//	's', key                            checksum:4, expiry:8, value
//	'z', key's length:2, key, member    checksum:4, score:8
//
// The checksum is the CRC-32C of the name and the rest of the body. An expiry is in Unix milliseconds, and a
// score is an IEEE 754 double. The bucket's sequence number is the sum of 1<<32 and the checksum of each row.
package oldfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"strconv"
	"strings"

	"tilebot/internal/store/backend"
)

// Is reports whether a file that starts with these bytes is one to [Read].
func Is(start []byte) bool { return len(start) >= headerSize+4 && u32(start[headerSize:]) == magic }

// Read passes all that the file holds to write. If it fails, the file is damaged, and some of that may be wrong.
func Read(file *os.File, write func(backend.Write)) error {
	t, root, err := openTree(file)
	if err != nil {
		return err
	}
	whole := false
	err = t.walk(root, func(name, bucket []byte) error {
		if string(name) != "rows" {
			return nil
		}
		var sum uint64
		err := t.walkBucket(bucket, func(name, body []byte) error {
			row, err := decode(name, body)
			if err == nil {
				sum += 1<<32 | uint64(binary.BigEndian.Uint32(body))
				write(row)
			}
			return err
		})
		whole = sum == u64(bucket[8:])
		return err
	})
	if err == nil && !whole {
		return errors.New("records are missing or out of date")
	}
	return err
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func decode(name, body []byte) (backend.Write, error) {
	if binary.BigEndian.Uint32(body) != crc32.Update(crc32.Checksum(name, castagnoli), castagnoli, body[4:]) {
		return backend.Write{}, errors.New("a record fails its checksum")
	}
	number := binary.BigEndian.Uint64(body[4:])
	key, row := name[1:], backend.Write{Op: backend.Set, Value: string(body[12:]), Expires: int64(number)}
	if !bytes.HasPrefix(name, []byte("s")) {
		end := 3 + int(binary.BigEndian.Uint16(name[1:]))
		key = name[3:end]
		row = backend.Write{Op: backend.Add, Value: string(name[end:]), Score: int64(math.Float64frombits(number))}
	}
	tag, rest, _ := strings.Cut(strings.TrimPrefix(string(key), "tilebot:{"), "}:")
	bucket, err := strconv.ParseUint(tag, 10, 8)
	if err != nil {
		return row, fmt.Errorf("no release wrote the key %q", key)
	}
	row.Key = backend.Key{Bucket: uint8(bucket), Name: rest}
	return row, nil
}
