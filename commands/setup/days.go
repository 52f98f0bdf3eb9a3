package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// namedDays has the sets of days that have names, in the order in which they are offered.
var namedDays = []struct {
	days  calendar.Weekdays
	names string
}{
	{calendar.Weekend.Others(), "date.working_week"}, {calendar.WholeWeek, "date.whole_week"},
	{calendar.Weekend, "date.weekend"},
}

// readDays returns the days of the week that typed names, in the reader's language, the server's or English. It
// understands what the setup screen writes.
func readDays(v view.View, typed string) calendar.Weekdays {
	read := func(in *language.Language) calendar.Weekdays { return dayNames(in).Read(typed) }
	return cmp.Or(read(v.Language), read(v.WordLanguage()), read(v.Languages.First()))
}

func dayNames(in *language.Language) calendar.DayNames {
	names := calendar.DayNames{
		Days: in.List("date.weekdays"), Short: in.List("date.short_weekdays"), Sets: map[string]calendar.Weekdays{},
		To: in.List("date.to"), Fillers: in.List("date.and"),
	}
	for _, set := range namedDays {
		for _, name := range in.List(set.names) {
			names.Sets[name] = set.days
		}
	}
	return names
}

// writeDays writes a set of days of the week.
func writeDays(v view.View, days calendar.Weekdays) string {
	for _, set := range namedDays {
		if set.days == days {
			return v.List(set.names)[0]
		}
	}
	var names []string
	for i, day := range calendar.Week() {
		if days.Has(day) {
			names = append(names, v.List("date.weekdays")[i])
		}
	}
	return strings.Join(names, ", ")
}

// suggestDays offers the days that have been typed, if any, and then the usual sets.
func suggestDays(_ context.Context, r *chat.Request, typed string) (choices []discord.Choice) {
	offer := func(days calendar.Weekdays) {
		choice := discord.Choice{Name: writeDays(r.View, days), Value: writeDays(r.View, days)}
		if days != 0 && !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	offer(readDays(r.View, typed))
	for _, set := range namedDays {
		offer(set.days)
	}
	return choices
}

// daysMenu takes any of the days of the week, and sends them as [readDays] reads them in every language.
func daysMenu(v view.View, days calendar.Weekdays) []discord.Component {
	menu := v.Menu("label.days", string(toPuzzle.Asking("days")))
	names, english := v.List("date.weekdays"), v.Languages.First().List("date.weekdays")
	for i, day := range calendar.Week() {
		menu.Options = append(menu.Options, discord.SelectOption{
			Label: names[i], Value: english[i], Default: days.Has(day),
		})
	}
	menu.Most = len(menu.Options)
	return view.Row(menu)
}
