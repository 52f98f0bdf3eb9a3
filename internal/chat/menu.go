package chat

import (
	"slices"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/view"
)

// Menu returns the row of a menu that runs a link with its pick for an option's value. It offers the option's
// choices, or else Discord's own list of members, roles or channels. label names a message, and
// current is the value to show as picked, if any.
func Menu(v view.View, label string, to route.Link, o Option, current string) []discord.Component {
	menu := v.Menu(label, string(to.Asking(o.Name)))
	if o.Offers == nil {
		return view.Row(menu.Listing(o.CommandOption, current))
	}
	for _, choice := range o.Offers(v.Languages) {
		// A menu shows its pick in place of its label.
		name := discord.Cut(v.Say("list.labelled", "Label", menu.Placeholder, "Text", choice.Name(v)), 100)
		menu.Options = append(menu.Options, discord.SelectOption{
			Label: name, Value: choice.Value, Default: choice.Value == current,
		})
	}
	menu.Options = menu.Options[:min(len(menu.Options), discord.MaxChoices)]
	return view.Row(menu)
}

// Among returns the first of wanted that is the value of one of choices, or else their first value.
func Among(choices []Choice, wanted ...string) string {
	for _, value := range wanted {
		if slices.ContainsFunc(choices, func(choice Choice) bool { return choice.Value == value }) {
			return value
		}
	}
	return choices[0].Value
}
