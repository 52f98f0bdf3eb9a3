package wordle

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

var menu = chat.Feature{Commands: []chat.Command{
	chat.Screen("wordle menu", showMenu, chat.Anyone, append(slices.Clip(formOptions), chat.WhichPuzzle)...),
}}

// showMenu offers every kind of game. Its menus only choose, and its buttons carry what they have chosen.
func showMenu(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	visitor, err := r.Visit(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	hasWords, err := r.Store.HasWords(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	form := askedForm(r)
	in, err := playIn(r, cmp.Or(form.Language, visitor.Puzzle.Language()))
	if err != nil {
		in = r.Words
	}
	var puzzles, lengths []chat.Choice
	for _, puzzle := range wordle.Puzzles(r.Languages) {
		if puzzle.Language() == in.Code() || puzzle == wordle.ServerWords && (hasWords || puzzle == visitor.Puzzle) {
			puzzles = append(puzzles, chat.Verbatim(string(puzzle), r.PuzzleName(puzzle)))
		}
	}
	for length := language.MinLength; length <= language.MaxLength; length++ {
		if len(in.Answers(length)) > 0 {
			lengths = append(lengths, chat.Verbatim(strconv.Itoa(length), r.Count("unit.letters", length)))
		}
	}
	code, usual := string(in.Code()), string(visitor.Puzzle)
	if form.Language != "" && visitor.Puzzle == wordle.ServerWords && in != r.Words {
		usual = ""
	}
	puzzle := chat.Among(puzzles, r.Option("puzzle"), usual)
	length := chat.Among(lengths, strconv.Itoa(form.Length), strconv.Itoa(in.DailyLengths()[0]))
	formed := func(to route.Link) route.Link { return to.With("language", code).With("length", length) }
	var together []discord.Component
	buttons := view.Row(
		r.HomeButton(), r.PlayButton(wordle.Puzzle(puzzle)),
		r.LinkButton("button.archive", route.Link("/wordle archive").With("puzzle", puzzle)),
	)
	if r.HasCompany() {
		together = view.Row(
			r.LinkButton("button.coop", formed("/wordle coop")), r.LinkButton("button.race", formed("/wordle race")),
		)
		buttons = append(buttons, r.LinkButton("button.challenge", route.Link("/wordle challenge").With("language", code)))
	}
	here := formed("/wordle menu")
	return r.Show(view.Embedded(
		discord.Embed{Title: r.Say("button.wordle"), Color: view.Blurple, Description: r.Say("home.wordle")},
		chat.Menu(r.View, "label.language", here, inLanguage, code),
		chat.Menu(r.View, "label.daily_word", here, chat.Choose("puzzle", "", puzzles...), puzzle),
		chat.Menu(r.View, "label.extra_game", here.With("puzzle", puzzle), chat.Choose("length", "", lengths...), length),
		r.Folded("label.in_channel", together...),
		// Practice may ask a question, and so stays on the last line even if the row wraps.
		append(buttons, r.LinkButton("button.practice", formed("/wordle practice"))),
	)), nil
}
