// Package ids has a type for each sort of thing that Discord numbers, so that one cannot
// be given in place of another. Zero is none.
package ids

// The sorts of ID.
type (
	Player  = uint64
	Server  = uint64
	Channel = uint64
	Message = uint64
	Role    = uint64
	// Action is the ID of an interaction. A game, a challenge or a draft has that of the action which began it.
	Action = uint64
)
