package memory

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
)

var menu = chat.Feature{Commands: []chat.Command{
	chat.Screen("memory menu", showMenu, chat.Anyone, sizeOption, themeOption),
}}

// linkedTheme is how a link names a theme or a deck, whose own name may be a user's text.
func linkedTheme(name string) string { return "~" + strconv.FormatUint(view.Handle(name), 10) }

// chosenTheme returns the theme option, with the name in place of what a link has for it.
func chosenTheme(ctx context.Context, r *chat.Request) (string, error) {
	value := r.Option("theme")
	if !r.Pressed() || value == "" {
		return value, nil
	}
	themes, err := allThemes(ctx, r)
	i := slices.IndexFunc(themes, func(theme discord.Choice) bool { return linkedTheme(theme.Value) == value })
	if i < 0 {
		return "", cmp.Or(err, r.Refuse("trouble.stale"))
	}
	return themes[i].Value, nil
}

// allThemes puts decks first, since a host's themes can fill a list.
func allThemes(ctx context.Context, r *chat.Request) ([]discord.Choice, error) {
	decks, err := r.DeckChoices(ctx)
	return append(decks, r.Themes.Choices...), err
}

// showMenu offers every kind of game. Its menus only choose, and its buttons carry what they have chosen.
func showMenu(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	themes, err := allThemes(ctx, r)
	if err == nil {
		_, err = chosenTheme(ctx, r)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	size, theme := r.Option("size"), r.Option("theme")
	chosen := func(to route.Link) route.Link { return to.With("size", size).With("theme", theme) }
	here := chosen("/memory menu")
	rows := [][]discord.Component{chat.Menu(r.View, "label.size", here, sizeOption, cmp.Or(size, memory.Medium.String()))}
	for some := range slices.Chunk(themes, discord.MaxChoices) {
		var choices []chat.Choice
		for _, theme := range some {
			choices = append(choices, chat.Verbatim(linkedTheme(theme.Value), theme.Name))
		}
		current := cmp.Or(theme, linkedTheme(r.Themes.Default))
		rows = append(rows, chat.Menu(r.View, "label.cards", here, chat.Choose("theme", "", choices...), current))
		// A second menu needs an ID of its own.
		here = here.With("size", cmp.Or(size, memory.Medium.String()))
	}
	play := chosen("/memory play")
	buttons := view.Row(
		r.Button(discord.Blurple, "button.play", string(play.With("private", "true"))), r.DailyButton(player.DailyGame{}),
	)
	if r.HasCompany() {
		buttons = append(buttons, r.LinkButton("rightclick.duel", chosen("/memory duel").Asking("opponent")))
		rows = append(rows, r.Folded("label.in_channel",
			r.LinkButton("button.party", chosen("/memory party")),
			r.LinkButton("button.in_public", play.With("private", "false")),
		))
	}
	rows = append(rows, append(buttons, r.HomeButton()))
	embed := discord.Embed{Title: r.Say("button.memory"), Color: view.Blurple, Description: r.Say("home.memory")}
	return r.Show(view.Embedded(embed, rows...)), nil
}
