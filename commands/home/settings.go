package home

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/forgetting"
	"tilebot/state/players"
)

// A new setting is an option here, a change in settings, and a line in DrawSettings.
var settingOptions = []chat.Option{
	chat.OptionOf(discord.BooleanOption, "hard", "option.hard"),
	chat.Choose("tiles", "option.tiles",
		chat.Named("standard", "choice.standard"), chat.Named("contrast", "choice.contrast"),
		chat.Named("text", "choice.text")),
	chat.ZoneOption("option.own_zone"),
	reminderOption(),
	chat.LanguageOption("option.own_language", chat.Named(automatic, "choice.auto_language")),
}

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

var tilesMessages = map[player.Tiles]string{
	player.Standard: "settings.standard", player.Contrast: "settings.contrast", player.Text: "settings.text",
}

// DrawSettings shows a player their settings.
func DrawSettings(v view.View, panel Panel, now time.Time) discord.Message {
	settings, zone := panel.Settings, panel.Zone
	hard, place := v.Say("settings.hard_off"), v.Say("settings.zone", "Zone", view.ZoneName(zone))
	if settings.Hard {
		hard = v.Say("settings.hard_on")
	} else if panel.StillHard {
		hard = v.Say("settings.hard_ending")
	}
	if settings.Zone == "" {
		place = v.Say("settings.default_zone", "Zone", view.ZoneName(zone))
	}
	tiles, pen := v.Say(tilesMessages[cmp.Or(settings.Tiles, player.Standard)]), v.ReadersPen(settings.Tiles)
	return view.Embedded(discord.Embed{
		Title: v.Say("settings.title"), Color: view.Blurple,
		Description: view.Paragraphs(
			view.Lines(hard, languageSetting(v, panel.Language)),
			view.Lines(tiles, pen.Legend(wordle.Game{})),
			view.Lines(place, v.Say("settings.midnight", "When", view.Moment(calendar.DateOf(now, zone).End(zone)))),
			reminderSetting(v, panel.Reminder), privacyLink(v, panel.PrivacyURL), view.Small(v.Say("settings.how")),
		),
	}, view.Row(v.Button(discord.Red, "button.ask_erase", toAskErase.ID())))
}

// inLink encodes the characters that would end an address in Markdown.
var inLink = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", `"`, "%22", "`", "%60")

func privacyLink(v view.View, address string) string {
	if address == "" {
		return ""
	}
	return "[" + v.Say("settings.privacy") + "](<" + inLink.Replace(address) + ">)"
}

func languageSetting(v view.View, chosen language.Code) string {
	if chosen == v.Language.Code() {
		return v.Say("settings.language", "Language", v.Language.Name())
	}
	return v.Say("settings.language_auto", "Language", v.Language.Name())
}

func askErase(_ context.Context, r *chat.Request) (chat.Reply, error) {
	answers := chat.Confirm{
		Keep:    r.Button(discord.Grey, "button.keep_data", toShowSettings.ID()),
		Destroy: r.Button(discord.Red, "button.erase", toErase.ID()), Layout: chat.OverCancel,
	}
	return chat.Update(view.Embedded(discord.Embed{
		Title: r.Say("erase.title"), Color: view.Amber,
		Description: view.Paragraphs(r.Say("erase.what"), r.Say("erase.marks")),
	}, answers.Rows(r.View)...)), nil
}

func erase(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	switch err := r.Store.Erase(ctx, r.Action); {
	case errors.Is(err, forgetting.ErrBoardsPending):
		return r.Close("erase.pending"), nil
	case err != nil:
		return chat.Reply{}, err
	}
	return r.Close("erase.done"), nil
}
