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
	toJoinRace      route.With[ids.Action] = "xj"
	toStartRace     route.With[ids.Action] = "xs"
	toRefreshRace   route.With[ids.Action] = "xr"
	toOpenRaceBoard route.With[ids.Action] = "xb"
	toRematch       route.With[ids.Action] = "xm"
	// A guess names the channel too, since a typed one can bring up a racer's board anywhere.
	toAskRaceGuess route.With[guessBox[together.Ref]] = "xa"
	toRaceGuess    route.With[together.Ref]           = "xg"
)

var races = chat.Feature{
	Commands: []chat.Command{chat.Slash(
		"wordle race", "command.race", openRace, chat.Company|chat.Public, formOptions...,
	)},
	Controls: []chat.Control{
		chat.On(toJoinRace, "race", joinRace),
		chat.On(toStartRace, "race", startRace),
		chat.On(toRefreshRace, "race", raceMode.Refresh),
		chat.On(toOpenRaceBoard, "race", openRaceBoard),
		chat.On(toAskRaceGuess, "guess button", askRaceGuess, chat.Urgent),
		chat.On(toRaceGuess, "race guess", guessByRaceBox),
		chat.On(toRematch, "race", rematch, chat.Company),
	},
	Refusals: []chat.Refusal{
		chat.Is(wordle.ErrJoined, "race.joined"),
		chat.Is(wordle.ErrNotRacing, "race.not_racing"),
		chat.Is(wordle.ErrAlone, "race.alone"),
	},
	Posts: map[posts.Kind]chat.DrawPost{boards.RacePost: racePost},
}

var raceMode = chat.Mode[wordle.Race]{
	Games: boards.Races, Common: (*wordle.Race).Shared, Draw: DrawRace, Refused: refuseInLobby,
	Posted: func(race wordle.Race, post ids.Message) wordle.Race {
		race.Post = post
		return race
	},
}

func racePost(
	ctx context.Context, s *state.Store, v view.View, edit *posts.Edit, now time.Time,
) (*discord.Message, error) {
	race, err := boards.Races.Game(ctx, s.Games, together.Ref{Channel: edit.Channel, ID: ids.Action(edit.Of)})
	if err != nil {
		return nil, err
	}
	v.HasLeaderboards = race.Server != 0
	if !race.Over(now) {
		edit.Again = race.Deadline
	}
	return new(DrawRace(v, race, now)), nil
}

func openRace(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	race, err := newRace(ctx, r, askedForm(r))
	if err != nil {
		return chat.Reply{}, err
	}
	return raceMode.Show(r, race), nil
}

func newRace(ctx context.Context, r *chat.Request, form player.Form) (wordle.Race, error) {
	word, err := randomWord(r, form)
	if err != nil {
		return wordle.Race{}, err
	}
	return raceMode.Begin(ctx, r, func(fresh together.SharedGame) wordle.Race {
		return wordle.NewRace(fresh, r.Action.Member(), word)
	})
}

func joinRace(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	return raceMode.Press(ctx, r, id, func(race wordle.Race) (wordle.Race, error) {
		race.Post = cmp.Or(race.Post, r.PressedPost())
		return race.Join(r.Action.Member(), r.Action.At)
	})
}

func startRace(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	return raceMode.Press(ctx, r, id, func(race wordle.Race) (wordle.Race, error) {
		race.Post = cmp.Or(race.Post, r.PressedPost())
		return race.Start(r.Action.Player, r.Action.At)
	})
}

func refuseInLobby(r *chat.Request, race wordle.Race, err error, redraw func() chat.Reply) (chat.Reply, error) {
	switch {
	case errors.Is(err, wordle.ErrJoined) && !r.In.ReachesPosts():
		// They may have joined by Rematch, where the bot cannot edit this post unasked.
		return redraw().WithNotice(r.Say("race.joined")).Refusing(), nil
	case errors.Is(err, together.ErrExpired), errors.Is(err, together.ErrOver),
		errors.Is(err, wordle.ErrStarted) && race.Seat(r.Action.Player) >= 0:
		return redraw().Refusing(), nil
	}
	return chat.Reply{}, raceMistake(r, race, err)
}

// raceMistake words the refusals that take a value, or that other modes have too. It returns any other as it is.
func raceMistake(r *chat.Request, race wordle.Race, err error) error {
	switch refusal, _ := errors.AsType[together.Refusal](err); refusal {
	case together.ErrExpired:
		return r.Refuse("race.expired")
	case together.ErrFull:
		return chat.Mistake(r.Count("race.full", wordle.MostRacers))
	case wordle.ErrStarted, together.ErrOver:
		return r.Refuse("race.started")
	case wordle.ErrNotHost:
		return r.Refuse(
			"race.not_host", "Host", r.Person(race.Host().Name), "When", view.TimeOfDay(race.AnyoneStarts()),
		)
	default:
		return err
	}
}

