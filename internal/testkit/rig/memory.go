package rig

import (
	"fmt"
	"slices"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
)

// AnnsTable returns the table of Ann's solo game.
func (s *Server) AnnsTable() memory.Table {
	s.T.Helper()
	game, err := s.Store.Solo(s.T.Context(), Ann, false)
	s.Must(err)
	return game.Table
}

// PairsOf returns the two cards of each face.
func PairsOf(table memory.Table) [][]int {
	pairs := make([][]int, len(table.Faces)/2)
	for card, face := range table.Faces {
		pairs[face] = append(pairs[face], card)
	}
	return pairs
}

// MidGame deals a player a board of that size, and returns it with a card turned.
func (s *Server) MidGame(user discord.ID, size string) discord.Message {
	s.T.Helper()
	return s.Click(user, s.Say(user, "memory play", fmt.Sprintf("size=%q", size)), "A1")
}

// AnnsPairs returns those that Ann's solo game was dealt from a deck.
func (s *Server) AnnsPairs() []memory.Pair {
	s.T.Helper()
	game, err := s.Store.Solo(s.T.Context(), Ann, false)
	s.Must(err)
	return game.Look.Pairs
}

// Clear has a player find all the pairs of a fresh board without a miss, and returns its end.
func (s *Server) Clear(user discord.ID, board discord.Message, table memory.Table) discord.Message {
	buttons := slices.Concat(board.Rows...)
	for _, card := range slices.Concat(PairsOf(table)...) {
		board = s.Do(Press(user, buttons[card].CustomID)).Message
	}
	return board
}
