package player

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
)

// Series is a daily puzzle as one player follows it: each server's own puzzle
// is a series of its own.
type Series struct {
	Puzzle wordle.Puzzle
	Server ids.Server
}

// SeriesOf returns the series that puzzle stands for in server.
func SeriesOf(puzzle wordle.Puzzle, server ids.Server) Series {
	if puzzle != wordle.ServerWords {
		server = 0
	}
	return Series{puzzle, server}
}

// MarshalText writes the puzzle, or for a server's own puzzle "server:ID".
func (s Series) MarshalText() ([]byte, error) {
	if s.Server == 0 {
		return []byte(s.Puzzle), nil
	}
	return []byte(string(s.Puzzle) + ":" + s.Server.Text()), nil
}

// UnmarshalText reads the stored form.
func (s *Series) UnmarshalText(text []byte) error {
	puzzle, server, _ := strings.Cut(string(text), ":")
	*s = SeriesOf(wordle.Puzzle(puzzle), ids.Parse[ids.Server](server))
	return nil
}

// followed returns the series that the player has a track of and can play in server, by puzzle.
func (p *Player) followed(server ids.Server) (followed []Series) {
	for series := range p.Dailies {
		if series == SeriesOf(series.Puzzle, server) {
			followed = append(followed, series)
		}
	}
	slices.SortFunc(followed, compareSeries)
	return followed
}

func compareSeries(a, b Series) int {
	return cmp.Or(cmp.Compare(a.Server, b.Server), cmp.Compare(a.Puzzle, b.Puzzle))
}

// Track is a player's standing in a series.
type Track struct {
	wordle.Daily
	// Used is when the player last opened the board or guessed on it.
	Used time.Time `json:"used,omitzero"`
	// Told is the date of the abandoned game of which they have been told, and ToldBy marks the press that told them.
	Told   calendar.Date `json:"told,omitzero"`
	ToldBy once.Mark     `json:"toldOn,omitzero"`
}

// Casual is a game that touches no streak or leaderboard, such as a practice game or a challenge.
type Casual struct {
	ID   ids.Action  `json:"id"`
	Game wordle.Game `json:",inline"`
	Used time.Time   `json:"used,omitzero"`

	// The rest is set for challenges only.
	Expires time.Time `json:"expires,omitzero"`
	// Name is what the challenge's post calls the player.
	Name string `json:"name,omitzero"`
	// Own marks a challenge that the player set, which has no game. Nor has one that
	// they played before deleting their data.
	Own bool `json:"own,omitzero"`
}

// Mode is the kind of a Wordle board.
type Mode int

// The kinds of board.
const (
	Daily Mode = iota + 1
	Practice
	Challenge
	Archive
)

// Ref names one of a player's boards.
type Ref struct {
	Mode Mode
	// Series and Date are set for Daily and Archive. A zero Date means the playable one.
	Series Series
	Date   calendar.Date
	// ID is set for Practice and Challenge.
	ID ids.Action
}

// SharedIn returns the key of posting the board's result in a channel.
func (r Ref) SharedIn(channel ids.Channel) once.Key {
	return once.KeyOf(fmt.Sprintln(int(r.Mode), r.Series.Puzzle, r.Series.Server, int(r.Date), r.ID, channel))
}

// Board is a Wordle game with all that its view needs.
type Board struct {
	Ref  Ref
	Game wordle.Game
	// Spent is set when the date was played but its game is gone.
	Spent  bool
	Streak streak.Streak
	// Stranded is set when a first guess would end the streak, which a change of zone has cut off.
	Stranded bool
	// Closes is set when a game in play has outlasted its date.
	Closes time.Time
	// Next is when the next daily word is due, or zero if it is out already.
	Next time.Time
	// Last is set in place of Next if the puzzle has no later word.
	Last bool
	// Note is what the server's admins have written about the answer.
	Note  wordle.Note
	Tiles Tiles
	// First is set until the player has finished a game.
	First bool
	// FirstWin says that this is the only daily word that the player has ever found.
	FirstWin bool
	// EarnedFreeze is set by the guess that has earned one.
	EarnedFreeze bool
	// Agenda is set once the game is over.
	Agenda Agenda
	// Losses are news to give with the board.
	Losses []Loss
	// NoFreezes says that the host has turned freezes off.
	NoFreezes bool
}

