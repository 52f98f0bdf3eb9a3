package wordle

import (
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

// boardID is how a control names one of a player's boards: by its kind, and its date or ID.
type boardID struct{ Kind, Of uint64 }

// Kinds of board beyond the puzzles' own numbers.
const (
	practiceBoard  = 100
	challengeBoard = 101
	// archiveBoards is added to a puzzle's number.
	archiveBoards = 200
)

func boardOf(ref player.Ref) boardID {
	switch ref.Mode {
	case player.Practice:
		return boardID{practiceBoard, uint64(ref.ID)}
	case player.Challenge:
		return boardID{challengeBoard, uint64(ref.ID)}
	case player.Archive:
		return boardID{archiveBoards + wordle.CodeOf(ref.Series.Puzzle), uint64(ref.Date)}
	default:
		return boardID{wordle.CodeOf(ref.Series.Puzzle), uint64(ref.Date)}
	}
}

// in returns the board that is meant in a server.
func (b boardID) in(server ids.Server) player.Ref {
	switch b.Kind {
	case practiceBoard:
		return player.Ref{Mode: player.Practice, ID: ids.Action(b.Of)}
	case challengeBoard:
		return player.Ref{Mode: player.Challenge, ID: ids.Action(b.Of)}
	}
	mode, puzzle := player.Daily, b.Kind
	if puzzle%wordle.CodeStep > archiveBoards {
		mode, puzzle = player.Archive, puzzle-archiveBoards
	}
	return player.Ref{
		Mode: mode, Series: player.SeriesOf(wordle.PuzzleCoded(puzzle), server), Date: calendar.Date(b.Of),
	}
}

// boardName takes the zero game where that is not known.
func boardName(v view.View, ref player.Ref, game wordle.Game) string {
	switch ref.Mode {
	case player.Practice:
		return v.WithGame(v.Say("puzzle.practice"), game)
	case player.Challenge:
		return v.WithGame(v.Say("puzzle.challenge"), game)
	case player.Archive:
		if ref.Series.Puzzle == wordle.ServerWords {
			return v.Say("archive.server_board", "Date", v.Day(ref.Date))
		}
		return view.Dotted(v.Say("archive.board", "Date", v.Day(ref.Date)), v.PuzzleName(ref.Series.Puzzle))
	default:
		return v.DailyName(ref.Series.Puzzle, ref.Date, game.Length())
	}
}
