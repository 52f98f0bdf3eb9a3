package commands

import (
	"context"
	"errors"
	"slices"

	"tilebot/internal/calendar"
	"tilebot/internal/discord"
	"tilebot/internal/player"
	"tilebot/internal/view"
	"tilebot/state"
)

// zone returns the zone that the timezone option names, or "" if it was left out.
// People can submit what they typed in place of a suggestion.
func (r *request) zone() (string, error) {
	typed, given := discord.Option[string](r.in, "timezone")
	if !given {
		return "", nil
	}
	zone, near := calendar.FindZone(typed)
	if zone == "" {
		return "", mistake(view.UnknownZone(typed, near))
	}
	return zone, nil
}

func suggestZones(_ context.Context, r *request) (Reply, error) {
	typed, _ := discord.Option[string](r.in, "timezone")
	choices := view.ZoneChoices(calendar.SearchZones(typed), r.action.At)
	return Reply{Callback: discord.Callback{Type: discord.Suggest, Choices: choices}}, nil
}

func settings(ctx context.Context, r *request) (Reply, error) {
	zone, err := r.zone()
	if err != nil {
		return Reply{}, err
	}
	hard, hardGiven := discord.Option[bool](r.in, "hard")
	tiles, tilesGiven := discord.Option[string](r.in, "tiles")
	if tilesGiven && !slices.Contains([]player.Tiles{player.Standard, player.Contrast, player.Text}, player.Tiles(tiles)) {
		return Reply{}, mistake("Tiles are `standard`, `contrast` or `text`.")
	}
	visitor, err := r.store.Configure(ctx, r.action, func(s *player.Settings) {
		if hardGiven {
			s.Hard = hard
		}
		if tilesGiven {
			s.Tiles = player.Tiles(tiles)
		}
		if zone != "" {
			s.Zone = zone
		}
	})
	if err != nil {
		return Reply{}, err
	}
	var notice string
	if hardGiven || tilesGiven || zone != "" {
		notice = "Saved."
	}
	return r.show(view.Settings(visitor.Settings, visitor.Zone, r.action.At, r.emojis.Load(), notice)), nil
}

func askErase(context.Context, *request) (Reply, error) { return update(view.ConfirmErase()), nil }

func erase(ctx context.Context, r *request) (Reply, error) {
	switch err := r.store.Erase(ctx, r.action); {
	case errors.Is(err, state.ErrBoardsPending):
		return update(view.Notice("Your data has been deleted. Your name will be off the leaderboards in a minute or so.")), nil
	case err != nil:
		return Reply{}, err
	}
	return update(view.Notice("Your data has been deleted.")), nil
}
