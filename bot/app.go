package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
)

// incurable marks a fault that no retry can mend.
type incurable struct{ error }

func (e incurable) Unwrap() error { return e.error }

func isIncurable(err error) bool { return errors.As(err, new(incurable)) }

// RefusedError means that Discord has refused the bot's token, commands or shard settings.
// Starting again will not help until they are mended.
type RefusedError struct{ reason string }

func (e *RefusedError) Error() string { return e.reason }

var (
	errNoToken = errors.New("DISCORD_TOKEN is not set: " +
		"make an application at https://discord.com/developers/applications and copy the token from its Bot page, " +
		"or run `tilebot demo` to play without one")
	errWrongToken = &RefusedError{"Discord refused the token: " +
		"set DISCORD_TOKEN to the one that Reset Token gives on the Bot page of the developer portal"}
)

// introduce learns which app the token is for, unless that is known, and registers
// the commands. Interactions can be answered before either has succeeded.
// Each of the two waits for Discord for at most budget.
func (b *bot) introduce(ctx context.Context, budget time.Duration) error {
	if b.app.Load() == nil {
		if err := within(ctx, budget, b.learnApp); err != nil {
			return err
		}
	}
	app := b.app.Load()
	// With none to register, this only learns the IDs of those that are there.
	var ours []discord.Command
	if _, userInstall := app.Installs[discord.UserInstall]; b.RegisterCommands {
		ours = b.handler.Definitions(userInstall)
	}
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	ids, err := b.api.Register(ctx, app.ID, ours)
	if err == nil {
		b.handler.UseCommandIDs(ids)
		return nil
	}
	if err = fmt.Errorf("cannot register the slash commands: %w", err); discord.Invalid(err) {
		return incurable{&RefusedError{err.Error()}}
	}
	return err
}

func (b *bot) learnApp(ctx context.Context) error {
	app, err := b.application(ctx)
	if err != nil {
		return err
	}
	if err := b.checkPublicKey(app); err != nil {
		return incurable{err}
	}
	b.clock.consider(app)
	b.app.Store(&app)
	for _, err := range []error{b.checkEndpoint(app), b.claimStore(ctx)} {
		if err != nil {
			b.log.Warn(err.Error())
		}
	}
	close(b.appKnown)
	b.announce()
	return nil
}

func (b *bot) application(ctx context.Context) (discord.Application, error) {
	if b.Token == "" {
		return discord.Application{}, errNoToken
	}
	app, err := b.api.Application(ctx)
	status := discord.Failure(err).Status
	switch {
	case err == nil:
		return app, nil
	case status == http.StatusUnauthorized:
		return app, incurable{errWrongToken}
	case status == http.StatusNotFound, errors.Is(err, discord.ErrNotDiscord):
		return app, incurable{fmt.Errorf("%s is not Discord's API (%w); check TILEBOT_API_URL", b.APIURL, err)}
	}
	return app, fmt.Errorf("cannot use Discord's API at %s (%w); check the network and TILEBOT_API_URL", b.APIURL, err)
}

var errOtherApp = errors.New("this store belongs to another Discord app, so this bot posts no recaps; " +
	"give each app its own REDIS_KEY_PREFIX or TILEBOT_DATA_DIR, or run `tilebot adopt` if this app replaces the other")

// claimStore returns nil if the store's recaps are this app's to post.
func (b *bot) claimStore(ctx context.Context) error {
	app := ids.App(b.app.Load().ID)
	owner, err := b.store.Claim(ctx, app, false)
	if err == nil && owner != app {
		return errOtherApp
	}
	return err
}

// Adopt makes the token's app the one whose bot posts the store's recaps, for a host
// who has moved to a new app. It says so on options.Out.
func Adopt(ctx context.Context, options Options) error {
	b, err := newBot(options)
	if err != nil {
		return err
	}
	defer b.api.Close()
	app, err := getWithBudget(b.application)
	if err != nil {
		return err
	}
	where := b.StoreOptions(b.log)
	where.Existing = true
	store, err := b.openStore(ctx, where)
	if err != nil {
		return err
	}
	_, err = store.Claim(ctx, ids.App(app.ID), true)
	if err := cmp.Or(store.Close(), err); err != nil {
		return err
	}
	const adopted = "The store now belongs to %q (app %s). Its bot must be in each server that has a recap.\n"
	_, err = fmt.Fprintf(b.out, adopted, app.Name, app.ID)
	return err
}

// persist runs step again for as long as it fails, starting from the outcome of a first try. The pause
// doubles up to longest, and meanwhile tells the host what the failure means. It returns nil on
// success or when ctx ends, and else an incurable fault.
func (b *bot) persist(
	ctx context.Context, meanwhile string, pause, longest time.Duration, failure error, step func(context.Context) error,
) error {
	for ; failure != nil && ctx.Err() == nil; pause = min(2*pause, longest) {
		if isIncurable(failure) {
			return failure
		}
		wait := max(pause, discord.Failure(failure).RetryAfter)
		b.log.Warn(meanwhile, "error", failure, "next_try_in", wait)
		if discord.Sleep(ctx, wait) == nil {
			failure = step(ctx)
		}
	}
	return nil
}
