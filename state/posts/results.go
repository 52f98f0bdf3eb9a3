package posts

import (
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/store"
	"tilebot/state/servers"
)

// Results shows a server's results of one date.
const Results Kind = "results"

func openResults(t *store.Txn, server servers.Server, date calendar.Date) *store.Record[record] {
	return open(t, uint64(server.ID), Post{Shows: Results, Of: uint64(date), Channel: server.Results.Channel})
}

// StartResults has today's post edited, if there is one. If an admin has asked for it, it is
// made too, and made anew should it have been deleted.
func StartResults(t *store.Txn, server servers.Server, asked bool, now time.Time) {
	r := openResults(t, server, calendar.DateOf(now, server.Zone))
	switch {
	case !asked && !r.Exists():
		return
	case asked && r.Data.Gone:
		r.Data = r.Data.anew(now)
	case asked:
		r.Data.Asked++
	}
	r.Data.Due = now
	r.Save(t, store.Stamp{})
}

// OutdateResults has the post of a date edited or made.
func (p Posts) OutdateResults(t *store.Txn, server servers.Server, date calendar.Date, now time.Time) {
	// A member whose midnight comes before the server's waits for its day.
	due := date.At(0, server.Zone)
	if due.Before(now) {
		due = now
	}
	p.outdate(t, openResults(t, server, date), due)
}

// pauseResults stops a server's posts if they still go to the channel that has refused
// one, unless an admin has asked for the post again meanwhile.
func (r *record) pauseResults(t *store.Txn, edit *Edit) {
	r.Asked -= edit.asked
	if r.Asked > 0 {
		return
	}
	r.Due = time.Time{}
	servers.Records.At(edit.Server).Change(t, func(server *servers.Settings) {
		server.Results.Paused = server.Results.Paused || server.Results.Channel == r.Channel
	})
}
