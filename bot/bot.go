// Package bot is the tilebot process: its connection to Discord, the delivery of
// replies, and the work that it does on a schedule.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/commands"
	"tilebot/internal/config"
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
	// Started, if set, is called by [Run] once the store is open, before any interaction
	// is answered.
	Started func(Running)
}

const (
	// userAgent is followed by the version.
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, 0.28.1) tilebot/"
	// startBudget bounds each of the steps that must succeed before the bot runs.
	startBudget = 20 * time.Second
	// introduceBudget is how long the start waits for Discord before it goes on without.
	introduceBudget = 5 * time.Second
)

// bot is one running process.
type bot struct {
	config.Settings
	out     io.Writer
	log     *slog.Logger
	version string
	metrics *metrics
	api     *discord.Client
	replies replier
	clock   clock
	contact contact

	// app is nil until appKnown is closed.
	app      atomic.Pointer[discord.Application]
	appKnown chan struct{}

	store     *state.Store
	handler   *commands.Handler
	gate      *gate
	unchecked uncheckedPaints
	announced sync.Once
	// reachable is closed once the bot has been ready.
	reachable chan struct{}
	// working is shared by the worker's rounds, and held alone by [Running.CatchUp].
	working sync.RWMutex
}

func newBot(options Options) (*bot, error) {
	settings, err := config.Check(options.Config)
	if err != nil {
		return nil, err
	}
	b := &bot{
		Settings: settings, version: cmp.Or(options.Version, "dev"),
		out: cmp.Or(options.Out, io.Discard), log: settings.Logger(cmp.Or(options.Log, io.Discard)),
		metrics: newMetrics(), clock: clock{fixed: options.Now}, contact: contact{shards: map[int]bool{}},
		gate:      newGate(settings.MaxInFlight, settings.RateLimit),
		unchecked: uncheckedPaints{byMessage: map[discord.ID][]*painter{}, timers: map[discord.ID]*time.Timer{}},
		appKnown:  make(chan struct{}), reachable: make(chan struct{}),
	}
	b.api = discord.NewClient(settings.API, settings.Token, userAgent+b.version, b.metrics.discordFailed)
	b.replies = b.api
	return b, nil
}

