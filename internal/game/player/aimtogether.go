package player

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
)

// mostUses leaves room for lobbies that never start.
const mostUses = 5

// Use is when a player last joined a channel's game, opened its board or guessed in it.
type Use struct {
	Game together.Ref `json:",inline"`
	At   time.Time    `json:"at"`
}

// Use notes one.
func (t *Together) Use(game together.Ref, at time.Time) {
	t.Used = slices.DeleteFunc(t.Used, func(use Use) bool { return use.Game == game })
	t.Used = append(t.Used[max(0, len(t.Used)-mostUses+1):], Use{game, at})
}

// TogetherError says that a guess which names no board is for a channel's game.
type TogetherError struct {
	Kind together.Kind
	Game together.Ref
}

func (TogetherError) Error() string { return "the guess is for a channel's game" }

// GameAt returns a game as a race or as a co-op game. What it is not is zero.
type GameAt func(together.Ref) (wordle.Race, wordle.Coop)

// AimTogether returns a [TogetherError] if a race or a co-op game is what the player used last. It also
// returns when they last used such a game that has ended since, or a challenge that has expired.
func (p *Player) AimTogether(id ids.Player, visit Visit, gameAt GameAt) (ended time.Time, aimed error) {
	own := p.listings(visit.Server)
	var latest time.Time
	var kept []Use
	for _, use := range p.Together.Used {
		race, coop := gameAt(use.Game)
		kind, used, inUse := wordle.CoopGame, use.At, coop.Live(visit.At) && visit.At.Sub(use.At) <= focusFor
		if raced, racing := race.LastUse(id, visit.At); racing {
			kind, used, inUse = wordle.RaceGame, calendar.Later(used, raced), !race.Past(visit.At)
		}
		if !inUse && race.Past(visit.At) {
			if visit.At.Sub(used) <= focusFor {
				kept = append(kept, use)
				ended = calendar.Later(ended, used)
			}
			continue
		}
		// A finished board takes no guess, so it keeps none from a race, whose clock is running.
		left := slices.ContainsFunc(own, func(l Listing) bool {
			return l.Used.After(used) && (kind == wordle.CoopGame || !l.Game.Over())
		})
		if kept = append(kept, use); inUse && !left && !used.Before(latest) {
			aimed, latest = TogetherError{kind, use.Game}, used
		}
	}
	p.Together.Used = kept
	return ended, aimed
}
