package home

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state/reminders"
)

// setReminder applies the reminder option, if it was given, and says why not if the player cannot be reached.
func setReminder(ctx context.Context, r *chat.Request) (_ recap.Schedule, refusal string, _ error) {
	reminder, err := r.Store.Reminder(ctx, r.Action.Player)
	choice := r.Option("reminder")
	if err != nil || choice == "" {
		return reminder, "", err
	}
	hour, _ := strconv.Atoi(strings.TrimSuffix(choice, ":00"))
	wish := reminders.Wish{Hour: hour, Off: choice == chat.Off, Language: r.Language.Code()}
	switch {
	case wish.Off:
	case reminder.Channel != 0 && !reminder.Paused:
		wish.Channel = reminder.Channel
	default:
		wish.Channel, refusal = greet(ctx, r, hour)
	}
	reminder, err = r.Store.SetReminder(ctx, r.Action, wish)
	return reminder, refusal, err
}

// greet sends a first DM and returns its channel, or says why it could not.
func greet(ctx context.Context, r *chat.Request, hour int) (_ ids.Channel, refusal string) {
	if r.Members == nil {
		return 0, r.Say("trouble.not_offered")
	}
	if owner, err := r.Store.Owner(ctx); err == nil && owner != 0 && owner != ids.App(r.In.ApplicationID) {
		return 0, r.Say("setup.other_app")
	}
	ctx, cancel := context.WithTimeout(ctx, chat.PostBudget)
	defer cancel()
	inbox, err := r.Members.OpenDM(ctx, discord.ID(r.Action.Player))
	if err == nil {
		err = r.Announce(ctx, ids.Channel(inbox), uint64(r.Action.ID), DrawWelcome(r.View, hour))
	}
	switch {
	case discord.Unreachable(err):
		return 0, r.Say("reminder.closed")
	case err != nil:
		return 0, r.Say("reminder.failed")
	}
	return ids.Channel(inbox), ""
}

func stopReminders(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	if _, err := r.Store.SetReminder(ctx, r.Action, reminders.Wish{Off: true}); err != nil {
		return chat.Reply{}, err
	}
	return chat.Send(view.Notice(r.Say("reminder.stopped"), view.Row(r.LinkButton("button.me", route.Settings)))), nil
}

func playThere(_ context.Context, r *chat.Request, server ids.Server) (chat.Reply, error) {
	return chat.Send(r.PlayThere(server)), nil
}

func stopButton(v view.View) discord.Component {
	return v.Button(discord.Grey, "button.stop_reminders", toStopReminders.ID())
}

// DrawWelcome is the DM that a player gets when they turn their reminder on.
func DrawWelcome(v view.View, hour int) discord.Message {
	return view.Post(
		v.Count("reminder.welcome", player.RemindedFor, "Time", view.ClockTime(hour)),
		view.Row(v.PlayButton(""), v.HomeButton(), stopButton(v)),
	)
}

// DrawReminder is the DM of a day that ends at midnight. It is plain text, which a phone's notification shows.
func DrawReminder(v view.View, stakes []player.Stake, midnight time.Time) discord.Message {
	var lines []string
	var buttons []discord.Component
	until := midnight
	for _, stake := range stakes {
		lines = append(lines, stakeLine(v, stake))
		if !stake.Closes.IsZero() && stake.Closes.Before(until) {
			until = stake.Closes
		}
		switch puzzle := stake.Series.Puzzle; {
		case puzzle == wordle.ServerWords:
		case len(buttons) == 0:
			buttons = append(buttons, v.PlayButton(puzzle))
		default:
			buttons = append(buttons, v.NamedPlayButton(puzzle))
		}
	}
	if len(buttons) == 0 {
		buttons = view.Row(v.PlayButton(stakes[0].Series.Puzzle))
		buttons[0].CustomID = toPlayThere.ID(stakes[0].Series.Server)
	}
	return view.Post(
		view.Lines(v.FitLines(lines, 1500), v.Say("reminder.until", "When", view.Moment(until))),
		slices.Collect(slices.Chunk(append(buttons, v.HomeButton(), stopButton(v)), view.ButtonsPerRow))...,
	)
}

func stakeLine(v view.View, stake player.Stake) string {
	puzzle, begun := stake.Series.Puzzle, !stake.Closes.IsZero()
	var waiting string
	switch {
	case puzzle == wordle.ServerWords:
		waiting = v.Say("reminder.waiting_there", "Link", view.ServerLink(stake.Series.Server))
	case begun:
		waiting = view.Dotted(v.LanguageName(puzzle.Language()), v.Count("reminder.begun", puzzle.Length()))
	default:
		waiting = view.Dotted(v.LanguageName(puzzle.Language()), v.Count("reminder.waiting", puzzle.Length()))
	}
	risk := v.Count("reminder.streak", stake.Streak)
	if stake.Freezes > 0 && !begun {
		risk = v.Count("reminder.freeze", stake.Streak)
	}
	return view.Sentences(waiting, view.When(stake.Streak != 0, risk))
}
