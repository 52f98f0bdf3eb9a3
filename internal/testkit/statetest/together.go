package statetest

import (
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/state/boards"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/shared"
)

// Move has a player make a move in a shared game, which must take it.
func Move[G any](b *Rig, mode *shared.Mode[G], id ids.Player, ref together.Ref, move func(G, core.Action) (G, error)) G {
	b.T.Helper()
	action := b.By(id)
	game, err := mode.Move(b.T.Context(), b.Games, action, ref, func(game G) (G, error) { return move(game, action) })
	b.Must(err)
	return game
}

// Fresh returns the start of a game in [Channel].
func (b *Rig) Fresh() together.SharedGame {
	return together.SharedGame{Ref: together.Ref{Channel: Channel, ID: NewID()}, Server: Server, Post: Post, Touched: b.Now}
}

// StartRace has its host start a race.
func (b *Rig) StartRace(host ids.Player, ref together.Ref) {
	b.T.Helper()
	Move(b, boards.Races, host, ref, func(race wordle.Race, a core.Action) (wordle.Race, error) { return race.Start(a.Player, a.At) })
}

// GuessInRace plays a racer's word.
func (b *Rig) GuessInRace(id ids.Player, ref together.Ref, word string) wordle.Race {
	b.T.Helper()
	return Move(b, boards.Races, id, ref, func(race wordle.Race, a core.Action) (wordle.Race, error) {
		return race.Guess(a.Player, word, b.Languages().First(race.Language), a.At)
	})
}

// GuessInCoop plays a member's word.
func (b *Rig) GuessInCoop(id ids.Player, ref together.Ref, word string) wordle.Coop {
	b.T.Helper()
	return Move(b, boards.Coops, id, ref, func(coop wordle.Coop, a core.Action) (wordle.Coop, error) {
		return coop.Guess(a.Member(), word, b.Languages().First(coop.Game.Language), a.At)
	})
}

// RaceUnderWay returns a race for CRANE, which player 1 has found and player 2 has not.
func (b *Rig) RaceUnderWay() together.Ref {
	b.T.Helper()
	fresh := b.Fresh()
	Move(b, boards.Races, 1, fresh.Ref, func(_ wordle.Race, a core.Action) (wordle.Race, error) {
		return wordle.NewRace(fresh, a.Member(), wordle.Game{Answer: "crane"}), nil
	})
	Move(b, boards.Races, 2, fresh.Ref, func(race wordle.Race, a core.Action) (wordle.Race, error) { return race.Join(a.Member(), a.At) })
	b.StartRace(1, fresh.Ref)
	b.GuessInRace(1, fresh.Ref, "crane")
	b.GuessInRace(2, fresh.Ref, "soare")
	return fresh.Ref
}

// Invite returns a duel that awaits its guest.
func (b *Rig) Invite(host, guest ids.Player) together.Ref {
	b.T.Helper()
	ref := together.Ref{ID: NewID()}
	Move(b, cards.Duels, host, ref, func(_ memory.Duel, a core.Action) (memory.Duel, error) {
		return memory.Invite(ref.ID, memory.Duellist{ID: host}, memory.Duellist{ID: guest}, Unshuffled(), a.At)
	})
	return ref
}

// Accept has its guest start a duel. The first go is theirs.
func (b *Rig) Accept(guest ids.Player, ref together.Ref) {
	b.T.Helper()
	Move(b, cards.Duels, guest, ref, func(duel memory.Duel, a core.Action) (memory.Duel, error) { return duel.Accept(a.Player, a.At) })
}

// ClearDuel has the player whose go it is match the rest of a duel's cards.
func (b *Rig) ClearDuel(id ids.Player, ref together.Ref) {
	b.T.Helper()
	flip := func(duel memory.Duel, a core.Action) (memory.Duel, error) {
		return duel.Flip(a.Player, duel.Turn, NextCard(duel.Table), a.At, 0)
	}
	for decided := false; !decided; {
		decided = Move(b, cards.Duels, id, ref, flip).Decided()
	}
}

// WinDuel plays a whole duel.
func (b *Rig) WinDuel(winner, loser ids.Player) together.Ref {
	b.T.Helper()
	ref := b.Invite(loser, winner)
	b.Accept(winner, ref)
	b.ClearDuel(winner, ref)
	return ref
}
