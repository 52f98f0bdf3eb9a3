package wordle

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state/libraries"
)

const (
	toShowMonth route.With[archiveMonth] = "hm"
	toPickDate  route.With[dateMenu]     = "hd"
)

var archive = chat.Feature{
	Commands: []chat.Command{
		chat.Slash(
			"wordle archive", "command.archive", openArchive, chat.Anyone, chat.Text("date", "option.date", 100),
			chat.WhichPuzzle,
		),
	},
	Controls: []chat.Control{
		chat.On(toShowMonth, "archive", showMonth),
		chat.On(toPickDate, "archive", pickDate),
	},
	Refusals: []chat.Refusal{
		chat.Is(libraries.ErrNoWordThatDay, "archive.no_word"),
		chat.Is(player.ErrNotPast, "archive.not_past"),
		chat.Is(player.ErrDailyFirst, "archive.daily_first"),
		chat.As(func(v view.View, played player.PlayedError) string {
			return v.Say("archive.played", "Score", view.Score(played.Score))
		}),
		chat.As(func(v view.View, before libraries.BeforeArchiveError) string {
			return beforeArchive(v, before.Words)
		}),
	},
}

type archiveMonth struct {
	Puzzle wordle.Puzzle
	Month  calendar.Month
}

// dateMenu is one of a calendar's selects, whose values are dates.
type dateMenu struct {
	Puzzle wordle.Puzzle
	Number int
}

// latestMonth is later than any that a calendar has.
const latestMonth = math.MaxInt32

func openArchive(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	typed, given := discord.Option[string](r.In, "date")
	if !given {
		return showMonth(ctx, r, archiveMonth{r.Puzzle(), latestMonth})
	}
	date, err := r.PastDate(typed, 1)
	if err != nil {
		return chat.Reply{}, err
	}
	return archived(ctx, r, r.Puzzle(), date)
}

func showMonth(ctx context.Context, r *chat.Request, page archiveMonth) (chat.Reply, error) {
	sheet, err := r.Store.Calendar(ctx, r.Action, page.Puzzle, min(page.Month, latestMonth))
	if err != nil {
		return chat.Reply{}, err
	}
	r.Losses = sheet.Losses
	return r.Show(drawCalendar(r.View, sheet)), nil
}

func pickDate(ctx context.Context, r *chat.Request, menu dateMenu) (chat.Reply, error) {
	date, err := strconv.ParseInt(strings.Join(r.In.Data.Values, ""), 10, 32)
	if err != nil {
		return chat.Reply{}, chat.ErrUnknown
	}
	return archived(ctx, r, menu.Puzzle, calendar.Date(date))
}

func archived(ctx context.Context, r *chat.Request, puzzle wordle.Puzzle, date calendar.Date) (chat.Reply, error) {
	board, err := r.Store.OpenArchive(ctx, r.Action, puzzle, date)
	switch {
	case errors.Is(err, player.ErrArchiveFull):
		return chat.Reply{}, chat.Mistake(r.Count("archive.full", player.MostArchiveGames))
	case err != nil:
		return chat.Reply{}, err
	}
	return showBoard(r, board, ""), nil
}
