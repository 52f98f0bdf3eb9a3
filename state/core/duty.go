package core

import (
	"context"
	"time"

	"tilebot/internal/store"
)

// Duty is a kind of job that needs Discord. The bot's worker claims a job, does it, and settles it.
// W is what there is to do.
type Duty[W any] struct {
	Kind store.JobKind
	// Sift, if set, deals with the due jobs that need no call, and returns some of the others.
	Sift func(ctx context.Context, due []store.Job, now time.Time) ([]store.Job, error)
	// Claim returns the job's work, or nil if there is none for the caller. It moves the job on in
	// a transaction on its owner's record, so only one process gets it.
	Claim func(ctx context.Context, job store.Job, now time.Time) (*W, error)
	// Settle stores how the work went, and returns what has become of the job.
	Settle func(ctx context.Context, work *W, outcome Outcome) (Result, error)
}

// Result is how a job has gone.
type Result int

// The results.
const (
	Done Result = iota
	// Retry is for a failure that may pass.
	Retry
	// Barred is for a refusal that holds until someone mends its cause.
	Barred
	// Gone says that what the job is about is no longer there.
	Gone
	// Missed is for work that cannot be done as it is.
	Missed
	// Skipped is for work that was not tried.
	Skipped
)

// Outcome is what has come of doing a job.
type Outcome struct {
	Result Result
	// Began and Ended are the times of the try.
	Began, Ended time.Time
	// InDoubt says that a call which failed may have taken effect all the same.
	InDoubt bool
	// Wait is how long Discord has asked the bot to wait.
	Wait time.Duration
}

// RetryAt returns when to try again. Refusals count toward a ban, so they are kept far apart. A
// post in doubt is tried soon, while Discord still knows its nonce.
func (o Outcome) RetryAt() time.Time {
	if o.InDoubt {
		return o.Ended.Add(max(5*time.Second, o.Wait))
	}
	return o.Ended.Add(max(time.Minute, o.Wait))
}
