package wordle

import (
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
)

// Daily is one player's standing in one daily puzzle: the latest game, the streak, and the
// sum of the games before.
type Daily struct {
	streak.Habit[Game]
	Stats Stats `json:",inline"`
	// Previous is the latest finished game before Date, which can still be shared.
	Previous Ended `json:"was,omitzero"`
	// Abandoned is the latest game that was left unfinished, without its guesses. It
	// is kept until the player has been told.
	Abandoned Ended `json:"abandoned,omitzero"`
	// Forgiven says that Abandoned was no loss, since its date was pardoned.
	Forgiven bool `json:"forgiven,omitzero"`
}

// Ended is the game of an earlier date. The zero Ended is none.
type Ended struct {
	Date calendar.Date
	Game Game
	// Streak is the one that a finished game made, or that an abandoned one ended.
	Streak int
}

// Settle applies what time alone has done by now, where no date is pardoned.
func (d Daily) Settle(now time.Time, zone *time.Location) Daily {
	return d.SettleWith(now, zone, func(calendar.Date) bool { return false })
}

// SettleWith applies what time alone has done by now, and counts a game that was left unfinished.
func (d Daily) SettleWith(now time.Time, zone *time.Location, pardoned streak.Pardons) Daily {
	habit, left := d.Advance(now, zone, pardoned)
	if left != 0 {
		d.Abandoned = Ended{d.Date, NewGame(d.Game.Answer, d.Game.Language), d.Streak.Current}
		d.Stats, d.Forgiven = d.Stats.with(RemarkOn(d.Date, d.Game)), left == streak.Forgiven
	}
	if left == streak.Lost {
		d.Stats = d.Stats.after(Result{d.Date, Lost})
	}
	d.Habit = habit
	return d
}

// Begin sets up the game of the playable date.
func (d Daily) Begin(date calendar.Date, game Game) Daily {
	if d.Game.Over() {
		d.Previous = Ended{d.Date, d.Game, d.Streak.Current}
	}
	d.Habit = d.Deal(date, game)
	return d
}

// Play returns d after a guess made at the given time, or a [Refusal].
func (d Daily) Play(guess Guess, at time.Time) (Daily, error) {
	if d.Spent() {
		return d, Refusal{Cause: GameOver}
	}
	game, err := d.Game.Play(guess)
	if err != nil {
		return d, err
	}
	d.Habit = d.Moved(game, at)
	if game.Over() {
		d.Stats = d.Stats.after(Result{d.Date, game.Score()}).with(RemarkOn(d.Date, game))
	}
	return d, nil
}

// Rezone carries d from one zone to another, without taking any time from the player.
func (d Daily) Rezone(now time.Time, from, to *time.Location) Daily {
	if streak.Shortens(now, from, to) {
		d = d.Settle(now, from)
		d.Habit = d.Hold(now, from)
	}
	return d
}
