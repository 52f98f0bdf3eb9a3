package wordle

import (
	"context"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/boards"
)

// guessBox asks for a guess on a board that a B names.
type guessBox[B any] struct {
	Board  B
	Length int
}

func guessButton[B any](v view.View, to route.With[guessBox[B]], board B, game wordle.Game) discord.Component {
	return v.Button(discord.Blurple, "button.guess", to.ID(guessBox[B]{board, game.Length()}))
}

func askGuess(ctx context.Context, r *chat.Request, box guessBox[boardID]) (chat.Reply, error) {
	ref := box.Board.in(r.Action.Server)
	return box.open(ctx, r, boardName(r.View, ref, wordle.Game{}), toGuess,
		func(_ context.Context, p *player.Player) (wordle.Game, error) {
			board, err := p.Board(ref, r.Action.At)
			return board.Game, err
		}), nil
}

func askCoopGuess(ctx context.Context, r *chat.Request, box guessBox[coopBoard]) (chat.Reply, error) {
	return box.open(ctx, r, r.Say("coop.title"), toCoopGuess,
		func(ctx context.Context, _ *player.Player) (wordle.Game, error) {
			coop, err := coopIn(box.Board.Drawing).Read(ctx, r, box.Board.Game)
			return coop.Game, err
		}), nil
}

// askRaceGuess shows the end of a race in place of a box, for a board whose timer has been lost.
func askRaceGuess(ctx context.Context, r *chat.Request, box guessBox[together.Ref]) (chat.Reply, error) {
	var end *discord.Message
	reply := box.open(ctx, r, r.Say("race.title"), toRaceGuess,
		func(ctx context.Context, p *player.Player) (wordle.Game, error) {
			race, err := boards.Races.Game(ctx, r.Store.Games, box.Board)
			seat := race.Seat(r.Action.Player)
			if seat < 0 {
				return wordle.Game{}, err
			}
			if race.Over(r.Action.At) {
				end = new(DrawRaceBoard(r.View, race, seat, p.Settings.Tiles, r.Action.At, ""))
			}
			return race.Game(seat), err
		})
	if end != nil {
		return r.Show(*end), nil
	}
	return reply, nil
}

// open shows the rows of the game that read returns, since the box and a phone's keyboard cover
// the board. A box cannot be deferred, so it does without them if the store is slow.
func (box guessBox[B]) open(
	ctx context.Context, r *chat.Request, title string, to route.With[B],
	read func(context.Context, *player.Player) (wordle.Game, error),
) chat.Reply {
	// Room to spare, as phones add spaces and people paste quotes.
	input := discord.Component{Label: r.Count("board.box", min(box.Length, language.MaxOwnLength)), MaxLength: 32}
	reply := r.Ask(view.TextBox(title, to.ID(box.Board), input))
	ctx, cancel := context.WithTimeout(ctx, chat.BoxBudget)
	defer cancel()
	if p, err := r.Player(ctx); err == nil {
		if game, err := read(ctx, p); err == nil && game.Started() {
			reply.Modal.Text = rowsSoFar(r.ForGame(game), game, p.Settings.Tiles)
		}
	}
	return reply
}

// rowsSoFar keeps to Unicode squares, since a box may not draw uploaded emoji.
func rowsSoFar(v view.View, game wordle.Game, setting player.Tiles) string {
	v.Emojis = nil
	pen, marks := v.PenFor(setting), game.Marks()
	var rows, letters []string
	for i, row := range game.Rows() {
		rows = append(rows, pen.Row(game.Guesses[i], row))
	}
	for _, letter := range pen.Language.Letters() {
		if marks[letter] != wordle.Absent {
			letters = append(letters, string(pen.Language.Capital(letter)))
		}
	}
	left := strings.Join(letters, view.When(pen.Text, ",")+" ")
	return view.Lines(view.Lines(rows...), v.Say("board.letters_left", "Letters", left))
}
