package shared

import (
	"context"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
)

const (
	// hostedKeptFor allows for games that are played on for weeks.
	hostedKeptFor = 30 * 24 * time.Hour
	// hostedOutlasts is how long the record stays once its player has deleted their data.
	hostedOutlasts = 48 * time.Hour
)

var (
	seats = store.Declare[ids.Player](&Schema, store.Kind[player.Seats]{
		Name: "seats", Keep: player.SeatKeptFor, Personal: true,
	})
	// hosted lists the games that a player has begun lately. A game that has ended is stored for a day
	// too, so it limits both those under way and those of a day.
	hosted = store.Declare[ids.Player](&Schema, store.Kind[player.Hosted]{Name: "hosted", Keep: hostedKeptFor})
)

// Host comes before an action stores a game that others can join, and refuses it past the player's limits.
func (s Games) Host(ctx context.Context, action core.Action, game player.HostedGame) error {
	game.Begun = action.At
	ref := hosted.At(action.Player)
	_, err := ref.Update(ctx, s.DB, store.Stamp{}, func(t *store.Txn, r *store.Record[player.Hosted]) (err error) {
		r.Data, err = r.Data.With(game, func(ref together.Ref) bool {
			_, other := s.find(&t.Reader, ref)
			return other != nil && other.Live(action.At)
		})
		return err
	})
	return err
}

// Seat lists a game among a player's.
func Seat(t *store.Txn, id ids.Player, game together.Ref, at time.Time) {
	seats.At(id).Change(t, func(list *player.Seats) { *list = list.With(game, at) })
}

// takeSeat comes before the move that puts the acting player in a game. It returns what they need of its board.
func (m *Mode[G]) takeSeat(
	ctx context.Context, s Games, action core.Action, ref together.Ref,
) (needs together.Needs, err error) {
	// The action has yet to reach the game, so it must not count as a repeat here.
	err = s.Act(ctx, action.Again(), players.Purpose(!m.Visit), func(a *players.Actor) error {
		Seat(a.Txn, a.ID, ref, action.At)
		if m.Typed {
			a.Together.Use(ref, action.At)
		}
		needs = a.Settings.Needs()
		return nil
	}, seats.At(action.Player).Key)
	return needs, err
}

// countSeat marks a player's seat in a game as counted, and reports whether they had one that was not.
func countSeat(t *store.Txn, p *players.Profile, ref together.Ref, ended time.Time) (counts bool) {
	seats.At(p.ID).Change(t, func(list *player.Seats) {
		// Their seat went with their data if they deleted that in the middle of the game, and have come back.
		if !p.Gone && ended.After(p.Erased) && ended.Sub(p.Erased) < together.KeptFor {
			*list = list.With(ref, ended)
		}
		counts = list.Count(ref)
	})
	return counts
}

// UseGame notes that the acting player has gone back to a race or a co-op game, so that their
// next guess is not taken for another board's. It returns their settings.
func (s Games) UseGame(ctx context.Context, action core.Action, ref together.Ref) (player.Settings, error) {
	var settings player.Settings
	err := s.Act(ctx, action.Again(), players.ToLook, func(a *players.Actor) error {
		a.Together.Use(ref, action.At)
		settings = a.Settings
		return nil
	})
	return settings, err
}

// Leave comes with the deletion of a player's data. It queues the removal of their name from each game
// that they have a seat in, and returns those jobs. Their limits stay, or deleting would lift them.
func Leave(t *store.Txn, id ids.Player, now time.Time) (jobs []store.Job) {
	if r := hosted.At(id).Open(t); r.Exists() {
		r.Keep = hostedOutlasts
		r.PutBack(t)
	}
	for _, seat := range seats.At(id).Open(t).Data {
		job := store.JobOf(forgetJob, id, seat.Game.Channel.Text(), seat.Game.ID.Text())
		t.Queue(job, now)
		jobs = append(jobs, job)
	}
	return jobs
}
