package state

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tilebot/internal/store"
)

// Some public messages show what many players do elsewhere. A change does not edit such a
// post, but marks its record as due, and queues a job. The bot's worker then edits it once
// for all the changes since, within Discord's limits, and a restart loses nothing.

const (
	// editGap keeps a channel under Discord's tightest limit: 3 edits in 6 s, for old messages.
	editGap = 2500 * time.Millisecond
	// claimLasts is longer than an edit can take, and shorter than Discord remembers a nonce.
	claimLasts = 30 * time.Second
	// postKeptFor outlasts the rows of any date.
	postKeptFor = 4 * 24 * time.Hour
)

// PostKind says what a post shows.
type PostKind string

// The kinds of post.
const (
	// RacePost shows a race.
	RacePost PostKind = "race"
	// ResultsPost shows a server's results of one date.
	ResultsPost PostKind = "results"
	// MovedPost was a co-op board, which has gone on in a newer message.
	MovedPost PostKind = "moved"
)

// PostJob names a post that is out of date.
type PostJob struct{ job store.Job }

func (j PostJob) record() store.Ref[postRecord] { return posts.At(j.job.Owner, j.job.Detail) }

// name tells the post from the others of its owner.
func (r postRecord) name() string { return fmt.Sprintf("%s:%d:%d", r.Shows, r.Of, r.Channel) }

func postJobOf(r *store.Record[postRecord]) store.Job {
	return store.Job{Kind: jobPost, Owner: r.Key.Owner(), Detail: r.Key.Detail()}
}

// next returns when the post's job falls due, or zero if it has none.
func (r postRecord) next() millis {
	if r.Gone {
		return 0
	}
	return cmp.Or(r.Claimed, r.Due)
}

func postJobs(r *store.Record[postRecord]) (store.Jobs, error) {
	if next := r.Data.next(); next != 0 {
		return store.Jobs{postJobOf(r): next.Time()}, nil
	}
	return nil, nil
}

// savePost writes a post's record, and makes the queue agree with it.
func (s *Store) savePost(t *store.Txn, r *store.Record[postRecord], stamp store.Stamp) {
	r.Save(t, stamp)
	next := r.Data.next()
	if next == 0 {
		t.Drop(postJobOf(r))
		return
	}
	t.Queue(postJobOf(r), next.Time())
	s.postsExpected.note(r.Data.Due.Time())
}

// outdate has a post edited at due, or made if it has no message.
func (s *Store) outdate(t *store.Txn, owner id, post postRecord, due time.Time) error {
	r, err := posts.At(uint64(owner), post.name()).Open(t)
	if err != nil {
		return err
	}
	if !r.Exists() {
		r.Data = post
	}
	// A post that is due already is left alone, so that a crowd's moves do not conflict here.
	if at := max(1, store.MillisOf(due)); !r.Data.Gone && (r.Data.Due == 0 || at+millis(editGap.Milliseconds()) < r.Data.Due) {
		r.Data.Due = at
		s.savePost(t, r, store.Stamp{})
	} else {
		s.postsExpected.note(r.Data.Due.Time())
	}
	return nil
}

// DuePosts returns some of the posts that need an edit. Call it again after claiming those.
func (s *Store) DuePosts(ctx context.Context, now time.Time) ([]PostJob, error) {
	if err := s.begin(ctx, checkTime(now)); err != nil {
		return nil, err
	}
	due, err := s.db.Due(ctx, now, jobPost)
	return mapped(due, func(job store.Job) PostJob { return PostJob{job} }), err
}

// PostExpected reports whether a post that this process knows of has fallen due since the
// last call. It lets the caller ask for [Store.DuePosts] at once, and otherwise seldom.
func (s *Store) PostExpected(now time.Time) bool { return s.postsExpected.take(now) }

// Edit is a post that the caller has claimed, with what it is to show.
type Edit struct {
	Shows PostKind
	// Post has no Message if the caller is to make it, with Nonce.
	Post    Post
	Nonce   string
	Race    Race
	Results Recap
	// Language is that of the post's server.
	Language LanguageCode

	job     PostJob
	claimed millis
	// asked is how many requests the edit meets. One that comes after the claim needs the next.
	asked int
}

