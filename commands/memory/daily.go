package memory

import (
	"context"
	"fmt"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/once"
	"tilebot/internal/view"
	"tilebot/state/cards"
)

const (
	toFlipDaily route.With[soloCard]      = "md"
	toShareDeal route.With[calendar.Date] = "ms"
)

var dailyDeals = chat.Feature{
	Commands: []chat.Command{chat.Slash("memory daily", "command.daily", playDaily, chat.Anyone)},
	Controls: []chat.Control{
		chat.OnPlain(route.DailyDeal, "new game", playDaily),
		chat.On(toFlipDaily, "flip", flipping(true), chat.MovesFirst),
		chat.On(toShareDeal, "share", shareDeal),
	},
	Refusals: []chat.Refusal{chat.Is(cards.ErrDailyPlayed, "memory.daily_played")},
}

func playDaily(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	game, err := r.Store.StartDaily(ctx, r.Action, view.BuiltInThemes())
	if err != nil {
		return chat.Reply{}, err
	}
	return paintSolo(r, discord.Send, game, r.Action.ID), nil
}

func shareDeal(ctx context.Context, r *chat.Request, date calendar.Date) (chat.Reply, error) {
	p, err := r.Player(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	i := slices.IndexFunc(p.Memory.Dailies, func(result memory.DailyResult) bool { return result.Date == date })
	if i < 0 {
		return chat.Reply{}, r.Refuse("memory.deal_gone")
	}
	result := sharedDeal(r.Public, r.Action.Name, p.Memory.Dailies[i])
	return r.Share(ctx, result, func(channel ids.Channel) once.Key {
		return once.KeyOf(fmt.Sprint(r.In.Data.CustomID, " ", channel))
	})
}

// sharedDeal tells everyone how a player did in a daily deal. It shows no card.
func sharedDeal(v view.View, name string, result memory.DailyResult) discord.Message {
	return view.Post(
		view.Dotted(
			"**"+v.Person(name)+"**", v.Say("memory.daily"), v.Day(result.Date),
			"**"+v.Count("unit.moves", result.Moves)+"**",
		),
		view.Row(v.Button(discord.Blurple, "button.play", route.DailyDeal.ID())),
	)
}

func todaysDealButton(v view.View) discord.Component {
	return v.Button(discord.Blurple, "button.todays_deal", route.DailyDeal.ID())
}
