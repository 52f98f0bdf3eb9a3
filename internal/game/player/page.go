package player

import "tilebot/internal/game/ids"

// PageSize is the number of lines on a page of a leaderboard.
const PageSize = 10

// Line is one player's place on a leaderboard. Ties share a Rank.
type Line struct {
	Rank   int
	Player ids.Player
	Name   string
	Figure int
}

// Page is part of a leaderboard, as one player asked for it.
type Page struct {
	Ranking Ranking
	// Number counts from 0.
	Number int
	// Total is the number of lines on all pages.
	Total int
	Lines []Line
	// Own is the asking player's line; its Rank is zero if they have none.
	Own Line
	// Hidden says that they have none because the server hides them.
	Hidden bool
	// Past says that the leaderboard's month is over.
	Past bool
}

// Pages returns the number of pages, which is at least one.
func (p Page) Pages() int { return max(1, (p.Total+PageSize-1)/PageSize) }
