package leaderboard_test

import (
	"testing"

	"tilebot/internal/testkit/rig"
)

func TestAPublicLeaderboardsMenusChangeItOnlyForWhoeverCalledItUp(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WinPuzzle(rig.Ann, "en6")
		board := s.Say(rig.Ann, "wordle leaderboard")
		s.WantText(s.Want(rig.ToPlayer, rig.Use(rig.Bob, board, board.Rows[0][0], "wins")).Message, "Wordle wins")
		board = s.Want(rig.Redrawn, rig.Use(rig.Ann, board, board.Rows[0][0], "points")).Message
		board = s.Pick(rig.Ann, board, "English · 6 letters")
		s.WantText(board, "Wordle points · 6 letters", "user1 · 6 points")
		board = s.Pick(rig.Ann, board, "Last month")
		s.WantText(board, "Wordle points · 6 letters · last month")
		// A measure that has no months leaves the period behind.
		s.WantText(s.Pick(rig.Ann, board, "Streaks"), "Wordle streaks · 6 letters\n", "user1 · 1 day")
	})
}
