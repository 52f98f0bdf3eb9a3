package wordle

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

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

// The marks of a calendar. A win is its number of guesses.
const (
	markLost, markOpen, markUnderWay, markNone = "❌", "⬜", "✏️", "▪️"
	keycap                                     = "\ufe0f\u20e3"
)

// drawCalendar draws a month of a player's results, from which they can pick a date to play.
func drawCalendar(v view.View, sheet player.Sheet) discord.Message {
	var dates []calendar.Date
	start := (sheet.Month - 1).Last() + 1
	for date := start; date <= sheet.Month.Last(); date++ {
		dates = append(dates, date)
	}
	first, last := sheet.Months()
	earlier := monthButton(v, "button.earlier", sheet.Puzzle, sheet.Month-1)
	later := monthButton(v, "button.later", sheet.Puzzle, sheet.Month+1)
	earlier.Disabled, later.Disabled = sheet.Month == first, sheet.Month == last
	marks := view.Each(dates, func(date calendar.Date) string { return markOf(sheet, date) })
	results := view.Paragraphs(weeks(v, start, marks), v.Say(
		"archive.legend", "Win", "3"+keycap, "Lost", markLost, "UnderWay", markUnderWay, "Open", markOpen,
		"None", markNone,
	))
	if sheet.Tiles == player.Text {
		entries := view.Each(dates, func(date calendar.Date) string { return entryInWords(v, sheet, date) })
		results = view.Paragraphs(view.Lines(entries...), view.Sentences(
			view.When(earlier.Disabled, v.Say("archive.first")), view.When(later.Disabled, v.Say("archive.last")),
		))
	}
	open := slices.DeleteFunc(dates, func(date calendar.Date) bool { return !sheet.Open(date) })
	next := v.Count("archive.pick", len(open))
	if len(open) == 0 {
		next = v.Say("archive.none")
	}
	return view.Embedded(discord.Embed{
		Title: view.Dotted(v.Say("archive.title"), v.PuzzleName(sheet.Puzzle), v.Month(start)), Color: view.Blurple,
		Description: view.Paragraphs(
			results, next, view.When(start < sheet.Words.Since && sheet.Words.Cut, beforeArchive(v, sheet.Words)),
		),
	}, slices.Insert(dateSelects(v, sheet.Puzzle, open), 0, view.Row(earlier, later, v.HomeButton()))...)
}

// weeks draws the marks of the month that begins at start: a row for each week, from Monday on, beside its days.
func weeks(v view.View, start calendar.Date, marks []string) string {
	before := int(start.Time().Weekday()+7-time.Monday) % 7
	var rows []string
	for week := range slices.Chunk(append(slices.Repeat([]string{markNone}, before), marks...), 7) {
		monday := 7*len(rows) - before + 1
		days := slices.Compact([]string{v.Number(max(monday, 1)), v.Number(monday + len(week) - 1)})
		rows = append(rows, strings.Join(week, "")+strings.Repeat(markNone, 7-len(week))+" "+strings.Join(days, "–"))
	}
	return view.Lines(rows...)
}

func markOf(sheet player.Sheet, date calendar.Date) string {
	switch entry, played := sheet.Entries[date]; {
	case entry.Score == wordle.Lost:
		return markLost
	case entry.Score > 0:
		return strconv.Itoa(entry.Score) + keycap
	case played:
		return markUnderWay
	case sheet.Open(date):
		return markOpen
	}
	return markNone
}

func entryInWords(v view.View, sheet player.Sheet, date calendar.Date) string {
	switch entry, played := sheet.Entries[date]; {
	case entry.Score == wordle.Lost:
		return v.Say("archive.lost", "Date", v.Day(date))
	case entry.Score > 0:
		return v.Count("archive.won", entry.Score, "Date", v.Day(date))
	case played:
		return v.Say("archive.under_way", "Date", v.Day(date))
	}
	return view.When(sheet.Open(date), v.Say("archive.open", "Date", v.Day(date)))
}

func monthButton(v view.View, label string, puzzle wordle.Puzzle, month calendar.Month) discord.Component {
	return v.Button(discord.Grey, label, toShowMonth.ID(archiveMonth{puzzle, month}))
}

// dateSelects offers the latest dates first.
func dateSelects(v view.View, puzzle wordle.Puzzle, dates []calendar.Date) (rows [][]discord.Component) {
	slices.Reverse(dates)
	for some := range slices.Chunk(dates, discord.MaxChoices) {
		list := v.Menu("archive.select", toPickDate.ID(dateMenu{puzzle, len(rows)}))
		if len(rows) > 0 {
			list.Placeholder = v.Say("archive.select_earlier")
		}
		for _, date := range some {
			list.Options = append(
				list.Options, discord.SelectOption{Label: v.Day(date), Value: strconv.Itoa(int(date))},
			)
		}
		rows = append(rows, view.Row(list))
	}
	return rows
}

// beforeArchive says how far back a puzzle's words go.
func beforeArchive(v view.View, words wordle.Span) string {
	switch {
	case words.Since == 0:
		return v.Say("archive.empty")
	case words.Cut:
		return v.Say("archive.cut", "Date", v.Day(words.Since))
	}
	return v.Say("archive.began", "Date", v.Day(words.Since))
}
