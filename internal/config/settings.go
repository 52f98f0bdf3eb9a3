package config

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord/gateway"
	"tilebot/internal/game/calendar"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state"
)

// Settings is a Config that has been checked, with its values in usable form.
type Settings struct {
	Config
	API *url.URL
	// Key is the public key, which only the HTTP transport needs.
	Key       ed25519.PublicKey
	Languages *language.Set
	// Zero is for good.
	KeepServers, KeepPlayers time.Duration

	zone  *time.Location
	level slog.Level
}

// Check returns the settings of c, or the first thing in it to mend.
func Check(c Config) (Settings, error) {
	// People copy the token with a line end, or from an Authorization header.
	c.Token = strings.TrimPrefix(strings.TrimSpace(c.Token), "Bot ")
	s := Settings{
		Config:      c,
		KeepServers: time.Duration(c.KeepServersDays) * 24 * time.Hour,
		KeepPlayers: time.Duration(c.KeepPlayersDays) * 24 * time.Hour,
	}
	err := cmp.Or(s.findZone(), s.parseAPI(), s.checkTransport(), s.checkValues(), s.checkShards(), s.checkThemes())
	if err == nil && c.LanguagesDir != "" {
		err = s.openLanguages()
	}
	return s, err
}

func (s *Settings) findZone() (err error) {
	zone, near := calendar.FindZone(s.Timezone)
	if s.zone, err = calendar.LoadZone(zone); err == nil {
		return nil
	}
	example := "Europe/Berlin"
	if len(near) > 0 {
		example = near[0].Zone
	}
	return bad("TILEBOT_TIMEZONE", "is %q, which is not a time zone; use a name such as %s", s.Timezone, example)
}

func (s *Settings) parseAPI() error {
	api, err := url.Parse(s.APIURL)
	isWeb := err == nil && (api.Scheme == "http" || api.Scheme == "https")
	if !isWeb || api.Host == "" || api.User != nil || strings.Trim(api.Path, "/") != "" {
		return bad("TILEBOT_API_URL", "must be a scheme and a host with no path, such as http://127.0.0.1:8080")
	}
	s.API = api
	return nil
}

func (s *Settings) checkTransport() (err error) {
	s.Key, err = hex.DecodeString(strings.TrimSpace(s.PublicKey))
	switch {
	case s.Transport == Gateway:
	case s.Transport != HTTP:
		return mustBe("TILEBOT_TRANSPORT", s.Transport, "gateway or http")
	case err != nil || len(s.Key) != ed25519.PublicKeySize:
		return errors.New("the http transport needs DISCORD_PUBLIC_KEY (public_key in the file): " +
			"the 64 hex digits under General Information in the developer portal")
	case s.InteractionsListen == "":
		return errors.New("the http transport needs TILEBOT_INTERACTIONS_LISTEN (interactions_listen in the file), " +
			"an address such as :8080")
	}
	return nil
}

func (s *Settings) checkValues() error {
	// A century is well within a time.Duration.
	const mostDays, daysWanted = 36500, "must be between 1 and %d days, or 0 to keep the data for good"
	switch {
	case strings.ContainsFunc(s.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return bad("DISCORD_TOKEN",
			"has a space or other stray character in it; copy it again from the Bot page of the developer portal")
	case !isListenAddress(s.Listen):
		return mustBe("TILEBOT_LISTEN", s.Listen, "host:port, such as 127.0.0.1:9090")
	case !isListenAddress(s.InteractionsListen):
		return mustBe("TILEBOT_INTERACTIONS_LISTEN", s.InteractionsListen, "host:port, such as :8080")
	case s.RateLimit < 0:
		return bad("TILEBOT_RATE_LIMIT", "cannot be negative; use 0 for no limit")
	case s.MaxInFlight < 1:
		return bad("TILEBOT_MAX_IN_FLIGHT", "must be at least 1")
	case s.KeepServersDays < 0 || s.KeepServersDays > mostDays:
		return bad("TILEBOT_KEEP_SERVERS_DAYS", daysWanted, mostDays)
	case s.KeepPlayersDays < 0 || s.KeepPlayersDays > mostDays:
		return bad("TILEBOT_KEEP_PLAYERS_DAYS", daysWanted, mostDays)
	case s.PrivacyURL != "" && !view.IsLink(s.PrivacyURL):
		const wanted = "a web address of up to %d characters with no spaces, such as https://example.org/privacy"
		return mustBe("TILEBOT_PRIVACY_URL", s.PrivacyURL, fmt.Sprintf(wanted, view.MostLinkLength))
	case !(s.Memory.MissSeconds >= 0.1 && s.Memory.MissSeconds <= 10):
		return bad("TILEBOT_MISS_SECONDS", "must be between 0.1 and 10")
	case s.level.UnmarshalText([]byte(s.LogLevel)) != nil:
		return mustBe("TILEBOT_LOG_LEVEL", s.LogLevel, "debug, info, warn or error")
	case s.LogFormat != "text" && s.LogFormat != "json":
		return mustBe("TILEBOT_LOG_FORMAT", s.LogFormat, "text or json")
	}
	return nil
}

func isListenAddress(address string) bool {
	_, _, err := net.SplitHostPort(address)
	return address == "" || err == nil
}

func (s *Settings) checkShards() error {
	if err := gateway.CheckShards(s.ShardCount, s.ShardIDs); err != nil {
		return fmt.Errorf("TILEBOT_SHARD_COUNT and TILEBOT_SHARD_IDS (shard_count and shard_ids in the file): %w", err)
	}
	if len(s.ShardIDs) > 0 && len(s.ShardIDs) < s.ShardCount && !s.Redis.Configured() {
		return bad("TILEBOT_SHARD_IDS",
			"leaves shards to other processes, which cannot share the embedded store; set REDIS_URL")
	}
	return nil
}

func (s *Settings) checkThemes() error {
	_, err := commands.New(commands.Options{Themes: s.Memory.Themes})
	return err
}

func (s *Settings) openLanguages() (err error) {
	if info, err := os.Stat(s.LanguagesDir); err != nil || !info.IsDir() {
		return bad("TILEBOT_LANGUAGES_DIR", "is %q, which is not a folder that I can read", s.LanguagesDir)
	}
	if s.Languages, err = language.Open(os.DirFS(s.LanguagesDir)); err != nil {
		return fmt.Errorf("the languages in %s need mending:\n%w", s.LanguagesDir, err)
	}
	return nil
}

// Logger returns one of the configured level and format.
func (s *Settings) Logger(to io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.level}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}

// StoreOptions returns what [state.Open] needs to open the configured store. log may be nil.
func (s *Settings) StoreOptions(log *slog.Logger) state.Options {
	return state.Options{
		Redis: s.Redis, Dir: s.DataDir, Zone: s.zone, Log: log, NoFreezes: !s.Freezes, Languages: s.Languages,
	}
}
