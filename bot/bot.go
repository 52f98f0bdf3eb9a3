// Package bot is the tilebot process: its configuration, its connection to
// Discord, the delivery of replies, and the work that it does on a schedule.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/state"
)

// Options is what [Run] and [Check] need.
type Options struct {
	Config Config
	// Version goes into the User-Agent and the log.
	Version string
	// Out gets what is meant for a person, such as the invite link, and Log the
	// log. Each defaults to nowhere.
	Out, Log io.Writer
	// Now, if set, is the clock by which recaps and sweeps fall due, in place of
	// Discord's own.
	Now func() time.Time
}

// errNoToken means that no bot token is configured.
var errNoToken = errors.New("DISCORD_TOKEN is not set: make an application at https://discord.com/developers/applications and copy the token from its Bot page, or run `tilebot demo` to play without one")

// startBudget bounds each of the steps that must succeed before the bot runs.
const startBudget = 20 * time.Second

// bot is one running process.
type bot struct {
	settings
	out       io.Writer
	log       *slog.Logger
	userAgent string
	metrics   *metrics
	api       *discord.Client
	clock     clock

	// started is when, by the host's clock, app was read.
	started   time.Time
	app       discord.Application
	store     *state.Store
	handler   *commands.Handler
	gate      *gate
	unchecked uncheckedPaints
	shards    shardStates
	// announce prints the invite link, once.
	announce sync.Once
}

func newBot(options Options) (*bot, error) {
	settings, err := options.Config.parse()
	if err != nil {
		return nil, err
	}
	b := &bot{
		settings: settings, out: cmp.Or(options.Out, io.Discard), log: settings.logger(cmp.Or(options.Log, io.Discard)),
		userAgent: "DiscordBot (https://github.com/bwmarrin/discordgo, 0.28.1) tilebot/" + cmp.Or(options.Version, "dev"),
		metrics:   newMetrics(), clock: clock{fixed: options.Now}, gate: newGate(settings.MaxInFlight, settings.RateLimit),
		unchecked: uncheckedPaints{byMessage: map[discord.ID][]*painter{}},
	}
	b.api = discord.NewClient(settings.api, settings.Token, b.userAgent, b.metrics.discordFailed)
	return b, nil
}

// Run runs the bot until ctx ends, then answers what it has taken on and returns
// nil. An error, which is one line, says what stopped it and what to mend.
func Run(ctx context.Context, options Options) (err error) {
	b, err := newBot(options)
	if err != nil {
		return err
	}
	defer b.api.Close()
	if err := b.start(ctx); err != nil {
		if b.store != nil {
			_ = b.store.Close()
		}
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	b.log.Info("started", "version", cmp.Or(options.Version, "dev"), "transport", b.Transport, "embedded_store", b.store.Embedded())
	err = b.serve(ctx)
	return cmp.Or(err, b.store.Close())
}

func (b *bot) start(ctx context.Context) (err error) {
	if b.Token == "" {
		return errNoToken
	}
	if b.store, err = b.openStore(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startBudget)
	defer cancel()
	if err := b.store.Prepare(ctx); err != nil {
		return err
	}
	if b.app, err = b.application(ctx); err != nil {
		return err
	}
	if err := b.checkPublicKey(); err != nil {
		return err
	}
	b.started = time.Now()
	b.clock.observe(b.app.Now)
	b.metrics.watchStore(b.store)
	b.handler, err = commands.New(commands.Options{
		Store: b.store, Discord: b.api, Themes: b.Memory.Themes, MissShows: time.Duration(b.Memory.MissSeconds * float64(time.Second)),
	})
	if err != nil {
		return err
	}
	if b.RegisterCommands {
		_, userInstall := b.app.Installs[discord.UserInstall]
		if err := b.api.Register(ctx, b.app.ID, b.handler.Definitions(userInstall)); err != nil {
			return fmt.Errorf("cannot register the slash commands: %w", err)
		}
	}
	if err := b.checkEndpoint(); err != nil {
		b.log.Warn(err.Error())
	}
	for _, risk := range b.store.Inspect(ctx).Risks {
		b.log.Warn(risk)
	}
	return nil
}

func (b *bot) openStore(ctx context.Context) (*state.Store, error) {
	ctx, cancel := context.WithTimeout(ctx, startBudget)
	defer cancel()
	return state.Open(ctx, b.storeOptions(b.log))
}

func (b *bot) application(ctx context.Context) (discord.Application, error) {
	app, err := b.api.Application(ctx)
	switch {
	case discord.Failure(err).Status == http.StatusUnauthorized:
		return app, &RefusedError{"Discord refused the token: set DISCORD_TOKEN to the one that Reset Token gives on the Bot page of the developer portal"}
	case err != nil:
		return app, fmt.Errorf("cannot use Discord's API at %s (%w); check the network and TILEBOT_API_URL", b.APIURL, err)
	}
	return app, nil
}

// serve runs everything until ctx ends or a part fails. Interactions stop
// arriving first; those in flight then finish while the store is still open.
func (b *bot) serve(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	if b.Listen != "" {
		group.Go(func() error { return b.serveOn(ctx, "TILEBOT_LISTEN", b.Listen, b.statusHandler(), func() {}) })
	}
	group.Go(func() error { return b.store.Watch(ctx) })
	group.Go(func() error {
		defer b.gate.drain()
		if b.Transport == transportHTTP {
			return b.serveOn(ctx, "TILEBOT_INTERACTIONS_LISTEN", b.InteractionsListen, b.interactionsHandler(), func() { b.setReady(0, true) })
		}
		return b.runGateway(ctx)
	})
	for _, chore := range []func(context.Context){b.sweep, b.postRecaps, b.uploadTiles, b.backUp} {
		group.Go(func() error {
			chore(ctx)
			return nil
		})
	}
	return group.Wait()
}

// invitePermissions is View Channel, Send Messages and Embed Links: all that the
// recap needs. Replies need none.
const invitePermissions = 1<<10 | 1<<11 | 1<<14

func (b *bot) inviteLink() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot%%20applications.commands&permissions=%d", b.app.ID, invitePermissions)
}

func (b *bot) setReady(shard int, ready bool) {
	b.metrics.shardReady(shard, ready, b.Transport)
	if b.shards.set(shard, ready) {
		b.announce.Do(func() {
			_, _ = fmt.Fprintf(b.out, "tilebot is ready. Add it to a server with this link:\n%s\n", b.inviteLink())
		})
	}
}
