package demo

import (
	"slices"
	"strings"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/control"
)

const (
	// visitorsChance is how long the crowd leaves an open move, unless a visitor has just missed.
	visitorsChance = 6 * time.Second
	// cardsRecalled is how many of the latest cards a member remembers.
	cardsRecalled = 5
)

func partyMoves(board *fakediscord.Message, free []*member) []move {
	if _, _, live := buttonFor(board, control.RefreshParty); !live {
		return nil
	}
	up, down := cardsInPlay(board)
	if len(down) == 0 {
		return nil
	}
	next := move{by: free[0], on: board, pause: visitorsChance}
	switch holder, missed := namedBy(board, "party.held"), namedBy(board, "party.missed"); {
	case holder != "":
		at := slices.IndexFunc(free, func(m *member) bool { return m.namedIn(holder) })
		if at < 0 {
			return nil
		}
		next.by, next.pause = free[at], reaction
	case missed != "" && len(up) == 0 && !slices.ContainsFunc(free, func(m *member) bool { return m.namedIn(missed) }):
		next.pause = reaction
	}
	if len(up) == 1 {
		down = notMissedWith(up[0], down, board)
	}
	next.button = pickCard(up, down, recall(board))
	return []move{next}
}

// namedBy returns the name in a board's line that is the bot's message id in any language, or "" if it has no such line.
func namedBy(board *fakediscord.Message, id string) string {
	const mark = "\x00"
	for _, in := range languages.All() {
		before, after, _ := strings.Cut(in.Say(id, "Name", mark), mark)
		for line := range strings.SplitSeq(board.Text(), "\n") {
			if rest, starts := strings.CutPrefix(line, before); starts && strings.HasSuffix(rest, after) {
				return strings.TrimSuffix(rest, after)
			}
		}
	}
	return ""
}

// cardsInPlay returns the cards that are not matched.
func cardsInPlay(board *fakediscord.Message) (up, down []fakediscord.Component) {
	for _, card := range board.Buttons() {
		switch {
		case card.Disabled || !isCard(card):
		case card.Emoji != nil:
			up = append(up, card)
		default:
			down = append(down, card)
		}
	}
	return up, down
}

// notMissedWith leaves out the cards that have already missed with first. That is how the crowd
// clears a deck, whose buttons do not show which cards are twins.
func notMissedWith(first fakediscord.Component, down []fakediscord.Component, board *fakediscord.Message) []fakediscord.Component {
	missed := map[string]bool{}
	for _, version := range board.Versions() {
		if up, _ := cardsInPlay(version); len(up) == 2 && (up[0].CustomID == first.CustomID || up[1].CustomID == first.CustomID) {
			missed[up[0].CustomID], missed[up[1].CustomID] = true, true
		}
	}
	return slices.DeleteFunc(down, func(card fakediscord.Component) bool { return missed[card.CustomID] })
}

// recall returns the faces of the cards that showed last, by their custom IDs.
func recall(board *fakediscord.Message) map[string]string {
	faces := map[string]string{}
	for _, version := range slices.Backward(board.Versions()) {
		up, _ := cardsInPlay(version)
		for _, card := range up {
			if len(faces) < cardsRecalled {
				faces[card.CustomID] = card.EmojiName()
			}
		}
	}
	return faces
}

// pickCard takes the twin of a first card or half of a pair, if faces has one. Otherwise it tries a card that is not in faces.
func pickCard(up, down []fakediscord.Component, faces map[string]string) fakediscord.Component {
	partners := down
	if len(up) == 1 {
		partners = up
	}
	var unknown []fakediscord.Component
	for _, card := range down {
		face, known := faces[card.CustomID]
		if !known {
			unknown = append(unknown, card)
		} else if slices.ContainsFunc(partners, func(p fakediscord.Component) bool { return p.CustomID != card.CustomID && faces[p.CustomID] == face }) {
			return card
		}
	}
	if len(unknown) == 0 {
		return anyOf(down)
	}
	return anyOf(unknown)
}
