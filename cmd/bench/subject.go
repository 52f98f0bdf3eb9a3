package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/fakediscord"
	"tilebot/internal/language"
	"tilebot/internal/view/tiles"
	"tilebot/state"
)

// setup describes a bot to measure. Settings that it leaves out are the defaults.
type setup struct {
	// name is what a report calls it.
	name string
	// players is the size of the population that its store starts with.
	players        int
	embedded, http bool
	// baseline runs the empty discordgo bot in place of tilebot.
	baseline bool
	// quickMisses shows a miss for quickMiss, which costs the same and is over sooner.
	quickMisses bool
	// newcomers starts with an empty store, which the players fill as they play.
	newcomers bool
	// portable has the bot's own program import the population, so that it can be another checkout's.
	portable bool
	// cluster keeps a portable population on a Redis Cluster. proxied counts round trips to one Redis.
	cluster, proxied bool
	// allRounders puts the population on every leaderboard; see [allRounders].
	allRounders bool
	// program is the build of tilebot to run, if not this checkout's.
	program string
	// replicas is how many more processes share the store. It needs http and Redis.
	replicas int
	// observed serves the bot's metrics, and keeps every version of every message.
	observed bool
	// furnish, if set, adds to the population before the bot starts.
	furnish func(context.Context, *subject, *state.Store) error
}

const (
	quickMiss = 200 * time.Millisecond
	// crowded is how many interactions await their answer at once, by default.
	crowded = 32
)

// subject is a running bot with its stand-in and its store.
type subject struct {
	setup
	// process is that of the first of bots, or the baseline's.
	*process
	bots    []botProcess
	discord *fakediscord.Server
	channel fakediscord.Channel
	store   state.Options
	redis   *redisServer // nil unless the store is Redis
	// nodes has each Redis server of the store.
	nodes []*redisServer
	proxy *proxy // nil unless proxied
	// env has the settings that all of bots share.
	env []string
	// redisBytes is the memory that Redis took for the population.
	redisBytes int

	// turns holds a token for each interaction that awaits its answer.
	turns chan struct{}
	asked atomic.Int64
	// boards has each player's memory board, once dealt.
	boards []*fakediscord.Message
}

// startSubject starts a bot at [morningAfter].
func (l *lab) startSubject(ctx context.Context, setup setup) (s *subject, err error) {
	s = &subject{setup: setup, turns: make(chan struct{}, crowded), boards: make([]*fakediscord.Message, setup.players)}
	if s.discord, err = fakediscord.Start(fakediscord.Options{NoHistory: !setup.observed}); err != nil {
		return nil, err
	}
	l.onStop(s.discord.Close)
	s.discord.SetTime(morningAfter)
	s.channel = s.discord.AddChannel(s.discord.AddGuild(fakediscord.Guild{ID: strconv.Itoa(serverID), Name: "Games"}), "general")
	// The limiter does its work, but these players are too quick for its default.
	s.env = []string{"DISCORD_TOKEN=" + s.discord.Token(), "TILEBOT_API_URL=" + s.discord.URL(), "TILEBOT_RATE_LIMIT=10000"}
	if setup.baseline {
		s.process, err = l.start(ctx, "is ready", s.env, l.program("baseline"))
		return s, err
	}
	store, err := l.prepareStore(ctx, s)
	if err != nil {
		return nil, err
	}
	s.env = append(s.env, store)
	if setup.quickMisses {
		s.env = append(s.env, fmt.Sprint("TILEBOT_MISS_SECONDS=", quickMiss.Seconds()))
	}
	var endpoints []string
	for range 1 + setup.replicas {
		bot, err := l.startBot(ctx, s)
		if err != nil {
			return nil, err
		}
		s.bots, endpoints = append(s.bots, bot), append(endpoints, bot.endpoint)
	}
	if s.process = s.bots[0].process; setup.http {
		s.discord.SetEndpoints(endpoints...)
	}
	return s, nil
}

// prepareStore returns the setting that names a newly populated store.
func (l *lab) prepareStore(ctx context.Context, s *subject) (setting string, err error) {
	switch {
	case s.embedded:
		s.store.Dir, err = os.MkdirTemp(l.dir, "data")
		setting = "TILEBOT_DATA_DIR=" + s.store.Dir
	case s.cluster:
		if s.nodes, err = l.startCluster(ctx); err != nil {
			return "", err
		}
		setting = "REDIS_CLUSTER=" + s.nodes[0].client.Options().Addr
	default:
		if s.redis, err = l.startRedis(ctx); err != nil {
			return "", err
		}
		s.nodes, s.store.Redis.URL, setting = []*redisServer{s.redis}, s.redis.url, "REDIS_URL="+s.redis.url
	}
	switch {
	case err != nil, s.newcomers:
	case s.portable:
		err = l.importPortable(ctx, s, setting)
	case s.embedded:
		err = l.populate(ctx, s)
	default:
		s.redisBytes, err = s.redis.growth(ctx, "Memory", "used_memory", func() error { return l.populate(ctx, s) })
	}
	if err != nil || !s.proxied {
		return setting, err
	}
	if s.proxy, err = l.startProxy(s.redis.client.Options().Addr); err != nil {
		return "", err
	}
	return "REDIS_URL=redis://" + s.proxy.address, nil
}

// startSubjects starts bots, and waits until each has uploaded its tiles.
func (l *lab) startSubjects(ctx context.Context, setups ...setup) ([]*subject, error) {
	subjects := make([]*subject, len(setups))
	for i, setup := range setups {
		var err error
		if subjects[i], err = l.startSubject(ctx, setup); err != nil {
			return nil, err
		}
	}
	for _, s := range subjects {
		if err := s.discord.WaitUntil(ctx, func() bool {
			return s.baseline || len(s.discord.Emojis()) == len(tiles.All(language.English().Letters()))
		}); err != nil {
			return nil, err
		}
	}
	return subjects, nil
}

func (s *subject) player(n int) *fakediscord.Client { return s.playerIn(s.channel, n) }

func (s *subject) playerIn(channel fakediscord.Channel, n int) *fakediscord.Client {
	return s.discord.Client(fakediscord.User{ID: playerID(n).Text(), Username: playerName(n)}, channel)
}

// ask waits for a turn, makes an interaction, and returns its answer. A figure
// counts only if the bot did the work, so any answer without want is an error.
func (s *subject) ask(ctx context.Context, want string, mint func() *fakediscord.Interaction) (fakediscord.Answer, error) {
	s.turns <- struct{}{}
	defer func() { <-s.turns }()
	s.asked.Add(1)
	answer, err := mint().Wait(ctx)
	switch {
	case err != nil:
	case answer.Message == nil:
		err = fmt.Errorf("an answer of type %d has no message", answer.Callback)
	case !strings.Contains(answer.Message.Text(), want):
		err = fmt.Errorf("an answer lacks %q: %s", want, answer.Message.Text())
	}
	return answer, err
}

// cpuPerAsk returns the CPU time that p uses for each interaction of work.
func (s *subject) cpuPerAsk(p *process, work func() error) (time.Duration, error) {
	before := s.asked.Load()
	cpu, err := p.cpuDuring(work)
	return cpu / time.Duration(max(1, s.asked.Load()-before)), err
}

// forEach runs do for count numbers from first, up to 4,096 at once, and stops
// at the first error.
func forEach(ctx context.Context, first, count int, do func(ctx context.Context, n int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(4096)
	for n := first; n < first+count && groupCtx.Err() == nil; n++ {
		group.Go(func() error { return do(groupCtx, n) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
