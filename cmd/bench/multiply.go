package main

import (
	"cmp"
	"context"
	"log/slog"
	"regexp"
	"strings"

	"tilebot/internal/game/ids"
	"tilebot/internal/store/backend"
	"tilebot/internal/store/sqlite"
)

var anyPlayerID = regexp.MustCompile(`\b80\d{16}\b`)

// multiply copies all that an embedded store has of its first players, rows and jobs included, until
// it has as many as asked for. An import of a million would take over half an hour.
func multiply(ctx context.Context, dir string, originals, players int) (err error) {
	db, err := sqlite.Open(ctx, sqlite.Options{Dir: dir, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	byPlayer, err := writesByPlayer(ctx, db)
	var batch []backend.Write
	for n := originals; n < players && err == nil; n++ {
		from, to := playerID(n%originals).Text(), playerID(n).Text()
		for _, w := range byPlayer[from] {
			// A server's keys stay in its bucket.
			if !strings.Contains(w.Key.Name, ids.Server(serverID).Text()) {
				w.Key.Bucket = uint8(uint64(playerID(n)) * 0x9E3779B97F4A7C15 >> 56)
			}
			w.Key.Name, w.Value = strings.Replace(w.Key.Name, from, to, 1), strings.Replace(w.Value, from, to, 1)
			if batch = append(batch, w); !strings.Contains(w.Key.Name, ":") {
				batch = append(batch, backend.Write{Key: backend.Key{Bucket: w.Key.Bucket, Name: "next:" + w.Key.Name}, Value: "0"})
			}
		}
		if len(batch) > 100_000 || n == players-1 {
			batch, err = nil, db.Write(ctx, batch)
		}
	}
	return err
}

// writesByPlayer returns, by their ID, the writes that would store each player again.
func writesByPlayer(ctx context.Context, db *sqlite.DB) (map[string][]backend.Write, error) {
	byPlayer := map[string][]backend.Write{}
	return byPlayer, db.Scan(ctx, func(keys []backend.Key) error {
		for i, k := range keys {
			entries, err := db.Entries(ctx, keys[i:i+1])
			sets, failed := db.Members(ctx, keys[i:i+1], backend.Range{High: 1 << 53}, 0, -1)
			if err := cmp.Or(err, failed); err != nil {
				return err
			}
			id := anyPlayerID.FindString(k.Name)
			byPlayer[id] = append(byPlayer[id], backend.Write{Key: k, Value: entries[0].Value, Expires: entries[0].Expires})
			for _, member := range sets[0] {
				id := anyPlayerID.FindString(member.Name)
				byPlayer[id] = append(byPlayer[id], backend.Write{Op: backend.Add, Key: k, Value: member.Name, Score: member.Score})
			}
		}
		return nil
	})
}