// Why a board cannot be shown or played.
var (
	ErrBoardGone  = errors.New("the board has been replaced or has expired")
	ErrDatePassed = errors.New("the board's date has passed")
)

// Board returns a board as it stands.
func (p *Player) Board(ref Ref, now time.Time) (Board, error) {
	board := Board{Ref: ref, Tiles: p.Settings.Tiles, First: !p.Seasoned, NoFreezes: p.NoFreezes}
	if ref.Mode != Daily {
		casual, err := p.casual(ref)
		if errors.Is(err, ErrBoardGone) {
			err = p.WhyGone(ref.ID, now)
		}
		board.Game = casual.Game
		board.Game.Hard = p.showsHard(casual.Game)
		return board, err
	}
	track := p.Dailies[ref.Series]
	if track.Date != ref.Date {
		return board, ErrBoardGone
	}
	board.Game, board.Spent, board.Streak = track.Game, track.Spent(), track.Streak
	board.Game.Hard, board.Stranded = p.showsHard(track.Game), track.Stranded(p.Today(now))
	board.FirstWin = track.Game.Won() && p.dailyWins() == 1
	if next := track.Date.End(p.Zone); now.Before(next) {
		board.Next = next
	} else if track.InPlay() {
		board.Closes = track.Closes(p.Zone)
	}
	return board, nil
}

// Expect sets when the next daily word is due, for a puzzle that some dates have no word of.
func (p *Player) Expect(board *Board, dates wordle.WordDates, now time.Time) {
	today := p.Today(now)
	next := dates.Next(max(board.Ref.Date+1, today))
	if board.Next, board.Last = (time.Time{}), next == 0; next > today {
		board.Next = (next - 1).End(p.Zone)
	}
}

// showsHard returns the mode that game has, or would take at its first guess.
func (p *Player) showsHard(game wordle.Game) bool {
	return game.Hard || !game.Started() && p.Settings.Hard
}

func (p *Player) casual(ref Ref) (Casual, error) {
	if i := p.Archive.find(ref); i >= 0 {
		return Casual{Game: p.Archive.Games[i].Game, Used: p.Archive.Games[i].Used}, nil
	}
	casual := p.Practice
	if ref.Mode == Challenge {
		casual = p.Challenges[ref.ID]
	}
	switch {
	case casual.ID == 0 || casual.ID != ref.ID:
		return casual, ErrBoardGone
	case casual.Own:
		return casual, ErrOwnChallenge
	case casual.Game.Answer == "":
		return casual, ErrChallengePlayed
	}
	return casual, nil
}

// Finished returns a board whose game is over, even if the next has taken its place.
func (p *Player) Finished(ref Ref, now time.Time) (Board, error) {
	board, err := p.Board(ref, now)
	switch previous := p.Dailies[ref.Series].Previous; {
	case ref.Mode == Daily && ref.Date == previous.Date:
		board.Game, board.Streak, err = previous.Game, streak.Streak{Current: previous.Streak}, nil
	case ref.Mode == Practice && ref.ID == p.LastPractice.ID:
		board.Game, err = p.LastPractice.Game, nil
	}
	if err == nil && !board.Game.Over() {
		err = ErrBoardGone
	}
	return board, err
}

// Loss is a daily game that was left unfinished.
type Loss struct {
	Puzzle wordle.Puzzle
	wordle.Ended
	// Forgiven says that it does not count, since its date was pardoned.
	Forgiven bool
}

// TakeLosses returns the losses of which a visit is to tell the player. A repeat of
// that visit or press gets them too, and the next visit forgets them.
func (p *Player) TakeLosses(visit Visit) (losses []Loss) {
	for _, series := range p.followed(visit.Server) {
		track := p.Dailies[series]
		switch {
		case track.Abandoned.Date == 0:
			continue
		case track.Told != track.Abandoned.Date:
			track.Told, track.ToldBy = track.Abandoned.Date, once.Click(visit.Press, visit.At)
		case !track.ToldBy.Covers(visit.Press, visit.At):
			track.Abandoned, track.Forgiven, track.Told, track.ToldBy = wordle.Ended{}, false, 0, once.Mark{}
		}
		if p.Dailies[series] = track; track.Abandoned.Date != 0 {
			losses = append(losses, Loss{series.Puzzle, track.Abandoned, track.Forgiven})
		}
	}
	return losses
}
