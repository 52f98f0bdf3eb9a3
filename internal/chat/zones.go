package chat

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/view"
)

// defaultZone is what a time zone option takes to undo the setting.
const defaultZone = "default"

// ZoneOption takes a place or a time zone.
func ZoneOption(description string) Option {
	return Labelled("label.zone", Suggested("timezone", description, suggestZones))
}

// Zone returns the zone that the timezone option names, which is "" for the
// default, and whether the option was given. People can submit what they typed in
// place of a suggestion.
func (r *Request) Zone() (zone string, given bool, err error) {
	option, given := discord.Option[string](r.In, "timezone")
	typed := zoneTyped(option)
	if !given || strings.EqualFold(typed, defaultZone) {
		return "", given, nil
	}
	zone, near := calendar.FindZone(typed, r.zoneLanguages()...)
	if zone != "" {
		return zone, given, nil
	}
	text := view.Escape(fmt.Sprintf("%.50s", option))
	if len(near) == 0 {
		return "", given, r.Refuse("settings.zone_unknown", "Text", text)
	}
	zones := view.Each(near, func(place calendar.Place) string { return calendar.ZoneLabel(place.Zone) })
	return "", given, r.Refuse("settings.zone_unclear", "Text", text, "Zones", r.Fit(zones, len(zones), 150))
}

// zoneLanguages are those in which a place may be named, besides English.
func (r *Request) zoneLanguages() []string {
	return []string{string(r.Language.Code()), string(r.Words.Code())}
}

func suggestZones(_ context.Context, r *Request, option string) (choices []discord.Choice) {
	typed := zoneTyped(option)
	if strings.HasPrefix(defaultZone, strings.ToLower(typed)) {
		name := view.Dotted(r.Say("choice.default_zone"), r.Say("choice.default_zone_about"))
		choices = append(choices, discord.Choice{Name: name, Value: defaultZone})
	}
	return append(choices, zoneChoices(calendar.SearchZones(typed, r.zoneLanguages()...), r.Action.At)...)
}

// ZoneMenu returns the row of a menu of well-known zones, each with its time. One that has been chosen can be undone.
func (r *Request) ZoneMenu(to route.Link, current string) []discord.Component {
	menu := r.Menu("label.zone", string(to.Asking("timezone")))
	choices := suggestZones(context.Background(), r, "")
	if current == "" {
		choices = choices[1:]
	}
	for _, choice := range choices[:discord.MaxChoices] {
		menu.Options = append(menu.Options, discord.SelectOption{
			Label: choice.Name, Value: choice.Value, Default: choice.Value == current,
		})
	}
	return view.Row(menu)
}

func zoneChoices(places []calendar.Place, now time.Time) (choices []discord.Choice) {
	for _, place := range places[:min(len(places), discord.MaxChoices)] {
		if zone, err := calendar.LoadZone(place.Zone); err == nil {
			name := view.Dotted(view.ZoneName(zone), place.Country, now.In(zone).Format("15:04"))
			choices = append(choices, discord.Choice{Name: name, Value: place.Zone})
		}
	}
	return choices
}

// zoneTyped returns the part of a time zone option that names the zone. After a
// paste or a change of channel, Discord sends a choice's label for its value.
func zoneTyped(option string) string {
	name, _, _ := strings.Cut(option, "·")
	return strings.TrimSpace(name)
}
