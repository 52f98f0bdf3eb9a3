// Package reminders keeps each player's daily reminder. It has the schedule of a recap: an hour, and a
// claim on each date. Its record is apart from the player's, which every guess rewrites.
package reminders

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
)

// Schema has this package's kinds.
var Schema store.Schema

var records = store.Declare[ids.Player](&Schema, store.Kind[record]{
	Name: "reminder", Personal: true,
	Jobs: func(r *store.Record[record]) store.Jobs {
		return store.JobOf(players.RemindJob, r.Key.Owner()).At(r.Data.Next)
	},
})

type record struct {
	// Its Channel is the player's DM with the bot.
	recap.Schedule
	// PlannedIn is the zone in which Next is at Hour.
	PlannedIn string `json:"zone"`
	// Language is the one that the player read when they set it.
	Language language.Code `json:"language,omitzero"`
}

// Reminders keeps them.
type Reminders struct{ players.Players }

// Wish is a change to a player's reminder. The zero Wish changes nothing.
type Wish struct {
	// Channel is the player's DM with the bot. If it is set, so is Hour, from 0 to 23.
	Channel ids.Channel
	Hour    int
	Off     bool
	// Language, if set, is that of the DMs while the player has chosen none.
	Language language.Code
}

// Reminder returns a player's reminder. Its Channel is zero while it is off.
func (s Reminders) Reminder(ctx context.Context, id ids.Player) (recap.Schedule, error) {
	r, err := records.At(id).Fetch(ctx, s.DB)
	return r.Data.Schedule, err
}

// SetReminder changes the acting player's reminder.
func (s Reminders) SetReminder(
	ctx context.Context, action core.Action, wish Wish,
) (reminder recap.Schedule, err error) {
	if err := core.Need(wish.Hour >= 0 && wish.Hour < 24, "an hour from 0 to 23"); err != nil {
		return reminder, err
	}
	ref := records.At(action.Player)
	// The player's record may have had this action already, for their other settings.
	err = s.Act(ctx, action.Again(), players.ToLook, func(a *players.Actor) error {
		r := ref.Open(a.Txn)
		if !r.Has(action.Stamp()) && (r.Exists() || wish.Channel != 0) {
			if wish.Channel != 0 || wish.Off {
				r.Data.Channel, r.Data.Hour, r.Data.Paused = wish.Channel, wish.Hour, false
			}
			r.Data = record{r.Data.Plan(action.At, a.Zone), a.Zone.String(), cmp.Or(wish.Language, r.Data.Language)}
			r.Save(a.Txn, action.Stamp())
		}
		reminder = r.Data.Schedule
		return nil
	}, ref.Key)
	return reminder, err
}

// DM is a reminder that the caller has claimed.
type DM struct {
	Player  ids.Player
	Channel ids.Channel
	Date    calendar.Date
	// Ends is the player's midnight, from which on it must not be sent.
	Ends     time.Time
	Stakes   []player.Stake
	Language language.Code
}

// DMs is the duty of sending reminders. Each date's is handed out at most once, unless it is settled as one to retry.
func (s Reminders) DMs() core.Duty[DM] {
	return core.Duty[DM]{
		Kind: players.RemindJob, Sift: s.sift, Settle: s.settle,
		Claim: func(ctx context.Context, job store.Job, now time.Time) (*DM, error) {
			return s.take(ctx, job, now, true)
		},
	}
}

// siftedAtOnce is how many are handed to a worker, which has them sent within a minute.
const siftedAtOnce = 600

// sift moves on the reminders of those who need none.
func (s Reminders) sift(ctx context.Context, due []store.Job, now time.Time) (wanted []store.Job, err error) {
	// Processes share a pace, which they would spend on the same players.
	rand.Shuffle(len(due), func(i, j int) { due[i], due[j] = due[j], due[i] })
	var mu sync.Mutex
	_ = store.Each(ctx, due, func(ctx context.Context, job store.Job) error {
		mu.Lock()
		enough := len(wanted) >= siftedAtOnce || ctx.Err() != nil
		mu.Unlock()
		if enough {
			return nil
		}
		dm, failed := s.take(ctx, job, now, false)
		mu.Lock()
		defer mu.Unlock()
		if dm != nil {
			wanted = append(wanted, job)
		}
		// One player's failure holds up no other's reminder.
		err = cmp.Or(err, failed)
		return nil
	})
	return wanted, err
}

// take moves a reminder past now. Without claim, it leaves one that is to be sent.
func (s Reminders) take(ctx context.Context, job store.Job, now time.Time, claim bool) (dm *DM, err error) {
	id := ids.Player(job.Owner)
	_, err = records.At(id).Update(ctx, s.DB, core.OwnStamp(now), func(t *store.Txn, r *store.Record[record]) error {
		dm = nil
		if !r.Exists() {
			t.Drop(job)
			return store.ErrUnchanged
		}
		p, stakes := s.stakesOf(t, id, now)
		reminder, due := r.Data.Claim(now, p.Zone)
		// The job may be early, because the player's zone has changed.
		if r.Data.PlannedIn != p.Zone.String() {
			reminder = reminder.Plan(now, p.Zone)
		}
		if due && len(stakes) > 0 {
			in := s.Languages().First(players.LanguageOf(t, id), r.Data.Language)
			dm = &DM{id, reminder.Channel, reminder.Posted, reminder.Posted.End(p.Zone), stakes, in.Code()}
		}
		if dm != nil && !claim {
			return store.ErrUnchanged
		}
		r.Requeue(t, job)
		r.Data.Schedule, r.Data.PlannedIn = reminder, p.Zone.String()
		return nil
	}, players.Records.At(id).Key)
	if err != nil {
		return nil, err
	}
	return dm, nil
}

// stakesOf returns a player as they stand, and their puzzles that have a word waiting.
func (s Reminders) stakesOf(t *store.Txn, id ids.Player, now time.Time) (*players.Profile, []player.Stake) {
	p, world := s.OpenProfile(t, id), s.World(&t.Reader, now)
	world.BringUpToDate(p)
	return p, slices.DeleteFunc(p.Stakes(now), func(stake player.Stake) bool {
		lacksWord := stake.Closes.IsZero() && world.WordDates(stake.Series).Lacks(p.Today(now))
		return lacksWord || !stake.Series.Puzzle.Among(s.Languages())
	})
}

// settle turns off a reminder that is barred, and tries again only where that cannot make a second DM.
func (s Reminders) settle(ctx context.Context, dm *DM, outcome core.Outcome) (result core.Result, err error) {
	switch {
	case outcome.Result == core.Done:
		return core.Done, nil
	case outcome.Result != core.Barred && (outcome.Result != core.Retry || outcome.InDoubt):
		return core.Missed, nil
	}
	ref := records.At(dm.Player)
	_, err = ref.Update(ctx, s.DB, core.OwnStamp(outcome.Ended), func(_ *store.Txn, r *store.Record[record]) error {
		result = outcome.Result
		switch next, same := outcome.RetryAt(), r.Data.Channel == dm.Channel; {
		case same && result == core.Barred:
			r.Data.Paused, r.Data.Next = true, time.Time{}
		case same && r.Data.Posted == dm.Date && next.Before(dm.Ends):
			r.Data.Posted, r.Data.Next = dm.Date-1, next
		default:
			result = core.Missed
			return store.ErrUnchanged
		}
		return nil
	})
	if err != nil && outcome.Result == core.Retry {
		return core.Missed, err
	}
	return result, err
}
