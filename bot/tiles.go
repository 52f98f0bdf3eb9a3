package bot

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view/tiles"
)

// uploadTiles has boards drawn in lettered tiles as soon as a whole set exists among the app's
// emojis. It uploads those that are missing: A to Z at once, and any others when a board lacks them.
func (b *bot) uploadTiles(ctx context.Context) {
	if !b.LetterTiles {
		return
	}
	const meanwhile = "not all lettered tiles are uploaded; boards that lack one use squares"
	done := map[language.Code]bool{}
	for code := language.EnglishCode; ; {
		set := tiles.Of(b.store.Languages().First(code))
		if !done[code] && !slices.ContainsFunc(set, func(t tiles.Tile) bool { return !t.Drawable() }) {
			upload := func(ctx context.Context) error { return b.uploadMissingTiles(ctx, set) }
			// Squares do well enough that no failure here is worth ending the process for.
			_ = b.persist(ctx, meanwhile, 10*time.Second, 6*time.Hour, upload(ctx), upload)
		}
		done[code] = true
		select {
		case code = <-b.handler.TilesWanted():
		case <-ctx.Done():
			return
		}
	}
}

func (b *bot) uploadMissingTiles(ctx context.Context, set []tiles.Tile) error {
	if missing, _, err := b.missingTiles(ctx, set); err != nil || len(missing) == 0 {
		return err
	}
	// One process uploads. The others wait, list again, and find nothing missing.
	return b.store.DB.Exclusively(ctx, "tiles", func(ctx context.Context) error {
		missing, uploaded, err := b.missingTiles(ctx, set)
		if err != nil {
			return err
		}
		for _, tile := range missing {
			png, err := tile.PNG()
			if err != nil {
				return err
			}
			emoji, err := b.api.CreateEmoji(ctx, b.app.Load().ID, tile.Name(), png)
			if err != nil {
				return err
			}
			uploaded = append(uploaded, emoji)
			b.handler.UseEmojis(uploaded)
		}
		b.log.Info("lettered tiles are ready", "uploaded", len(missing))
		return nil
	})
}

func (b *bot) missingTiles(ctx context.Context, set []tiles.Tile) ([]tiles.Tile, []discord.Emoji, error) {
	uploaded, err := b.api.Emojis(ctx, b.app.Load().ID)
	if err != nil {
		return nil, nil, err
	}
	b.handler.UseEmojis(uploaded)
	return slices.DeleteFunc(slices.Clone(set), func(tile tiles.Tile) bool {
		name, former := tile.Name(), tile.PlainName()
		return slices.ContainsFunc(uploaded, func(e discord.Emoji) bool { return e.Name == name || e.Name == former })
	}), uploaded, nil
}
