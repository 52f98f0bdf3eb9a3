package shared

import (
	"context"
	"slices"
	"strings"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
)

// AnyMode is a [Mode] without its type.
type AnyMode interface {
	find(*store.Reader, together.Ref) Rules
	count(context.Context, Games, together.Ref, core.Action) error
	forget(context.Context, Games, together.Ref, ids.Player, time.Time) error
}

// Games keeps the shared games of some modes.
type Games struct {
	players.Players
	Modes []AnyMode
}

// forgetJob takes a deleted player's name out of a game. Its detail is the game's channel and ID.
var forgetJob = store.DeclareJob(&Schema, store.JobKind{Name: "forget", Exported: true})

// Runners returns how this package's jobs are run.
func (s Games) Runners() store.Runners {
	return store.Runners{countJob: s.count, forgetJob: s.Forget}
}

// laterGame is a game of a mode that only a later release knows.
type laterGame struct{ together.SharedGame }

func (g laterGame) Dealt() bool { return g.ID != 0 }

// laterMode lets this release take a name out of such a game, and in the end let it go.
var laterMode = NewMode(Traits[laterGame]{
	Kind:  InChannel[laterGame](),
	Count: func(*player.Player, ids.Player, laterGame) {},
})

// count leaves the game of a later mode for a day to a release that knows it.
func (s Games) count(ctx context.Context, job store.Job, now time.Time) error {
	ref := together.Ref{Channel: ids.Channel(job.Owner), ID: ids.Parse[ids.Action](job.Detail)}
	if job.Detail == "" {
		ref = together.Ref{ID: ids.Action(job.Owner)}
	}
	r := s.DB.Reader(ctx)
	switch mode, game := s.find(r, ref); {
	case mode == AnyMode(laterMode) && now.Sub(game.Ends()) < together.KeptFor:
		return s.DB.Commit(ctx, func(t *store.Txn) { t.Queue(job, now.Add(time.Minute)) })
	case mode != nil:
		r.Fail(mode.count(ctx, s, ref, core.Action{At: now}))
	}
	return s.finish(r, job)
}

// Forget runs one of the jobs that [Leave] has queued.
func (s Games) Forget(ctx context.Context, job store.Job, now time.Time) error {
	channel, id, _ := strings.Cut(job.Detail, ":")
	ref := together.Ref{Channel: ids.Parse[ids.Channel](channel), ID: ids.Parse[ids.Action](id)}
	r := s.DB.Reader(ctx)
	if mode, _ := s.find(r, ref); mode != nil {
		r.Fail(mode.forget(ctx, s, ref, ids.Player(job.Owner), now))
	}
	return s.finish(r, job)
}

// finish drops a job that has not failed, also that of a game which has gone.
func (s Games) finish(r *store.Reader, job store.Job) error {
	if r.Err() != nil {
		return r.Err()
	}
	return s.DB.Finish(r.Context(), job)
}

func (s Games) find(r *store.Reader, ref together.Ref) (AnyMode, Rules) {
	for _, mode := range append(slices.Clip(s.Modes), laterMode) {
		if game := mode.find(r, ref); game.Dealt() {
			return mode, game
		}
	}
	return nil, nil
}
