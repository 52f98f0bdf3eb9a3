package state

import (
	"context"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
)

const (
	// hostedKeptFor allows for games that are played on for weeks.
	hostedKeptFor = 30 * 24 * time.Hour
	// hostedOutlasts is how long the record stays once its player has deleted their data.
	hostedOutlasts = 48 * time.Hour
)

// fadeHosted comes with the deletion of a player's data, which must not lift their limits.
func fadeHosted(t *store.Txn, playerID uint64, action Action) error {
	r, err := hostedGames.At(playerID).Open(t)
	if err == nil && r.Exists() {
		r.Keep = hostedOutlasts
		r.Save(t, action.stamp())
	}
	return err
}

// host comes before an action stores a game that others can join, and refuses it past the player's
// limits. A duel or a challenge has no channel.
func (s *Store) host(ctx context.Context, action Action, game player.HostedGame) error {
	if err := action.byPlayer(); err != nil {
		return err
	}
	game.Begun = action.At
	ref, world := hostedGames.At(action.Player), &world{store: s, now: action.At}
	return s.db.TransactReading(ctx, world.read, func(t *store.Txn) error {
		r, err := ref.Open(t)
		if err != nil {
			return err
		}
		hosted, err := hostedOf(r.Data).With(game, world.stillLive)
		if err == nil {
			r.Data = recordHosted(hosted)
			r.Save(t, store.Stamp{})
		}
		return err
	}, ref.Key)
}

// liveAmong returns those of a player's shared games and invitations that are still under way.
func (s *Store) liveAmong(ctx context.Context, games []together.Ref, now time.Time) (map[together.Ref]bool, error) {
	live := map[together.Ref]bool{}
	for _, ref := range games {
		if ref.Channel == 0 {
			duel, err := s.Duel(ctx, ref.ID)
			if err != nil {
				return nil, err
			}
			live[ref] = duel.Live(now)
			continue
		}
		game, err := s.gathering(ctx, ref)
		if err != nil {
			return nil, err
		}
		live[ref] = game.gathering().Live(now)
	}
	return live, nil
}

type hostedRecord struct {
	Channel id     `json:"channel,omitzero"`
	ID      id     `json:"id"`
	Begun   millis `json:"begun"`
	Over    bool   `json:"over,omitzero"`
}

func hostedOf(records []hostedRecord) player.Hosted {
	return mapped(records, func(r hostedRecord) player.HostedGame {
		return player.HostedGame{Game: together.Ref{Channel: uint64(r.Channel), ID: uint64(r.ID)}, Begun: r.Begun.Time(), Over: r.Over}
	})
}

func recordHosted(hosted player.Hosted) []hostedRecord {
	return mapped(hosted, func(g player.HostedGame) hostedRecord {
		return hostedRecord{id(g.Game.Channel), id(g.Game.ID), store.MillisOf(g.Begun), g.Over}
	})
}
