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

func askCoopGuess(_ context.Context, r *chat.Request, box guessBox[coopBoard]) (chat.Reply, error) {
	return box.open(r, r.Say("coop.title"), toCoopGuess), nil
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
