// Package demo runs the unchanged bot against the stand-in for Discord, and
// serves a page on 127.0.0.1 in which to play. The page is a small Discord
// client: it draws the commands and messages that the bot sends, and knows no
// game rules. On request, a crowd plays the people whom no visitor is playing.
package demo

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/alicebob/miniredis/v2"
	"golang.org/x/sync/errgroup"

	"tilebot/bot"
)

// Options is what [Run] needs. The demo reads no setting from anywhere else, so
// it cannot reach a real store or Discord.
type Options struct {
	// Port is the page's port on 127.0.0.1. Zero takes a free one.
	Port uint16
	// DataDir is where the games are kept from run to run. If it is empty, none are.
	// One that a real bot or another demo uses is refused.
	DataDir string
	// Version is the bot's.
	Version string
	// Ready is called with the page's address once the bot can be played.
	Ready func(url string)
	// Log gets the bot's warnings. It defaults to nowhere.
	Log io.Writer
}

// Run serves the demo until ctx ends.
func Run(ctx context.Context, options Options) error {
	stage, err := newStage(defaultCast(), time.Now())
	if err != nil {
		return err
	}
	defer stage.discord.Close()
	stage.opening = "wordle-admin panel"
	return stage.run(ctx, options)
}

func (s *stage) run(ctx context.Context, options Options) (err error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", options.Port))
	if err != nil {
		return fmt.Errorf("cannot serve the demo's page (%w); leave out --port to take a free one", err)
	}
	defer listener.Close()
	s.kept = options.DataDir != ""
	if !s.kept {
		if options.DataDir, err = os.MkdirTemp("", "tilebot-demo-"); err != nil {
			return fmt.Errorf("cannot make a temporary directory for the demo's data: %w", err)
		}
		defer func() { err = cmp.Or(err, os.RemoveAll(options.DataDir)) }()
	}
	file, err := openDataDir(options.DataDir)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	s.archive = &archive{file: file, stage: s}
	if err := s.archive.restore(); err != nil {
		return err
	}
	return cmp.Or(s.play(ctx, listener, options), s.archive.save(0))
}

// play runs the bot and serves the page, until ctx ends or either fails.
func (s *stage) play(ctx context.Context, listener net.Listener, options Options) error {
	config := bot.DefaultConfig()
	config.Token, config.APIURL, config.LogLevel = s.discord.Token(), s.discord.URL(), "warn"
	config.DataDir = filepath.Join(options.DataDir, botStoreName)
	if !s.kept {
		// With nothing to keep, the demo shows the bot's real WATCH/MULTI.
		s.redis, config.Redis.Password = miniredis.NewMiniRedis(), rand.Text()
		s.redis.RequireAuth(config.Redis.Password)
		if err := s.redis.Start(); err != nil {
			return fmt.Errorf("cannot start the demo's store: %w", err)
		}
		defer s.redis.Close()
		config.Redis.URL = "redis://" + s.redis.Addr()
	}
	// Its visitors skip months at a click.
	config.KeepServersDays, config.KeepPlayersDays = 0, 0
	started := make(chan bot.Running, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.archive.keepSaving(ctx) })
	group.Go(func() error {
		s.crowd.run(ctx)
		return nil
	})
	group.Go(func() error {
		return bot.Run(ctx, bot.Options{
			Config: config, Version: options.Version, Log: options.Log, Now: s.discord.Now,
			Started: func(running bot.Running) { started <- running },
		})
	})
	group.Go(func() error {
		if s.discord.Gateway().WaitReady(ctx, 1) == nil {
			s.bot = <-started
			if err := s.open(ctx); err != nil && ctx.Err() == nil && options.Log != nil {
				fmt.Fprintln(options.Log, "the demo starts with an empty channel:", err)
			}
			options.Ready("http://" + listener.Addr().String())
			return serve(ctx, listener, s.handler())
		}
		return nil
	})
	return group.Wait()
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	// Close does not reach a WebSocket, which ends with its request's context.
	server.BaseContext = func(net.Listener) context.Context { return ctx }
	// Event streams never end by themselves, so there is nothing to drain.
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("the demo's page stopped: %w", err)
	}
	return nil
}
