// Package wordle is the word game: daily boards, practice, the archive, challenges, analysis, co-op and races.
package wordle

import "tilebot/internal/chat"

// Feature has the game's commands and controls.
var Feature = chat.Join(
	playing,
	practice,
	archive,
	challenges,
	coops,
	races,
	finishing,
	menu,
)