func openRaceBoard(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	race, err := raceMode.Read(ctx, r, id)
	if err != nil {
		return chat.Reply{}, err
	}
	return ownRaceBoard(ctx, r, race, "", chat.Send)
}

// ownRaceBoard replies with the racer's board. If they leave it in play, the deadline turns it into its end.
func ownRaceBoard(
	ctx context.Context, r *chat.Request, race wordle.Race, notice string, how func(discord.Message) chat.Reply,
) (chat.Reply, error) {
	seat, err := race.Racer(r.Action.Player, r.Action.At)
	if err != nil {
		return chat.Reply{}, raceMistake(r, race, err)
	}
	// A guess may have counted by now, so a failure to read their tiles must not say otherwise.
	settings, _ := r.Store.UseGame(ctx, r.Action, race.Ref)
	reply := how(DrawRaceBoard(r.View, race, seat, settings.Tiles, r.Action.At, notice))
	// A refused guess leaves the board as it was, and so with the painter that it had.
	if race.Game(seat).Over() || race.Over(r.Action.At) || notice != "" && reply.Type == discord.Update {
		return reply, nil
	}
	inPlay := chat.Frame{Until: race.Deadline}
	reply.Live = &chat.Live{Painted: inPlay, Now: r.Now}
	reply.Live.Look = func(ctx context.Context) (chat.Frame, func() discord.Message, error) {
		if r.Now().Before(race.Deadline) {
			return inPlay, nil, nil
		}
		end, err := boards.Races.Game(ctx, r.Store.Games, race.Ref)
		// After a later guess the message is that reply's to paint, and may have led on to another screen.
		if err != nil || !end.Dealt() || len(end.Game(seat).Guesses) != len(race.Game(seat).Guesses) {
			return chat.Frame{}, nil, err
		}
		frame, draw := chat.Still(DrawRaceBoard(r.View, end, seat, settings.Tiles, r.Now(), ""))
		return frame, draw, nil
	}
	return reply, nil
}

func guessByRaceBox(ctx context.Context, r *chat.Request, ref together.Ref) (chat.Reply, error) {
	return guessInRace(ctx, r, ref, r.In.Typed())
}

func guessInRace(ctx context.Context, r *chat.Request, ref together.Ref, typed string) (chat.Reply, error) {
	var word string
	move := func(race wordle.Race) (_ wordle.Race, err error) {
		var in *language.Language
		if word, in, err = player.Fold(typed, race.Word(), r.Languages); err != nil {
			return race, err
		}
		return race.Guess(r.Action.Player, word, in, r.Action.At)
	}
	race, refused := boards.Races.Move(ctx, r.Store.Games, r.Action, ref, move)
	var notice string
	refusal, is := errors.AsType[wordle.Refusal](refused)
	over := refusal.Cause == wordle.GameOver || errors.Is(refused, together.ErrOver)
	switch {
	case over && race.FinishedWith(r.Action.Player, word):
		// The last guess has been sent twice.
		refused = nil
	case over:
		notice = r.Say("race.finished")
	case is:
		notice = WordRefused(r.View, refusal, word, race.Game(0))
	case refused != nil:
		return chat.Reply{}, raceMistake(r, race, refused)
	}
	reply, err := ownRaceBoard(ctx, r, race, notice, r.Show)
	reply.Refused = refused != nil
	return reply, err
}

// rematch opens a new lobby, or joins the one that someone has opened from the same race.
func rematch(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	next, mine, err := raceMode.Next(ctx, r, id, func(ended wordle.Race) (wordle.Race, error) {
		in := cmp.Or(ended.Language, language.EnglishCode)
		return newRace(ctx, r, player.Form{Language: in, Length: language.Length(ended.Answer)})
	})
	switch {
	case err != nil:
		return chat.Reply{}, raceMistake(r, next, err)
	case mine:
		return raceMode.Show(r, next), nil
	}
	next, err = raceMode.Play(ctx, r, next.ID, func(race wordle.Race) (wordle.Race, error) {
		return race.Join(r.Action.Member(), r.Action.At)
	})
	if err != nil && !errors.Is(err, wordle.ErrJoined) {
		return chat.Reply{}, raceMistake(r, next, err)
	}
	return r.Tell("race.joined_rematch"), nil
}
