package wordle

import (
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/view"
)

// offerHabit follows a player's first daily win with the settings that help them to come back, as far as
// they lack those. The win has counted, so a failure to read them only leaves the offer out.
func offerHabit(ctx context.Context, r *chat.Request) *discord.Message {
	offer := view.Notice("")
	if reminder, err := r.Store.Reminder(ctx, r.Action.Player); err == nil && reminder.Channel == 0 && r.Members != nil {
		offer.Content = r.Say("home.offer_reminder")
		offer.Rows = append(offer.Rows, chat.Menu(r.View, "label.reminder", route.Settings, chat.ReminderOption, ""))
	}
	if p, err := r.Player(ctx); err == nil && p.Settings.Zone == "" && p.Zone.String() == r.Store.DefaultZone().String() {
		offer.Content = view.Lines(offer.Content, r.Say("home.offer_zone", "Zone", view.ZoneName(p.Zone)))
		offer.Rows = append(offer.Rows, view.Row(r.LinkButton("label.zone", route.Zones)))
	}
	if len(offer.Rows) == 0 {
		return nil
	}
	return &offer
}
