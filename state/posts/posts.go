// Package posts keeps the public messages that show what many players do elsewhere.
//
// Discord allows a channel about five edits in 5 s, or three in 6 s once a message is an hour old. So a
// move does not edit such a post, but marks its record as due, in the same transaction. The bot's worker
// then claims it, reads what is stored, and makes one edit for all the changes since. A change during
// the edit makes it due again, and a restart loses nothing. A new post carries a nonce, which Discord
// remembers for a few minutes, so only a longer outage just after the post can make a second one.
package posts

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/servers"
)

const (
	// editGap keeps a channel under Discord's tightest limit.
	editGap = 2500 * time.Millisecond
	// claimLasts is longer than an edit can take, and shorter than Discord remembers a nonce.
	claimLasts = 30 * time.Second
	// keptFor outlasts the rows of any date.
	keptFor = 4 * 24 * time.Hour
)

// Schema has this package's kinds.
var Schema store.Schema

var (
	editJob = store.DeclareJob(&Schema, store.JobKind{Name: "post", Queue: store.Calls, Prompt: true})
	// records are keyed by a server or a channel, and then by what they show and where.
	records = store.Declare[uint64](&Schema, store.Kind[record]{
		Name: "post", Keep: keptFor,
		Jobs: func(r *store.Record[record]) store.Jobs {
			return store.JobOf(editJob, r.Key.Owner(), r.Key.Detail()).At(r.Data.next())
		},
	})
)

// Kind says what a post shows. It is stored.
type Kind string

// Post is a public message that the worker keeps true.
type Post struct {
	Shows Kind `json:"shows"`
	// Of is the ID of a game or a message, or a date, as Shows needs.
	Of uint64 `json:"of,string"`
	// Server is absent from a record that the server owns.
	Server  ids.Server  `json:"server,omitzero"`
	Channel ids.Channel `json:"channel"`
	// Message is zero until the post has been made.
	Message ids.Message `json:"message,omitzero"`
}

type record struct {
	Post
	// Due is when the post next needs an edit, or zero if it is true.
	Due time.Time `json:"due,omitzero"`
	// Claimed is set while a process has it, to when another may take it over.
	Claimed time.Time `json:"claimed,omitzero"`
	// Gone is set once the message has been deleted or is out of reach.
	Gone bool `json:"gone,omitzero"`
	// Asked counts the admins' requests for the post that no edit has met yet.
	Asked int `json:"asks,omitzero"`
	// Remade counts how often one has replaced a deleted message.
	Remade int `json:"remade,omitzero"`
}

// next returns when the post's job falls due, or zero if it has none.
func (r record) next() time.Time {
	if r.Gone {
		return time.Time{}
	}
	return cmp.Or(r.Claimed, r.Due)
}

// anew returns the record of a post that takes the place of a deleted one.
func (r record) anew(due time.Time) record {
	r.Message = 0
	return record{Post: r.Post, Due: due, Remade: r.Remade + 1}
}

// Posts keeps them.
type Posts struct{ servers.Servers }

// open returns a post's record, which starts as post if there is none.
func open(t *store.Txn, owner uint64, post Post) *store.Record[record] {
	r := records.At(owner, fmt.Sprintf("%s:%d:%d", post.Shows, post.Of, post.Channel)).Open(t)
	if !r.Exists() {
		r.Data.Post = post
	}
	return r
}

// Outdate has the post of a channel's game edited at due.
func (p Posts) Outdate(t *store.Txn, post Post, due time.Time) {
	p.outdate(t, open(t, uint64(post.Channel), post), due)
}

func (p Posts) outdate(t *store.Txn, r *store.Record[record], due time.Time) {
	// A post that is due already is left alone, so that a crowd's moves do not conflict here.
	if !r.Data.Gone && (r.Data.Due.IsZero() || due.Add(editGap).Before(r.Data.Due)) {
		r.Data.Due = due
		r.Save(t, store.Stamp{})
	} else {
		p.DB.Expect(r.Data.Due)
	}
}

