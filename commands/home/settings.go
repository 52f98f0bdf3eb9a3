package home

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/players"
)

// A new setting is an option here, a change in settings, and a menu in DrawSettings.
var (
	tilesOption = chat.Choose("tiles", "option.tiles",
		chat.Named("standard", "choice.standard"), chat.Named("contrast", "choice.contrast"),
		chat.Named("text", "choice.text"))
	languageOption = chat.LanguageOption("option.own_language", chat.Named(automatic, "choice.auto_language"))
	settingOptions = []chat.Option{
		chat.OptionOf(discord.BooleanOption, "hard", "option.hard"), tilesOption, chat.ZoneOption("option.own_zone"),
		chat.ReminderOption, languageOption,
	}
)

const automatic = "auto"

func settings(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	zone, zoneGiven, err := r.Zone()
	if err != nil {
		return chat.Reply{}, err
	}
	if err := chooseLanguage(ctx, r); err != nil {
		return chat.Reply{}, err
	}
	visitor, err := r.Store.Visit(ctx, r.Action, func(s *player.Settings) {
		if hard, given := discord.Option[bool](r.In, "hard"); given {
			s.Hard = hard
		}
		s.Tiles = cmp.Or(player.Tiles(r.Option("tiles")), s.Tiles)
		if zoneGiven {
			s.Zone = zone
		}
	})
	if err != nil {
		return chat.Reply{}, err
	}
	r.Losses = visitor.Losses
	reminder, notice, err := setReminder(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	if notice == "" && r.OptionsGiven() > 0 {
		notice = r.Say("settings.saved")
	}
	if visitor.Stranded {
		notice = view.Sentences(notice, r.Say("board.stranded"))
	}
	panel := Panel{visitor, reminder, r.Action.Audience.Player, r.PrivacyURL}
	return r.Show(view.Noticed(notice, DrawSettings(r.View, panel, r.Action.At))), nil
}

// chooseLanguage applies the language option, so that all that follows is said in it.
func chooseLanguage(ctx context.Context, r *chat.Request) error {
	code := language.Code(r.Option("language"))
	switch code {
	case "":
		return nil
	case automatic:
		code = ""
	}
	if err := r.Store.SetLanguage(ctx, r.Action, code); err != nil {
		return err
	}
	r.Action.Audience.Player = code
	r.Speak()
	return nil
}

// Panel is what a player's settings show.
type Panel struct {
	players.Visitor
	Reminder recap.Schedule
	// Language is the one that they have picked, if any.
	Language   language.Code
	PrivacyURL string
}

// DrawSettings shows a player their settings. Each is a menu, which a double click cannot change twice.
func DrawSettings(v view.View, panel Panel, now time.Time) discord.Message {
	settings, reminder := panel.Settings, chat.Off
	if panel.Reminder.Channel != 0 && !panel.Reminder.Paused {
		reminder = view.ClockTime(panel.Reminder.Hour)
	}
	menu := func(label string, o chat.Option, current string) []discord.Component {
		return chat.Menu(v, label, route.Settings, o, current)
	}
	hard := chat.Choose("hard", "", chat.Named("false", "choice.off"), chat.Named("true", "choice.on"))
	return view.Embedded(
		discord.Embed{Title: v.Say("settings.title"), Color: view.Blurple, Description: view.Paragraphs(
			v.ReadersPen(settings.Tiles).Legend(wordle.Game{}), zoneLines(v, panel.Visitor, now),
			view.When(settings.Hard, v.Say("settings.hard_on")),
			view.When(!settings.Hard && panel.StillHard, v.Say("settings.hard_ending")),
			view.When(reminder != chat.Off, v.Say("reminder.on", "Time", reminder)),
			view.When(panel.Reminder.Channel != 0 && panel.Reminder.Paused, v.Say("reminder.paused")),
			privacyLink(v, panel.PrivacyURL),
		)},
		menu("label.language", languageOption, cmp.Or(string(panel.Language), automatic)),
		menu("label.tiles", tilesOption, string(cmp.Or(settings.Tiles, player.Standard))),
		menu("label.hard", hard, strconv.FormatBool(settings.Hard)),
		menu("label.reminder", chat.ReminderOption, reminder),
		view.Row(
			v.HomeButton(), v.LinkButton("rightclick.stats", "/stats"), v.LinkButton("label.zone", route.Zones),
			v.LinkButton("button.data", "/data"),
		),
	)
}

func zoneLines(v view.View, visitor players.Visitor, now time.Time) string {
	zone := visitor.Zone
	place := v.Say("settings.zone", "Zone", view.ZoneName(zone))
	if visitor.Settings.Zone == "" {
		place = v.Say("settings.default_zone", "Zone", view.ZoneName(zone))
	}
	return view.Lines(place, v.Say("settings.midnight", "When", view.Moment(calendar.DateOf(now, zone).End(zone))))
}

func showZones(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	visitor, err := r.Visit(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	// The box has the same link as the menu, and a message's IDs must differ.
	search := route.Opening(string(route.Settings.Asking("timezone")), 0)
	return r.Show(view.Embedded(
		discord.Embed{
			Title: r.Say("label.zone"), Color: view.Blurple,
			Description: view.Paragraphs(zoneLines(r.View, visitor, r.Action.At), r.Say("settings.zone_how")),
		},
		r.ZoneMenu(route.Settings, visitor.Settings.Zone),
		view.Row(r.Button(discord.Grey, "button.find", search), r.LinkButton("button.back", route.Settings)),
	)), nil
}