// Run runs the bot until ctx ends, then answers what it has taken on and returns
// nil. An error, which is one line, says what stopped it and what to mend.
func Run(ctx context.Context, options Options) error {
	b, err := newBot(options)
	if err != nil {
		return err
	}
	defer b.api.Close()
	unintroduced, err := b.start(ctx)
	if err != nil {
		if b.store != nil {
			// A file that has failed says why, and what to do, as it is closed.
			err = cmp.Or(b.store.Close(), err)
		}
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	b.log.Info("started", "version", b.version, "transport", b.Transport, "embedded_store", b.store.DB.Embedded())
	if options.Started != nil {
		options.Started(Running{b})
	}
	if err = b.serve(ctx, unintroduced); !b.store.DB.Embedded() {
		// If Redis has just been emptied, this is the last chance to put back the secret.
		_ = withBudget(b.store.Prepare)
	}
	return cmp.Or(err, b.store.Close())
}

// start does all that must succeed before the bot runs. It also returns the failure
// of a first try at [bot.introduce], if that may pass.
func (b *bot) start(ctx context.Context) (unintroduced, err error) {
	if b.Token == "" {
		return nil, errNoToken
	}
	for _, warning := range b.Languages.Warnings() {
		b.log.Warn(warning.Error())
	}
	where := b.StoreOptions(b.log)
	where.Patient, where.Beats = true, true
	if b.Transport == config.Gateway {
		where.ShardCount, where.ShardIDs = b.ShardCount, b.ShardIDs
	}
	if b.store, err = b.openStore(ctx, where); err != nil {
		return nil, err
	}
	// An upgrade of the data takes as long as the data is large, so this has no budget.
	if err := b.store.Prepare(ctx); err != nil {
		return nil, err
	}
	if err := b.store.FinishUpgrade(ctx); err != nil {
		b.log.Warn("some leaderboards are left to the next sweep", "error", err)
	}
	ctx, cancel := context.WithTimeout(ctx, startBudget)
	defer cancel()
	b.metrics.watchStore(b.store)
	b.handler, err = commands.New(commands.Options{
		Store: b.store, Discord: b.api, Members: b.api, Themes: b.Memory.Themes, PrivacyURL: b.PrivacyURL,
		MissShows: time.Duration(b.Memory.MissSeconds * float64(time.Second)),
	})
	if err != nil {
		return nil, err
	}
	if unintroduced = b.introduce(ctx, introduceBudget); isIncurable(unintroduced) {
		return nil, unintroduced
	}
	inspection := b.store.DB.Inspect(ctx)
	for _, risk := range append(inspection.Risks, inspection.Warnings...) {
		b.log.Warn(risk)
	}
	return unintroduced, nil
}

// serve runs everything until ctx ends or a part fails. Interactions stop
// arriving first; those in flight then finish while the store is still open.
func (b *bot) serve(ctx context.Context, unintroduced error) error {
	group, ctx := errgroup.WithContext(ctx)
	if b.Listen != "" {
		group.Go(func() error { return b.serveOn(ctx, "TILEBOT_LISTEN", b.Listen, b.statusHandler(), func() {}) })
	}
	group.Go(func() error { return b.store.DB.Failed(ctx) })
	group.Go(func() error {
		// Nothing waits for these tries, so they can sit out a rate limit.
		introduce := func(ctx context.Context) error { return b.introduce(ctx, time.Hour) }
		const meanwhile = "Discord failed a step of the start; the bot answers what reaches it meanwhile"
		return b.persist(ctx, meanwhile, time.Second, time.Minute, unintroduced, introduce)
	})
	group.Go(func() error {
		defer b.gate.drain()
		if b.Transport == config.HTTP {
			listening := func() { b.setReady(0, true) }
			return b.serveOn(ctx, "TILEBOT_INTERACTIONS_LISTEN", b.InteractionsListen, b.interactionsHandler(), listening)
		}
		return b.runGateway(ctx)
	})
	for _, chore := range []func(context.Context){b.learnTime, b.beat, b.work, b.uploadTiles, b.backUp} {
		group.Go(func() error {
			if await(ctx, b.appKnown) {
				chore(ctx)
			}
			return nil
		})
	}
	return group.Wait()
}

// await reports whether a signal has come before ctx has ended.
func await(ctx context.Context, signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	case <-ctx.Done():
		return false
	}
}

func (b *bot) setReady(shard int, ready bool) {
	if !ready {
		// What has cut off a shard has likely killed these too, and each would cost a reply to find out.
		b.api.Close()
	}
	b.contact.setReady(shard, ready)
	b.announce()
}

// announce prints the invite link, once, as soon as the bot is ready and knows its app.
func (b *bot) announce() {
	if app := b.app.Load(); app != nil && b.contact.allReady() {
		b.announced.Do(func() {
			close(b.reachable)
			link := discord.InviteLink(app.ID)
			_, _ = fmt.Fprintln(b.out, "tilebot is ready. Add it to a server with this link:\n"+link)
		})
	}
}

// Config holds every setting. config.example.toml describes them; start from
// [DefaultConfig] or [LoadConfig].
type Config = config.Config

// DefaultConfig returns the settings that apply where none is given.
func DefaultConfig() Config { return config.Default() }

// LoadConfig returns the defaults, overridden by the TOML file at path if that is
// not empty, and then by the environment. Its error says what to mend.
func LoadConfig(path string) (Config, error) { return config.Load(path) }

// Running is a bot that has started, as [Options.Started] gets it. It is of use until
// [Run] returns.
type Running struct{ bot *bot }

// Store returns the bot's store, which the bot closes.
func (r Running) Store() *state.Store { return r.bot.store }

// CatchUp returns once the posts that are due, such as recaps, have been made. It lets
// a caller move [Options.Now] on without passing any by.
func (r Running) CatchUp(ctx context.Context) error {
	b := r.bot
	if !await(ctx, b.appKnown) {
		return ctx.Err()
	}
	b.working.Lock()
	defer b.working.Unlock()
	err := b.store.Settle(ctx, b.clock.now())
	for _, w := range b.workers() {
		err = errors.Join(err, b.runDue(ctx, w))
	}
	return err
}
