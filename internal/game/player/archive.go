package player

import (
	"errors"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
)

// MostArchiveGames is how many a player can have under way.
const MostArchiveGames = 5

// Why a date cannot be opened in the archive.
var (
	ErrNotPast     = errors.New("the date is not over for the player")
	ErrDailyFirst  = errors.New("the player could still play the date's word for rank")
	ErrStranded    = errors.New("the player's streak needs the date, which a change of zone has skipped")
	ErrArchiveFull = errors.New("the player has as many archive games under way as they can")
)

// PlayedError refuses a date that the player has had their try at.
type PlayedError struct{ Entry }

func (PlayedError) Error() string { return "the date has been played" }

// ArchiveGame is a game of a past date.
type ArchiveGame struct {
	Series Series        `json:"of"`
	Date   calendar.Date `json:"date"`
	Game   wordle.Game   `json:",inline"`
	Used   time.Time     `json:"used"`
}

func (g ArchiveGame) ref() Ref { return Ref{Mode: Archive, Series: g.Series, Date: g.Date} }

// ArchiveGames is what a player's own record has of the archive.
type ArchiveGames struct {
	// Games has those under way, and those that have yet to be retired to the [History].
	Games  []ArchiveGame `json:"games,omitempty"`
	Played int           `json:"played,omitzero"`
	Won    int           `json:"won,omitzero"`
}

func (a ArchiveGames) find(ref Ref) int {
	return slices.IndexFunc(a.Games, func(g ArchiveGame) bool { return g.ref() == ref })
}

// makeRoom drops all but the latest few boards that are finished or untouched, whose buttons
// may still be pressed. It returns how many games are under way.
func (a *ArchiveGames) makeRoom(history History) (underWay int) {
	const idleKept = 2
	slices.SortStableFunc(a.Games, func(x, y ArchiveGame) int { return y.Used.Compare(x.Used) })
	idle := 0
	a.Games = slices.DeleteFunc(a.Games, func(g ArchiveGame) bool {
		if g.Game.Started() && !g.Game.Over() {
			underWay++
			return false
		}
		idle++
		if idle > idleKept && g.Game.Over() {
			history.add(g.Series, true, wordle.Result{Date: g.Date, Score: g.Game.Score()})
		}
		return idle > idleKept
	})
	return underWay
}

// OpenArchive returns the board of a past date, setting it up if need be. It may add to history.
func (p *Player) OpenArchive(
	series Series, date calendar.Date, history History, now time.Time, words Words,
) (Board, error) {
	ref := Ref{Mode: Archive, Series: series, Date: date}
	if p.Archive.find(ref) >= 0 {
		return p.Resume(ref, now, words)
	}
	if date >= p.Today(now) {
		return Board{}, ErrNotPast
	}
	if entry := p.Entries(series, history)[date]; entry.Score != 0 {
		return Board{}, PlayedError{entry}
	}
	answer, err := words.PastAnswer(series, date)
	if err == nil {
		err = p.giveUpRank(series, date, answer, now, words)
	}
	if err != nil {
		return Board{}, err
	}
	if p.Archive.makeRoom(history) >= MostArchiveGames {
		return Board{}, ErrArchiveFull
	}
	if _, tracked := p.Dailies[series]; !tracked && series.Server != 0 {
		// The record must name each server that its history has; see [Player.Named].
		p.Dailies[series] = Track{}
	}
	game := wordle.NewGame(answer, words.LanguageOf(series, date, answer))
	p.Archive.Games = append(p.Archive.Games, ArchiveGame{series, date, game, now})
	return p.Board(ref, now)
}

// giveUpRank makes sure that the player cannot play answer for rank, in this zone or another.
func (p *Player) giveUpRank(series Series, date calendar.Date, answer string, now time.Time, words Words) error {
	track, today := p.Dailies[series], p.Today(now)
	// A small library repeats its words, which each date may have in the letters of its own language.
	spells := func(date calendar.Date, word, other string) bool {
		return words.Languages().First(words.LanguageOf(series, date, word)).Fold(other) == word
	}
	if playable := track.Playable(today); playable > track.LastPlayed() || track.InPlay() {
		switch live, err := words.Answer(series, playable); {
		case err == nil && (spells(date, answer, live) || spells(playable, live, answer)):
			return ErrDailyFirst
		case err != nil && !errors.As(err, new(NoWordError)):
			return err
		}
	}
	switch {
	case date <= track.LastPlayed() || !now.Before(date.EndEverywhere().Add(streak.Overtime)):
		return nil
	case track.InPlay():
		return ErrDailyFirst
	case track.Stranded(today):
		return ErrStranded
	case track.Date > date:
		track.Played = date
	default:
		track.Daily, track.Used = track.Begin(date, wordle.Game{}), time.Time{}
	}
	p.Dailies[series] = track
	return nil
}