// Edit is a post that the caller has claimed. What it shows must be read after the claim, so that any
// later change makes it due again. Without a Message, the caller is to make it with Nonce, and set that.
type Edit struct {
	Post
	Nonce string
	// Language is that of the post's server.
	Language language.Code
	// Again is for the caller to set, if time alone will change what the post shows.
	Again time.Time

	ref     store.Ref[record]
	claimed time.Time
	// asked is how many requests the edit meets. One that comes after the claim needs the next.
	asked int
}

// Edits is the duty of keeping posts true. One that is claimed and not settled is soon handed out again.
func (p Posts) Edits() core.Duty[Edit] {
	return core.Duty[Edit]{Kind: editJob, Claim: p.claim, Settle: p.settle}
}

// EditTurn takes a channel's turn for an edit, or returns how long there is to wait for it.
func (p Posts) EditTurn(ctx context.Context, channel ids.Channel) (time.Duration, error) {
	return p.DB.TryTurn(ctx, "edit:"+channel.Text(), editGap)
}

func (p Posts) claim(ctx context.Context, job store.Job, now time.Time) (*Edit, error) {
	ref, claimed := records.At(job.Owner, job.Detail), false
	r, err := ref.Update(ctx, p.DB, core.OwnStamp(now), func(t *store.Txn, r *store.Record[record]) error {
		next := r.Data.next()
		claimed = !next.IsZero() && !now.Before(next)
		r.Requeue(t, job)
		if !claimed {
			return store.ErrUnchanged
		}
		r.Data.Due, r.Data.Claimed = time.Time{}, now.Add(claimLasts).Truncate(time.Millisecond)
		return nil
	})
	if err != nil || !claimed {
		return nil, err
	}
	post := r.Data
	edit := &Edit{
		Post: post.Post, Nonce: fmt.Sprintf("r%x.%x%x", post.Channel, post.Of, post.Remade),
		ref: ref, claimed: post.Claimed, asked: post.Asked,
	}
	edit.Server = cmp.Or(post.Server, ids.Server(job.Owner))
	server, err := servers.Records.At(edit.Server).Fetch(ctx, p.DB)
	if err != nil {
		return nil, err
	}
	edit.Language = server.Data.Language
	return edit, nil
}

// settle ends a claim, unless another process has taken the post over.
func (p Posts) settle(ctx context.Context, edit *Edit, outcome core.Outcome) (core.Result, error) {
	result := outcome.Result
	if result == core.Missed && edit.Message == 0 {
		result = core.Barred
	}
	_, err := edit.ref.Update(ctx, p.DB, store.Stamp{}, func(t *store.Txn, r *store.Record[record]) error {
		post := &r.Data
		if !post.Claimed.Equal(edit.claimed) {
			return store.ErrUnchanged
		}
		post.Claimed = time.Time{}
		switch {
		// An edit that is refused, as by AutoMod, would only be refused again.
		case result == core.Done, result == core.Missed:
			post.edited(edit, outcome.Began)
		case result == core.Retry && outcome.Wait > 0:
			post.Due = outcome.Ended.Add(outcome.Wait)
		case result == core.Retry:
			post.Due = outcome.RetryAt()
		case result == core.Barred && post.Shows == Results:
			post.pauseResults(t, edit)
		case result == core.Skipped:
		case post.Asked > 0:
			*post = post.anew(outcome.Began)
		default:
			post.Gone = true
		}
		return nil
	})
	return result, err
}

// edited notes that the post shows how things stood at drawn.
func (r *record) edited(edit *Edit, drawn time.Time) {
	r.Asked -= edit.asked
	if r.Message == 0 {
		// The nonce may have brought back the message of an earlier try, with its older text.
		r.Message, r.Due = edit.Message, drawn
	}
	r.Due = cmp.Or(r.Due, edit.Again)
}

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
