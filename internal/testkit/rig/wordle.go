package rig

import (
	"fmt"
	"slices"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
)

// Player returns a user's record.
func (s *Server) Player(user ids.Player) *player.Player {
	s.T.Helper()
	p, err := s.Store.Player(s.T.Context(), user, time.Now())
	s.Must(err)
	return p
}

// Today returns a user's latest game of five English letters.
func (s *Server) Today(user ids.Player) wordle.Game {
	s.T.Helper()
	return s.Player(user).Dailies[player.SeriesOf(wordle.English5, 0)].Game
}

// WantGuesses checks those of Ann's daily game.
func (s *Server) WantGuesses(want ...string) {
	s.T.Helper()
	if got := s.Today(Ann).Guesses; !slices.Equal(got, want) {
		s.T.Fatalf("the stored guesses are %q, want %q", got, want)
	}
}

// NeverAnAnswer is a valid guess.
const NeverAnAnswer = "aahed"

// Win solves a player's five-letter word of the day, and returns the board.
func (s *Server) Win(user discord.ID) discord.Message {
	s.T.Helper()
	return s.WinPuzzle(user, wordle.English5)
}

// WinPuzzle solves a player's word of the day in a puzzle, and returns the board.
func (s *Server) WinPuzzle(user discord.ID, puzzle wordle.Puzzle) discord.Message {
	s.T.Helper()
	option := fmt.Sprintf("puzzle=%q", puzzle)
	s.Say(user, "wordle play", option)
	answer := s.Player(ids.Player(user)).Dailies[player.SeriesOf(puzzle, Guild)].Game.Answer
	return s.Say(user, "wordle guess", fmt.Sprintf("word=%q", answer), option)
}

// ZebraChallenge has cy set the word ZEBRA, and returns its post.
func (s *Server) ZebraChallenge() discord.Message {
	s.T.Helper()
	return *s.Do(Command(Cy, "wordle challenge", `word="zebra"`)).FollowUp
}

// WordOn waits for noon on a day of June, and returns the five-letter word that a stranger has then.
func (s *Server) WordOn(day int) string {
	SleepUntil(day, 12)
	const stranger = 99
	s.Say(stranger, "wordle play", `puzzle="en5"`)
	return s.Today(stranger).Answer
}

// WinDaily has ann win at noon on those days of June.
func (s *Server) WinDaily(first, last int) {
	for day := first; day <= last; day++ {
		SleepUntil(day, 12)
		s.Win(Ann)
	}
}
