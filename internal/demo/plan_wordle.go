package demo

import (
	"math/rand/v2"
	"slices"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/control"
)

const (
	// The crowd makes coopStretch guesses in a row, each after coopPace. Any further one, and
	// one that is sure to win, waits coopPatience for the visitor. That outlasts the bot's own wait.
	coopStretch  = 2
	coopPace     = 5 * time.Second
	coopPatience = 30 * time.Second

	// hostPatience is how long a host waits for one more racer.
	hostPatience = 10 * time.Second
	// The first of the cast guesses at briskRacePace, and each further one racePaceStep slower.
	briskRacePace = 12 * time.Second
	racePaceStep  = 3 * time.Second
)

func coopMoves(board *fakediscord.Message, free []*member) []move {
	button, args, found := buttonFor(board, control.AskCoopGuess)
	if !found {
		return nil
	}
	in := languagesOf(board, "coop.title", button)
	rows := in.readRows(board.Text())
	words := in.possibleAnswers(rows, int(args[2]))
	if len(words) == 0 {
		return nil
	}
	stretch := 0
	for _, row := range slices.Backward(rows) {
		if !slices.ContainsFunc(free, func(m *member) bool { return m.namedIn(row.line) }) {
			break
		}
		stretch++
	}
	next := slices.IndexFunc(free, func(m *member) bool { return stretch == 0 || !m.namedIn(rows[len(rows)-1].line) })
	pause := coopPace
	if stretch >= coopStretch || len(words) == 1 || next < 0 {
		pause = coopPatience
	}
	return []move{{by: free[max(next, 0)], on: board, button: button, word: anyOf(words), pause: pause}}
}

// lobbyMoves has everyone join. A host whom the visitor has left starts the race.
func lobbyMoves(lobby *fakediscord.Message, free []*member) (moves []move) {
	join, _, found := buttonFor(lobby, control.JoinRace)
	if !found {
		return nil
	}
	for _, m := range free {
		if !m.namedIn(lobby.Text()) {
			moves = append(moves, move{by: m, on: lobby, button: join, pause: reaction, once: true})
		} else if start, _, found := buttonFor(lobby, control.StartRace); found && lobby.Origin != nil && lobby.Origin.User.ID == m.User.ID {
			moves = append(moves, move{by: m, on: lobby, button: start, pause: hostPatience})
		}
	}
	return moves
}

// startingLineMoves has each racer ask for their private board.
func startingLineMoves(post *fakediscord.Message, free []*member) (moves []move) {
	play, _, found := buttonFor(post, control.OpenLane)
	for _, m := range free {
		if found && m.namedIn(post.Text()) {
			moves = append(moves, move{by: m, on: post, button: play, pause: reaction, once: true})
		}
	}
	return moves
}

// laneMoves has a racer guess on their newest board of each race.
func laneMoves(racer *member) (moves []move) {
	for _, board := range slices.Backward(latestShown(racer.Messages())) {
		button, args, found := buttonFor(board, control.AskRaceGuess)
		if !found || slices.ContainsFunc(moves, func(m move) bool { return m.button.CustomID == button.CustomID }) {
			continue
		}
		in := languagesOf(board, "race.title", button)
		if words := in.possibleAnswers(in.readRows(board.Text()), int(args[2])); len(words) > 0 {
			moves = append(moves, move{by: racer, on: board, button: button, word: anyOf(words), pause: racer.racePace})
		}
	}
	return moves
}

func anyOf[T any](some []T) T { return some[rand.IntN(len(some))] }
