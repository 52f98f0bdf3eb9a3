// Package memory is the game of matching cards: alone, in the daily deal, in duels and in parties.
package memory

import "tilebot/internal/chat"

// Feature has the game's commands and controls.
var Feature = chat.Join(
	solos,
	duels,
	parties,
	dailyDeals,
	menu,
)
