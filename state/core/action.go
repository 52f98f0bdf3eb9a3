package core

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
)

// Action identifies one thing that someone did, and when and where they did it.
type Action struct {
	// ID is the same each time that the action is delivered.
	ID ids.Action
	// At is the time by which the rules judge the action.
	At     time.Time
	Player ids.Player
	// Server is zero outside the servers that have the bot.
	Server ids.Server
	// Name is the player's display name there.
	Name string
	// Press, if set, is the same for the two actions of a double click.
	Press once.Key
	// Audience, if set, is filled in by the first call that reads it.
	Audience *Audience
}

// Audience is the languages that a player and their server have chosen. Either may be
// empty, or name one that is no longer installed.
type Audience struct {
	Player, Server language.Code
	// Settings is nil until the audience has been read. It spares a later move from reading the server again.
	Settings interface{ Lend(*store.Reader) }
}

// Stamp returns what a record remembers of the action.
func (a Action) Stamp() store.Stamp { return store.Stamp{ID: a.ID, At: a.At} }

// Click returns what the action shares with the other half of a double click.
func (a Action) Click() once.Key { return cmp.Or(a.Press, once.Key(a.ID)) }

// Again returns the action for a further change to a record, which must not be taken for a repeat.
func (a Action) Again() Action {
	a.ID = 0
	return a
}

// Member returns the acting player, as shared games know them.
func (a Action) Member() together.Member { return together.Member{ID: a.Player, Name: a.Name} }

// OwnStamp is for a change that nobody asked for. It lets that be recognised if the reply to its commit is lost.
func OwnStamp(now time.Time) store.Stamp {
	return store.Stamp{ID: ids.Action(rand.Uint64() | 1), At: now}
}

// ErrInvalid marks a caller's mistake. No such error quotes a word, which may be a secret.
var ErrInvalid = errors.New("invalid argument")

// Need returns an [ErrInvalid] that names what is missing, unless it is given.
func Need(given bool, what string) error {
	if given {
		return nil
	}
	return fmt.Errorf("%w: this needs %s", ErrInvalid, what)
}

// ByPlayer checks an action that changes a player's records.
func (a Action) ByPlayer() error {
	return Need(a.Player != 0 && !a.At.IsZero(), "Action.Player and Action.At")
}

// InServer checks an action that changes a server's records.
func (a Action) InServer() error {
	return Need(a.Server != 0 && !a.At.IsZero(), "Action.Server and Action.At")
}

// Identified checks an action whose ID becomes that of what it makes.
func (a Action) Identified() error { return Need(a.ID != 0, "Action.ID") }

// CheckPuzzle refuses a puzzle that is not played here.
func (c *Core) CheckPuzzle(puzzle wordle.Puzzle) error {
	if !puzzle.Among(c.Languages()) && puzzle.Length() > 0 {
		return player.ErrLanguageGone
	}
	return Need(puzzle.Among(c.Languages()), "a known puzzle")
}

// CheckLanguage refuses a language that is not installed.
func (c *Core) CheckLanguage(code language.Code) error {
	if _, found := c.Languages().Find(code); !found {
		return player.ErrLanguageGone
	}
	return nil
}

// CheckWord refuses an answer that its language cannot play.
func (c *Core) CheckWord(word string, in language.Code) error {
	playable := c.Languages().First(in).Check(word) == nil
	return cmp.Or(c.CheckLanguage(in), Need(playable, "a word of lower-case letters, and of a length that is played"))
}

// CheckZone refuses a name that is neither empty nor that of a time zone.
func CheckZone(name string) error {
	_, err := calendar.LoadZone(cmp.Or(name, "UTC"))
	return Need(err == nil, "a time zone such as Europe/Berlin")
}
