package rig

import (
	"fmt"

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