// ClaimPost returns the edit that the caller is to make, or nil if it is not due, not needed
// or not the channel's turn. Unless [Store.FinishPost] follows, it is soon handed out again.
func (s *Store) ClaimPost(ctx context.Context, job PostJob, now time.Time) (*Edit, error) {
	if err := s.begin(ctx, need(job.job.Owner != 0, "a post"), checkTime(now)); err != nil {
		return nil, err
	}
	post, claimed, err := s.claim(ctx, job, now)
	if err != nil || !claimed {
		return nil, err
	}
	edit := &Edit{
		Shows: post.Shows, Post: Post{uint64(post.Channel), uint64(post.Message)}, Nonce: fmt.Sprintf("r%x.%x%x", post.Channel, post.Of, post.Remade),
		job: job, claimed: post.Claimed, asked: post.Asked,
	}
	server, err := servers.At(cmp.Or(uint64(post.Server), job.job.Owner)).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	edit.Language = server.Data.Language
	// What it shows is read after the claim, so that any later change makes it due again.
	needed := post.Shows == MovedPost
	switch post.Shows {
	case RacePost:
		edit.Race, err = s.Race(ctx, GameRef{Channel: uint64(post.Channel), ID: uint64(post.Of)})
		needed = !edit.Race.Expired(now)
	case ResultsPost:
		edit.Results, needed, err = s.resultsFor(ctx, job.job.Owner, post, now)
	}
	switch {
	case err != nil:
		return nil, err
	case !needed:
		return nil, s.release(ctx, edit, func(*store.Txn, *postRecord) error { return nil })
	}
	wait, err := s.db.TryPace(ctx, "edit:"+decimal(edit.Post.Channel), editGap)
	if err != nil {
		return nil, err
	}
	if wait > 0 {
		return nil, s.PutOffPost(ctx, edit, now.Add(wait))
	}
	return edit, nil
}

func (s *Store) claim(ctx context.Context, job PostJob, now time.Time) (post postRecord, claimed bool, err error) {
	claim := ownAction(0, now).stamp()
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := job.record().Open(t)
		if err != nil {
			return err
		}
		if post, claimed = r.Data, r.Has(claim); claimed || now.Before(post.next().Time()) {
			return nil
		}
		if claimed = post.next() != 0; !claimed {
			t.Drop(job.job)
			return nil
		}
		r.Data.Due, r.Data.Claimed = 0, store.MillisOf(now.Add(claimLasts))
		post = r.Data
		s.savePost(t, r, claim)
		return nil
	}, job.record().Key)
	return post, claimed, err
}

// release ends a claim with a change to its post, unless another process has taken that over.
func (s *Store) release(ctx context.Context, edit *Edit, change func(*store.Txn, *postRecord) error) error {
	if err := s.begin(ctx, need(edit != nil && edit.claimed != 0, "a claimed post")); err != nil {
		return err
	}
	return s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := edit.job.record().Open(t)
		if err != nil || r.Data.Claimed != edit.claimed {
			return err
		}
		r.Data.Claimed = 0
		err = change(t, &r.Data)
		s.savePost(t, r, store.Stamp{})
		return err
	}, edit.job.record().Key)
}

// FinishPost notes that an edit has been made, as the post looked at drawn. A new post's
// message must be in the edit by now.
func (s *Store) FinishPost(ctx context.Context, edit *Edit, drawn time.Time) error {
	return s.release(ctx, edit, func(_ *store.Txn, post *postRecord) error {
		if post.Asked -= edit.asked; post.Message == 0 {
			// The nonce may have brought back the message of an earlier try, with its older text.
			post.Message, post.Due = id(edit.Post.Message), store.MillisOf(drawn)
		}
		if post.Shows == RacePost && !edit.Race.Over(drawn) {
			post.Due = cmp.Or(post.Due, store.MillisOf(edit.Race.Deadline))
		}
		return nil
	})
}

// PutOffPost hands an edit back, to be claimed again at next.
func (s *Store) PutOffPost(ctx context.Context, edit *Edit, next time.Time) error {
	return s.release(ctx, edit, func(_ *store.Txn, post *postRecord) error {
		post.Due = max(1, store.MillisOf(next))
		return nil
	})
}

// DropPost gives up a post whose message has been deleted or, if barred, whose channel has
// refused it. A server's results are then paused.
func (s *Store) DropPost(ctx context.Context, edit *Edit, barred bool) error {
	return s.release(ctx, edit, func(t *store.Txn, post *postRecord) error {
		if barred && post.Shows == ResultsPost {
			if post.Asked -= edit.asked; post.Asked > 0 {
				return nil
			}
			post.Due = 0
			return pauseResults(t, edit.job.job.Owner, post.Channel)
		}
		if post.Gone = true; post.Asked > 0 {
			*post = post.anew()
		}
		return nil
	})
}
