package statetest

import (
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/state"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/libraries"
	"tilebot/state/servers"
	"tilebot/state/setups"
)

// By returns a new action of a player in [Server]. Player N is named pN.
func (b *Rig) By(id ids.Player) core.Action { return b.In(Server, id) }

// In returns a new action of a player in a server.
func (b *Rig) In(server ids.Server, id ids.Player) core.Action {
	return core.Action{ID: NewID(), At: b.Now, Player: id, Server: server, Name: "p" + id.Text()}
}

// Answer returns today's word of the usual puzzle.
func (b *Rig) Answer() string {
	b.T.Helper()
	r := b.DB.Reader(b.T.Context())
	word := b.BuiltInWord(r, wordle.English5, b.Today())
	b.Must(r.Err())
	return word
}

// Win has a player guess today's word of the usual puzzle.
func (b *Rig) Win(id ids.Player) {
	b.T.Helper()
	b.Must(ErrorOf(b.Guess(b.T.Context(), b.By(id), player.Ref{}, b.Answer())))
}

// WinAs has the acting player open today's board of a puzzle, and solve it.
func (b *Rig) WinAs(action core.Action, puzzle wordle.Puzzle) {
	b.T.Helper()
	board, err := b.OpenBoard(b.T.Context(), action, puzzle)
	b.Must(err)
	action.ID = NewID()
	b.Must(ErrorOf(b.Guess(b.T.Context(), action, board.Ref, board.Game.Answer)))
}

// Record returns a player's record as it stands.
func (b *Rig) Record(id ids.Player) *player.Player {
	b.T.Helper()
	p, err := b.Player(b.T.Context(), id, b.Now)
	b.Must(err)
	return p
}

// PageOf returns a page of one of the leaderboards of [Server].
func (b *Rig) PageOf(ranking player.Ranking, number int, asker ids.Player) player.Page {
	b.T.Helper()
	request := state.PageRequest{Scope: Server, Ranking: ranking, Number: number, Player: asker, At: b.Now}
	page, err := b.Page(b.T.Context(), request)
	b.Must(err)
	return page
}

// Configure changes the settings of [Server].
func (b *Rig) Configure(change setups.Setup) servers.Server {
	b.T.Helper()
	server, err := b.SetUp(b.T.Context(), b.By(1), change)
	b.Must(err)
	return server
}

// Edit changes the words of the action's server, and leaves no receipt.
func (b *Rig) Edit(action core.Action, edit func(*wordle.Library) error) (libraries.Library, error) {
	library, _, err := b.EditLibrary(b.T.Context(), action, func(l *libraries.Library) (libraries.Receipt, error) {
		return libraries.Receipt{}, edit(&l.Words)
	})
	return library, err
}

// Unshuffled returns a deal in which the first six cards all differ.
func Unshuffled() memory.Deal {
	return memory.Deal{Table: memory.Table{Faces: []memory.Face{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}, First: memory.None}}
}

// LetterDeck returns a deck of six pairs.
func LetterDeck(name string) memory.Deck {
	return memory.Deck{Name: name, Pairs: []memory.Pair{{"a", "A"}, {"b", "B"}, {"c", "C"}, {"d", "D"}, {"e", "E"}, {"f", "F"}}}
}

// NextCard returns the one that a player with a perfect memory would turn.
func NextCard(table memory.Table) memory.Card {
	for i, face := range table.Faces {
		card := memory.Card(i)
		if table.Matched&(1<<card) == 0 && card != table.First && (table.First == memory.None || face == table.Faces[table.First]) {
			return card
		}
	}
	return memory.None
}

// ClearSolo has a player match the rest of their game or daily deal.
func (b *Rig) ClearSolo(id ids.Player, daily bool) {
	b.T.Helper()
	game, err := b.Solo(b.T.Context(), id, daily)
	for err == nil && !game.Table.Cleared() {
		button := memory.Button{Deal: game.Deal, Message: game.Message}
		game, err = b.FlipSolo(b.T.Context(), b.By(id), cards.Flip{Daily: daily, Button: button, Card: NextCard(game.Table)})
	}
	b.Must(err)
}
