package player

import (
	"errors"
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
)

// dateLasts is how long a date is today somewhere, from UTC+14 to UTC-12.
const dateLasts = 50 * time.Hour

// ErrErasedSince refuses an action that was made before its player deleted their data.
var ErrErasedSince = errors.New("the player has deleted their data since")

// Erase forgets the player, but for marks of what they have played and could
// otherwise play again, and the list of leaderboards to leave.
func (p *Player) Erase(now time.Time) {
	// The zone goes too, so a mark must hold in whichever zone comes next.
	earliestToday := calendar.DateOf(now.Add(-12*time.Hour), time.UTC)
	blank := New()
	blank.Erased, blank.Gone = now, true
	for series, track := range p.Dailies {
		if played := track.LastPlayed(); played >= earliestToday {
			blank.Dailies[series] = Track{Daily: wordle.Daily{Habit: streak.Habit[wordle.Game]{Date: played}}}
		}
	}
	if p.Memory.DailyDealt >= earliestToday {
		blank.Memory.DailyDealt = p.Memory.DailyDealt
	}
	blank.Leaving, blank.Withdrawing = p.Scopes(), p.Withdrawing
	for _, id := range slices.Sorted(maps.Keys(p.Challenges)) {
		switch challenge := p.Challenges[id]; {
		case challenge.Own:
			blank.Withdrawing = append(blank.Withdrawing, id)
		case now.Before(challenge.Expires) && (challenge.Game.Started() || challenge.Game.Answer == ""):
			blank.Challenges[id] = Casual{ID: id, Expires: challenge.Expires}
		}
	}
	*p = *blank
}

// MarksLast returns for how long after [Player.Erase] its marks are needed.
func (p *Player) MarksLast() time.Duration {
	last := dateLasts
	for _, challenge := range p.Challenges {
		last = max(last, challenge.Expires.Sub(p.Erased))
	}
	return last
}
