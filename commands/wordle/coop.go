package wordle

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state"
	"tilebot/state/boards"
	"tilebot/state/posts"
)

const (
	toAskCoopGuess route.With[guessBox[coopBoard]] = "oa"
	toCoopGuess    route.With[coopBoard]           = "og"
	toRefreshCoop  route.With[coopBoard]           = "or"
	toNextWord     route.With[wordForm]            = "on"
)

var coops = chat.Feature{
	Commands: []chat.Command{chat.Slash(
		"wordle coop", "command.coop", coopByCommand, chat.Company|chat.Public, formOptions...,
	)},
	Controls: []chat.Control{
		chat.On(toAskCoopGuess, "guess button", askCoopGuess, chat.Urgent),
		chat.On(toCoopGuess, "coop guess", guessInCoop),
		chat.On(toRefreshCoop, "coop", refreshCoop),
		chat.On(toNextWord, "coop", nextCoop, chat.Company),
	},
	Refusals: []chat.Refusal{chat.Is(wordle.ErrBlocked, "coop.blocked")},
	Posts:    map[posts.Kind]chat.DrawPost{boards.MovedPost: movedPost},
}

func movedPost(_ context.Context, _ *state.Store, v view.View, _ *posts.Edit, _ time.Time) (*discord.Message, error) {
	return new(coopMoved(v)), nil
}

// coopBoard is a game in one of the messages that it has been drawn in.
type coopBoard struct{ Game, Drawing ids.Action }

// coopIn returns the mode of co-op games, as the message of that drawing shows them.
func coopIn(drawing ids.Action) chat.Mode[wordle.Coop] {
	return chat.Mode[wordle.Coop]{
		Games: boards.Coops, Common: (*wordle.Coop).Shared, Refused: refuseInCoop,
		Posted: func(coop wordle.Coop, post ids.Message) wordle.Coop { return coop.PostedIn(drawing, post) },
		Draw: func(v view.View, coop wordle.Coop, now time.Time) discord.Message {
			switch {
			case coop.Expired(now):
				return coopLapsed(v)
			case coop.Drawing != drawing:
				return coopMoved(v)
			}
			return DrawCoop(v, coop)
		},
	}
}

func coopByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	form := askedForm(r)
	return openCoop(ctx, r, form, wordle.CoopWish{Resize: form != player.Form{}})
}

func nextCoop(ctx context.Context, r *chat.Request, word wordForm) (chat.Reply, error) {
	return openCoop(ctx, r, word.form(), wordle.CoopWish{ByButton: true})
}

