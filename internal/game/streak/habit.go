package streak

import (
	"time"

	"tilebot/internal/game/calendar"
)

// Overtime is how long after midnight a game may go on, if it had a move within as long before midnight.
const Overtime = 30 * time.Minute

// Game is what a streak needs to know of one date's game. The zero Game is none.
type Game interface {
	// Dealt reports whether there is a game, and Started whether it has had a move.
	Dealt() bool
	Started() bool
	Over() bool
	Won() bool
}

// Habit is one player's standing in any daily game: the latest date's game, and the streak.
type Habit[G Game] struct {
	// Date is that of Game. A Date without a game is spent.
	Date     calendar.Date `json:"date"`
	Game     G             `json:",inline"`
	LastMove time.Time     `json:"lastGuess,omitzero"`
	// HeldUntil keeps Game open after a change of zone has cut its date short.
	HeldUntil time.Time `json:"heldUntil,omitzero"`
	// Played is the latest date played before Date. It is kept until the first move.
	Played calendar.Date `json:"played,omitzero"`
	Streak Streak        `json:",inline"`
}

// InPlay reports whether Game has moves but no result yet.
func (h Habit[G]) InPlay() bool { return h.Game.Started() && !h.Game.Over() }

// Spent reports whether Date was played but its game is gone, because it was
// abandoned or the player deleted their data.
func (h Habit[G]) Spent() bool { return h.Date != 0 && !h.Game.Dealt() }

// Closes returns the moment from which Game takes no more moves.
func (h Habit[G]) Closes(zone *time.Location) time.Time {
	closes := h.Date.End(zone)
	if !h.LastMove.Before(closes.Add(-Overtime)) {
		closes = closes.Add(Overtime)
	}
	return calendar.Later(closes, h.HeldUntil)
}

// Unfinished is what time has made of a game that was left in play.
type Unfinished int

// What becomes of such a game. The zero Unfinished is nothing yet.
const (
	Lost Unfinished = iota + 1
	// Forgiven is no loss, since its date was pardoned.
	Forgiven
)

// Advance applies what time alone has done by now: a game left unfinished is lost, and a
// missed date spends a freeze or ends the streak. A pardoned date does none of that.
func (h Habit[G]) Advance(now time.Time, zone *time.Location, pardoned Pardons) (_ Habit[G], left Unfinished) {
	if h.InPlay() && !now.Before(h.Closes(zone)) {
		h, left = Habit[G]{Date: h.Date, Streak: h.Streak}, Forgiven
		if !pardoned(h.Date) {
			h.Streak, left = h.Streak.ended(), Lost
		}
	}
	if !h.InPlay() {
		h.Streak = h.Streak.bridged(now, zone, pardoned)
	}
	if h.Streak.Current > 0 && !now.Before(h.StreakEnds(zone)) {
		h.Streak = h.Streak.ended()
	}
	return h, left
}

// StreakEnds returns when the streak ends, with its freezes spent, unless a win or a pardon comes first.
func (h Habit[G]) StreakEnds(zone *time.Location) time.Time {
	if h.InPlay() && h.Streak.extendedBy(h.Date) {
		return h.Closes(zone)
	}
	h.Streak.Through += calendar.Date(h.Streak.Freezes)
	return h.Streak.Due(zone)
}

// LastPlayed returns the latest date with a move. Opening a board is not playing.
func (h Habit[G]) LastPlayed() calendar.Date {
	if h.Game.Started() || h.Spent() {
		return h.Date
	}
	return h.Played
}

// Playable returns the date to which moves go, once h is up to date. It never
// goes back to a date that has been played, or to one before it.
func (h Habit[G]) Playable(today calendar.Date) calendar.Date {
	if h.InPlay() || today <= h.LastPlayed() {
		return h.Date
	}
	return today
}

// Stranded reports whether a change of zone has skipped more than the streak can be
// excused, once h is up to date. Moving back before the next move still saves it.
func (h Habit[G]) Stranded(today calendar.Date) bool {
	return !h.InPlay() && !h.Streak.HeldUntil.IsZero() && !h.Streak.extendedBy(h.Playable(today))
}

// AtStake returns the streak that a win would add to, once h is up to date.
func (h Habit[G]) AtStake(today calendar.Date) int {
	if !h.Streak.extendedBy(h.Playable(today)) {
		return 0
	}
	return h.Streak.Current
}

// Deal sets up the game of the playable date.
func (h Habit[G]) Deal(date calendar.Date, game G) Habit[G] {
	return Habit[G]{Date: date, Game: game, Played: h.LastPlayed(), Streak: h.Streak}
}

// Moved takes the game as a move at the given time has left it.
func (h Habit[G]) Moved(game G, at time.Time) Habit[G] {
	h.Game, h.Played, h.LastMove = game, 0, calendar.Later(h.LastMove, at)
	if !game.Over() {
		return h
	}
	if game.Won() {
		h.Streak = h.Streak.won(h.Date)
	} else {
		h.Streak = h.Streak.ended()
	}
	if h.Streak.Current > 0 && !h.HeldUntil.IsZero() {
		// The next date, too, may have been cut short while this game was open.
		h.Streak.HeldUntil = h.HeldUntil.Add(24 * time.Hour)
	}
	h.LastMove, h.HeldUntil = time.Time{}, time.Time{}
	return h
}

// Shortens reports whether a move between two zones shortens or skips a date, as one to the
// east does. Moving west only gives more time.
func Shortens(now time.Time, from, to *time.Location) bool {
	today := calendar.DateOf(now, from)
	return today.End(to).Before(today.End(from))
}

// Hold lets a game in play and a live streak keep the time that they have in the zone which
// the player is leaving, once h is up to date there.
func (h Habit[G]) Hold(now time.Time, from *time.Location) Habit[G] {
	if h.InPlay() {
		h.HeldUntil = h.Closes(from)
	}
	if h.Streak.extendedBy(h.Playable(calendar.DateOf(now, from))) {
		h.Streak.HeldUntil = h.Streak.Due(from)
	}
	return h
}
