package setup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/recaps"
)

const toResultsFile route.Link = "/wordle-admin results"

func exportResults(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	today := calendar.DateOf(r.Action.At, server.Zone)
	// Members in the far east can be two dates ahead of their server.
	earliest, latest := today-player.ResultsDays, today+2
	first, badFirst := dateOr(r, earliest, "from", today)
	last, badLast := dateOr(r, latest, "to", today)
	switch {
	case badFirst != nil || badLast != nil:
		return chat.Reply{}, cmp.Or(badFirst, badLast)
	case last < earliest:
		return chat.Reply{}, r.Refuse("register.too_old", "Date", r.Day(earliest))
	case first > min(last, latest):
		return chat.Reply{}, r.Refuse("register.backwards", "First", r.Day(first), "Last", r.Day(min(last, today)))
	}
	puzzle, cut := cmp.Or(r.Puzzle(), server.Puzzle), first < earliest
	first = max(first, earliest)
	results, err := r.Store.ResultsFile(ctx, recaps.FileRequest{
		Server: r.Action.Server, Puzzle: puzzle, First: first, Last: min(last, latest), At: r.Action.At,
	})
	sameDays := toResultsFile.With("from", first.String()).With("to", min(last, latest).String())
	rows := [][]discord.Component{
		chat.Menu(r.View, "button.setup_puzzle", sameDays, chat.WhichPuzzle, string(puzzle)),
		{
			r.LinkButton("button.back", toResults),
			r.LinkButton("button.pick_days", toResultsFile.With("puzzle", string(puzzle)).Asking("from").Asking("to")),
		},
	}
	if text, refused := r.WordRefusal(err); refused {
		return r.Show(view.Notice(text, rows...)).Refusing(), nil
	} else if err != nil {
		return chat.Reply{}, err
	}
	last = max(first, min(last, today))
	dates := r.Say("register.period", "First", r.Day(first), "Last", r.Day(last))
	heading := view.Lines(
		"**"+view.Dotted(r.PuzzleName(puzzle), dates)+"**",
		view.When(cut, r.Say("register.too_old", "Date", r.Day(first))),
	)
	name := fmt.Sprintf("results-%s-to-%s.csv", first, last)
	message := resultsFile(r.View, puzzle, results, heading, name)
	message.Rows = rows
	return r.Show(message), nil
}

// dateOr returns the date that an option gives, or else fallback.
func dateOr(r *chat.Request, fallback calendar.Date, option string, today calendar.Date) (calendar.Date, error) {
	typed, given := discord.Option[string](r.In, option)
	if !given {
		return fallback, nil
	}
	// A month or a term that is under way ends in the future.
	const ahead = 180
	date, err := r.PastDate(typed, ahead)
	if date < 1 {
		date += today
	}
	return date, err
}

// resultsFile hands an admin their members' results as a CSV file, by date and then by name.
func resultsFile(v view.View, puzzle wordle.Puzzle, results player.ResultsFile, heading, file string) discord.Message {
	if puzzle != wordle.ServerWords {
		v.Words = v.Languages.First(puzzle.Language())
	}
	if len(results.Members) == 0 {
		return view.Notice(view.Lines(heading, v.Say("register.none")))
	}
	answers := map[bool]string{true: v.Say("register.yes"), false: v.Say("register.no")}
	var rows [][]string
	withheld := false
	for i, name := range distinctNames(v, results.Members) {
		for _, attempt := range results.Members[i].Attempts {
			word := results.Words[attempt.Date]
			withheld = withheld || word == ""
			rows = append(rows, []string{
				name, attempt.Date.String(), v.Upper(word), strconv.Itoa(attempt.Guesses), answers[attempt.Solved],
				answers[attempt.Hinted],
			})
		}
	}
	slices.SortStableFunc(rows, func(a, b []string) int { return cmp.Compare(a[1], b[1]) })
	message := view.Notice(view.Lines(
		heading, v.Count("register.games", len(rows), "Players", v.Count("unit.players", len(results.Members))),
		view.When(withheld && puzzle != wordle.ServerWords, v.Say("register.withheld")),
		view.Small(v.Say("register.unfinished")),
	))
	message.Files = []discord.File{{
		Name: file, Description: v.Say("register.file"),
		Data: wordfile.WriteTable(slices.Insert(rows, 0, v.List("register.columns"))),
	}}
	return message
}

// distinctNames adds their ID to the name of members who share one, since a spreadsheet would add them up.
func distinctNames(v view.View, members []player.MemberResults) []string {
	names := view.Each(members, func(member player.MemberResults) string {
		return cmp.Or(wordfile.Line(member.Name), v.Say("list.nameless"))
	})
	uses := map[string]int{}
	for _, name := range names {
		uses[strings.ToLower(name)]++
	}
	for i, name := range names {
		if uses[strings.ToLower(name)] > 1 {
			names[i] = fmt.Sprintf("%s (%d)", name, members[i].Player)
		}
	}
	return names
}
