// Package ids has a type for each sort of thing that Discord numbers, so that one cannot
// be given in place of another. Zero is none.
package ids

import "strconv"

// ID numbers one sort of thing. It is stored as a string, since many readers of JSON round large numbers.
type ID[Sort any] uint64

type (
	// Player is a user's ID.
	Player = ID[player]
	// Server is what Discord's API calls a guild's ID.
	Server = ID[server]
	// Channel is the ID of a channel, a thread or a DM.
	Channel = ID[channel]
	// Message is a message's ID.
	Message = ID[message]
	// Role is a role's ID.
	Role = ID[role]
	// App is the ID of a bot's application.
	App = ID[app]
	// Action is the ID of an interaction. A game, a challenge or a draft has that of the action which began it.
	Action = ID[action]
)

type (
	player  struct{}
	server  struct{}
	channel struct{}
	message struct{}
	role    struct{}
	app     struct{}
	action  struct{}
)

// Text returns the ID in decimal.
func (id ID[Sort]) Text() string { return strconv.FormatUint(uint64(id), 10) }

// Parse reads an ID in decimal. Anything else gives zero.
func Parse[I ~uint64](text string) I {
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0
	}
	return I(number)
}

// MarshalText writes the ID in decimal.
func (id ID[Sort]) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText reads the ID in decimal.
func (id *ID[Sort]) UnmarshalText(text []byte) error {
	number, err := strconv.ParseUint(string(text), 10, 64)
	*id = ID[Sort](number)
	return err
}