func openCoop(ctx context.Context, r *chat.Request, form player.Form, wish wordle.CoopWish) (chat.Reply, error) {
	word, err := randomWord(r, form)
	if err != nil {
		return chat.Reply{}, err
	}
	fresh, err := r.Fresh(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	wish.Answer, wish.Language, wish.Needs = word.Answer, word.Language, fresh.Needs
	coop, err := r.Store.OpenCoop(ctx, r.Action, fresh, wish)
	switch {
	case errors.Is(err, together.ErrFollowed):
		return chat.Reply{}, r.Refuse("coop.followed")
	case err != nil:
		return chat.Reply{}, err
	}
	reply := coopIn(r.Action.ID).Show(r, coop)
	switch {
	case form.Language != "" && coop.Game.Language != word.Language:
		reply = reply.WithNotice(r.Say("coop.other_language"))
	case form.Length != 0 && coop.Game.Length() != form.Length:
		reply = reply.WithNotice(r.Count("coop.other_length", coop.Game.Length()))
	}
	return reply, nil
}

func refreshCoop(ctx context.Context, r *chat.Request, board coopBoard) (chat.Reply, error) {
	return coopIn(board.Drawing).Refresh(ctx, r, board.Game)
}

func guessInCoop(ctx context.Context, r *chat.Request, board coopBoard) (chat.Reply, error) {
	var word string
	mode := coopIn(board.Drawing)
	coop, err := mode.Play(ctx, r, board.Game, func(coop wordle.Coop) (_ wordle.Coop, err error) {
		var in *language.Language
		if word, in, err = player.Fold(r.In.Typed(), coop.Game, r.Languages); err != nil {
			return coop, err
		}
		coop = coop.PostedIn(board.Drawing, cmp.Or(coop.Post, r.PressedPost()))
		return coop.Guess(r.Action.Member(), word, in, r.Action.At)
	})
	if err == nil {
		// The guess has counted, so a failure of this must not say otherwise.
		_, _ = r.Store.UseGame(ctx, r.Action, coop.Ref)
	} else if errors.Is(err, together.ErrOver) && coop.LastWas(r.Action.Player, word) {
		// The last guess has been sent twice.
		err = nil
	}
	if err != nil || coop.Drawing == board.Drawing {
		return mode.Answer(r, coop, err)
	}
	// The board moved while the guess was being typed.
	reply := chat.Update(coopMoved(r.Public))
	if coop.Post == 0 {
		return reply.WithNotice(r.Say("coop.counted_refresh")), nil
	}
	reply.Live = coopIn(coop.Drawing).Redraw(r, coop).Elsewhere(r.Here(), coop.Post)
	return reply.WithNotice(r.Say("coop.counted")), nil
}

func refuseInCoop(r *chat.Request, coop wordle.Coop, err error, redraw func() chat.Reply) (chat.Reply, error) {
	word, _, _ := player.Fold(r.In.Typed(), coop.Game, r.Languages)
	var refusal wordle.Refusal
	var wait together.WaitError
	switch {
	case errors.As(err, &refusal) && refusal.Cause == wordle.AlreadyTried:
		err = r.Refuse("coop.tried", "Word", r.ForGame(coop.Game).Upper(word))
	case errors.As(err, &refusal):
		err = chat.Mistake(WordRefused(r.View, refusal, word, coop.Game))
	case errors.As(err, &wait):
		err = chat.Mistake(r.Count("coop.wait", view.WholeSeconds(wait.Left)))
	case errors.Is(err, together.ErrOver) && r.In.ReachesPosts():
		err = r.Refuse("coop.over")
	case errors.Is(err, together.ErrOver):
		// It may have ended on an older message, from which the bot cannot edit this one.
		return redraw().WithNotice(r.Say("coop.over")).Refusing(), nil
	case errors.Is(err, together.ErrExpired):
		return chat.Update(coopLapsed(r.Public)).Refusing(), nil
	}
	return chat.Reply{}, err
}

// DrawCoop draws a channel's board.
func DrawCoop(v view.View, coop wordle.Coop) discord.Message {
	return v.WithTilesThatFit(func(v view.View) discord.Message { return coopInTiles(v, coop) })
}

func coopInTiles(v view.View, coop wordle.Coop) discord.Message {
	game, board := coop.Game, coopBoard{coop.ID, coop.Drawing}
	pen := v.SharedPen(coop.Needs, game)
	var authors []string
	for i, points := range coop.RowPoints() {
		name := coop.Members[coop.Authors[i]].Name
		if pen.Text {
			authors = append(authors, v.Count("coop.author", points, "Name", v.Person(name)))
		} else {
			authors = append(authors, v.Brief(name)+view.When(points > 0, " +"+v.Number(points)))
		}
	}
	grid := pen.AnnotatedGrid(game, authors)
	embed := discord.Embed{Title: v.WithGame(v.Say("coop.title"), game), Color: view.Amber}
	buttons := view.Row(
		guessButton(v, toAskCoopGuess, board, game),
		v.Button(discord.Grey, "button.refresh", toRefreshCoop.ID(board)),
	)
	switch {
	case game.Over():
		embed.Color, embed.Description = endColour(game), pen.InReadingOrder(grid, coopEnding(v, coop, pen))
		next := toNextWord.ID(wordForm{game.Length(), pen.Language.Code()})
		buttons = v.Onward(player.ByCoop, v.Button(discord.Blurple, "button.next_word", next))
	case game.Started():
		embed.Description = view.Paragraphs(v.Count("board.left", game.Left()), grid, pen.Keyboard(game))
	default:
		embed.Description = view.Paragraphs(v.Count("coop.start", game.Left()), grid, view.Lines(
			view.When(coop.Before > 0, pen.Decorate("🔥", v.Count("coop.run", coop.Before))),
			view.Small(v.Say("coop.rules", "Seconds", v.Number(view.WholeSeconds(wordle.CoopWait)),
				"Find", v.Number(wordle.FindPoints), "Place", v.Number(wordle.PlacePoints),
				"Solve", v.Number(wordle.SolvePoints))),
		))
	}
	return view.PublicEmbed(embed, buttons)
}

func coopEnding(v view.View, coop wordle.Coop, pen view.Pen) string {
	game, outcome := coop.Game, coop.Outcome()
	verdict, run := v.Say("board.lost", "Word", v.Answer(game)), v.Count("coop.run", coop.Run())
	switch {
	case game.Won():
		solver := coop.Members[coop.Authors[len(coop.Authors)-1]]
		verdict = pen.Decorate("🎉", v.Say("coop.won", "Name", v.Person(solver.Name), "Word", v.Answer(game)))
		run = pen.Decorate("🔥", run)
	case coop.Before > 0:
		run = v.Count("coop.run_ended", coop.Before)
	}
	return view.Paragraphs(view.Lines(verdict, definition(v, game.Answer, pen), run), view.Lines(
		v.Ranking(outcome.Results, func(result together.Result) string {
			return v.Count("unit.points", result.Points)
		}),
		v.AloneNote(coop.SharedGame, outcome),
	))
}

// coopMoved replaces a board that has gone on in a newer message.
func coopMoved(v view.View) discord.Message { return view.Post(v.Say("coop.moved"), v.Onward("")) }

// coopLapsed replaces a board that nobody has used for a day.
func coopLapsed(v view.View) discord.Message {
	again := toNextWord.ID(wordForm{Length: wordle.English5.Length()})
	return view.Post(v.Say("coop.lapsed"), v.Onward("", v.Button(discord.Blurple, "button.new_word", again)))
}
