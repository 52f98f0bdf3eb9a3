package state

import (
	"context"
	"time"

	"tilebot/internal/store"
)

const (
	jobRows    store.JobKind = "rows"
	jobClosing store.JobKind = "closing"
	jobConfirm store.JobKind = "confirm"
	jobZone    store.JobKind = "zone"
	jobDays    store.JobKind = "days"
	jobDuel    store.JobKind = "duel"
	jobRecap   store.JobKind = "recap"
	jobCount   store.JobKind = "count"
	jobForget  store.JobKind = "forget"
	jobPost    store.JobKind = "post"
	jobRemind  store.JobKind = "remind"
	jobCrown   store.JobKind = "crown"
	jobPurge   store.JobKind = "purge"

	jobReviewPlayer store.JobKind = "away"
	jobReviewServer store.JobKind = "removed"
)

// jobTable says how a sweep runs each kind of job. One with no function needs Discord,
// and is left to the bot's worker, which claims it by changing its owner's record.
//
// Exports leave these jobs out, so the Jobs of a kind of record must queue them again.
var jobTable = map[store.JobKind]func(*Store, context.Context, store.Job, time.Time) error{
	jobRows:    (*Store).deriveRows,
	jobClosing: (*Store).closeGames,
	jobConfirm: (*Store).confirm,
	jobZone:    (*Store).rezoneStreaks,
	jobDays:    (*Store).recountDays,
	jobDuel:    (*Store).countDuel,
	jobCount:   (*Store).countGathering,
	jobForget:  (*Store).forgetMember,
	jobPurge:   (*Store).purgeServer,
	jobRecap:   nil,
	jobPost:    nil,
	jobRemind:  nil,
	jobCrown:   nil,

	jobReviewPlayer: nil,
	jobReviewServer: nil,
}

var formerJobs = store.FormerJobs{
	ByLetter: map[string]store.JobKind{"p": jobRows, "c": jobClosing, "v": jobConfirm, "z": jobZone, "d": jobDuel},
	Recap:    jobRecap,
}

// Sweep finishes what crashed or interrupted processes had left undone by now, and counts
// the games that have been abandoned by then. Any number of processes may sweep
// at once. What fails stays queued for the next sweep, and jobs that this release
// does not know stay for one that does.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	if err := s.begin(ctx, checkTime(now)); err != nil {
		return err
	}
	return s.sweep(ctx, now)
}

func (s *Store) sweep(ctx context.Context, now time.Time) error {
	var kinds []store.JobKind
	for kind, run := range jobTable {
		if run != nil {
			kinds = append(kinds, kind)
		}
	}
	return s.db.Sweep(ctx, now, func(job store.Job) error { return jobTable[job.Kind](s, ctx, job, now) }, kinds...)
}
