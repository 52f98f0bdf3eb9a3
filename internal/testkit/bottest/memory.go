package bottest

import (
	"time"

	"tilebot/internal/fakediscord"
)

// PressCard returns a press, not yet sent, of a memory board's card.
func (p *Player) PressCard(board *fakediscord.Message, card int) *fakediscord.Interaction {
	return p.Press(board, board.Buttons()[card].CustomID)
}

// Flip presses a card, and returns the board as that paints it, or nil.
func (p *Player) Flip(m *fakediscord.Message, card int) *fakediscord.Message {
	p.world.t.Helper()
	return p.world.Await(p.PressCard(m, card)).Message
}

// Peek learns the pairs of a fresh solo board by turning up each card once, which
// takes a move for every two and may happen to match some. It returns the pairs
// left to find. It moves the stand-in's clock past each miss.
func (p *Player) Peek(m *fakediscord.Message) (pairs [][2]int) {
	p.world.t.Helper()
	firstWith := map[string]int{}
	for card := range Cards(m) {
		shown := Cards(p.Flip(m, card))[card]
		if twin, seen := firstWith[shown.EmojiName()]; seen && !shown.Disabled {
			pairs = append(pairs, [2]int{twin, card})
		}
		firstWith[shown.EmojiName()] = card
		if card%2 == 1 {
			p.world.Discord.Advance(11 * time.Second)
		}
	}
	return pairs
}

// KnownBoard deals a medium solo board, and returns it with at least two pairs that are left to find.
func (p *Player) KnownBoard() (*fakediscord.Message, [][2]int) {
	p.world.t.Helper()
	for board := p.Do("memory play", "size", "medium"); ; board = p.Restart(board.Latest()) {
		if pairs := p.Peek(board); len(pairs) >= 2 {
			return board, pairs
		}
	}
}

// Clear plays a fresh solo board to its end, and returns the end screen.
func (p *Player) Clear(m *fakediscord.Message) *fakediscord.Message {
	p.world.t.Helper()
	end := m
	for _, pair := range p.Peek(m) {
		p.Flip(m, pair[0])
		end = p.Flip(m, pair[1])
	}
	return end
}

// Invite asks guest to a small duel, and returns the invitation.
func (p *Player) Invite(guest *Player) *fakediscord.Message {
	p.world.t.Helper()
	return p.DoWith("memory duel", fakediscord.UserArg("opponent", guest.User), fakediscord.String("size", "small"))
}

// Contest plays a duel that guest has just accepted, until it counts for the
// leaderboard, and returns its board. It moves the stand-in's clock past each miss.
func Contest(board *fakediscord.Message, host, guest *Player) *fakediscord.Message {
	guest.world.t.Helper()
	mover, waiter, card := guest, host, 0
	for range len(Cards(board)) / 2 {
		if board = mover.Flip(mover.Flip(board, card), card+1); Cards(board)[card].Disabled {
			card += 2
		} else {
			mover, waiter = waiter, mover
			guest.world.Discord.Advance(11 * time.Second)
		}
	}
	return board
}

// Resign gives up a duel, and returns its board once that shows the result.
func (p *Player) Resign(board *fakediscord.Message) *fakediscord.Message {
	p.world.t.Helper()
	p.Click(p.Click(board, "Resign"), "Yes, resign")
	return p.world.AwaitText(board, "resigned")
}

// Restart gives up a solo game, and returns its board once that has new cards.
func (p *Player) Restart(board *fakediscord.Message) *fakediscord.Message {
	p.world.t.Helper()
	if question := p.Click(board, "Restart"); question.Ephemeral() {
		p.Click(question, "Start over")
	}
	return p.world.AwaitEdit(board, func(m *fakediscord.Message) bool {
		return len(m.Buttons()) > 0 && m.Buttons()[0].CustomID != board.Buttons()[0].CustomID
	})
}
