package demo

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"tilebot/internal/game/memory"
)

// writtenFaces selects the lines above the cards on which a deck's faces show.
const writtenFaces = latest + " blockquote"

func csvOf(rows ...[]string) string {
	var file strings.Builder
	_ = csv.NewWriter(&file).WriteAll(rows) // A builder takes every write.
	return file.String()
}

// importDeck saves a deck as the admin, whom the tab then plays.
func (b *tab) importDeck(name string, pairs []memory.Pair) {
	b.t.Helper()
	rows := [][]string{{"front", "back"}}
	for _, pair := range pairs {
		rows = append(rows, pair[:])
	}
	b.playAs("Max")
	b.runWithFile("/memory-admin import name:"+name, "deck.csv", csvOf(rows...))
	b.answered(func() { b.press("Save deck") })
	b.see(latest, "The deck is ready")
}

// ink returns a face without what does not show, so that it is the same on any number of lines.
func ink(face string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\u2800' {
			return -1
		}
		return r
	}, face)
}

// deckGame plays the latest message, a fresh board of a deck, by reading the page. It knows the
// deck's pairs, and forgets no card.
type deckGame struct {
	*tab
	twins map[string]string
	// players take turns, and the first has the move.
	players []string
	// onTurned, if it is set, is called after each card.
	onTurned func()

	places []string
	// faces holds those of the cards that have been turned, which are the first ones.
	faces []string
}

func (b *tab) deckGame(pairs []memory.Pair, players ...string) *deckGame {
	b.t.Helper()
	b.see(latest, "A1")
	game := &deckGame{tab: b, twins: map[string]string{}, players: players, places: b.texts(cardButtons)}
	for _, pair := range pairs {
		game.twins[ink(pair[0])], game.twins[ink(pair[1])] = ink(pair[1]), ink(pair[0])
	}
	return game
}

// turn presses the last of a move's cards so far, and returns the face that is then written for it.
func (g *deckGame) turn(move ...int) string {
	g.t.Helper()
	var places []string
	for _, card := range move {
		places = append(places, g.places[card])
	}
	g.until(`document.querySelectorAll(%s).length < 2`, comparing)
	g.clickCard(move[len(move)-1])
	g.until(`[...document.querySelectorAll(%s)].map((place) => place.textContent).filter((place) => place !== '?').join() === %s`,
		writtenFaces+" code", strings.Join(places, ","))
	written := g.texts(writtenFaces)
	half := len(written) / 2
	_, face, _ := strings.Cut(strings.Join(written[(len(move)-1)*half:][:half], ""), places[len(move)-1])
	if g.twins[ink(face)] == "" {
		g.t.Fatalf("the deck has no face %q, which is read from %q", face, written)
	}
	if g.onTurned != nil {
		g.onTurned()
	}
	return ink(face)
}

// turnNew turns the first card that nobody has seen, after any others of its move. It returns
// that card, and its twin or -1 if that is yet to be seen.
func (g *deckGame) turnNew(earlier ...int) (card, twin int) {
	g.t.Helper()
	card = len(g.faces)
	face := g.turn(append(earlier, card)...)
	twin = slices.Index(g.faces, g.twins[face])
	g.faces = append(g.faces, face)
	return card, twin
}

// find plays until that many more pairs are found, and returns how many each player found.
func (g *deckGame) find(pairs int) map[string]int {
	g.t.Helper()
	found := map[string]int{}
	g.playAs(g.players[0])
	for ; pairs > 0; pairs-- {
		g.findOne()
		found[g.players[0]]++
	}
	return found
}

func (g *deckGame) findOne() {
	g.t.Helper()
	for {
		first, twin := g.turnNew()
		if twin >= 0 {
			g.turn(first, twin)
			return
		}
		second, twin := g.turnNew(first)
		if twin == first {
			return
		}
		g.players = append(g.players[1:], g.players[0])
		g.playAs(g.players[0])
		if twin >= 0 {
			g.turn(twin)
			g.turn(twin, second)
			return
		}
	}
}

// duellists puts first the one of the two who is to play in the latest message.
func (b *tab) duellists(host, guest string) []string {
	b.t.Helper()
	if b.see(latest, " to play"); strings.Contains(b.text(latest), guest+" to play") {
		return []string{guest, host}
	}
	return []string{host, guest}
}
