package bot

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"tilebot/internal/config"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
)

// Check tests the token, the app's settings and the store, and writes a line on
// each to options.Out. It changes nothing, and its error counts the problems, but not the warnings.
func Check(ctx context.Context, options Options) error {
	b, err := newBot(options)
	if err != nil {
		return err
	}
	defer b.api.Close()
	problems := 0
	report := func(err error, fine string) bool {
		if err != nil {
			problems++
			_, _ = fmt.Fprintln(b.out, "MEND ", err)
		} else {
			_, _ = fmt.Fprintln(b.out, "ok   ", fine)
		}
		return err == nil
	}
	report(nil, "the settings are valid")
	for _, warning := range b.Languages.Warnings() {
		_, _ = fmt.Fprintln(b.out, "WARN ", warning)
	}

	app, err := getWithBudget(b.application)
	if report(err, fmt.Sprintf("the token is that of %q", app.Name)) {
		if b.Transport == config.HTTP {
			report(b.checkPublicKey(app), "the public key is the app's")
		}
		report(b.checkEndpoint(app), "the app's settings fit the "+b.Transport+" transport")
	}

	b.checkStore(ctx, app.ID, report)
	if problems > 0 {
		return fmt.Errorf("found %d to mend", problems)
	}
	return nil
}

func (b *bot) checkStore(ctx context.Context, app discord.ID, report func(err error, fine string) bool) {
	if !b.Redis.Configured() {
		err := cmp.Or(checkWritable(b.DataDir), checkWritable(b.backupDir()))
		if !report(err, "the store and its backups can be written in "+b.DataDir) {
			return
		}
	}
	where := b.StoreOptions(b.log)
	where.Guest = true
	store, err := b.openStore(ctx, where)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !b.Redis.Configured():
		report(nil, "there is no embedded store in "+b.DataDir+" yet; the first start makes it")
		return
	case err != nil:
		report(err, "")
		return
	}
	defer store.Close()
	// Reading a whole file takes as long as it is large, so only what follows has a budget.
	if store.DB.Embedded() && !report(store.DB.Verify(ctx), "the store's file has no damage") {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, startBudget)
	defer cancel()
	inspection := store.DB.Inspect(ctx)
	report(store.DB.Probe(ctx), inspection.Description+" takes writes, and holds nothing that this release cannot read")
	if owner, err := store.Owner(ctx); err == nil && app != 0 && owner != 0 && owner != ids.App(app) {
		report(errOtherApp, "")
	}
	if inspection.Unknown != nil {
		const unknown = "cannot read Redis's persistence and eviction settings (%w); allow this user INFO"
		report(fmt.Errorf(unknown, inspection.Unknown), "")
	} else if len(inspection.Risks)+len(inspection.Warnings) == 0 {
		report(nil, "the store keeps its data across restarts and evicts none")
	}
	for _, risk := range inspection.Risks {
		report(errors.New(risk), "")
	}
	for _, warning := range inspection.Warnings {
		_, _ = fmt.Fprintln(b.out, "WARN ", warning)
	}
}

func (b *bot) checkPublicKey(app discord.Application) error {
	if b.Transport == config.HTTP && !strings.EqualFold(app.PublicKey, hex.EncodeToString(b.Key)) {
		return errors.New("DISCORD_PUBLIC_KEY is not that of the token's app; " +
			"copy it from General Information in the developer portal")
	}
	return nil
}

func (b *bot) checkEndpoint(app discord.Application) error {
	switch {
	case b.Transport == config.Gateway && app.Endpoint != "":
		return errors.New("the app has an Interactions Endpoint URL, so the gateway gets no commands; " +
			"clear it in the developer portal, or set TILEBOT_TRANSPORT=http")
	case b.Transport == config.HTTP && app.Endpoint == "":
		return errors.New("the app has no Interactions Endpoint URL, so nothing arrives over http; " +
			"while tilebot runs, set it to https://YOUR-HOST/interactions in the developer portal")
	}
	return nil
}
