package bot

import (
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

	"github.com/caarlos0/env/v11"

	"tilebot/commands"
	"tilebot/internal/discord/gateway"
	"tilebot/internal/game/calendar"
	"tilebot/internal/view"
	"tilebot/state"
)

// Config holds every setting. config.example.toml describes them; start from
// [DefaultConfig] or [LoadConfig].
type Config struct {
	Token        string `toml:"token" env:"DISCORD_TOKEN"`
	DataDir      string `toml:"data_dir" env:"TILEBOT_DATA_DIR"`
	Timezone     string `toml:"timezone" env:"TILEBOT_TIMEZONE"`
	LanguagesDir string `toml:"languages_dir" env:"TILEBOT_LANGUAGES_DIR"`

	Transport          string `toml:"transport" env:"TILEBOT_TRANSPORT"`
	PublicKey          string `toml:"public_key" env:"DISCORD_PUBLIC_KEY"`
	InteractionsListen string `toml:"interactions_listen" env:"TILEBOT_INTERACTIONS_LISTEN"`
	ShardCount         int    `toml:"shard_count" env:"TILEBOT_SHARD_COUNT"`
	ShardIDs           []int  `toml:"shard_ids" env:"TILEBOT_SHARD_IDS"`
	RegisterCommands   bool   `toml:"register_commands" env:"TILEBOT_REGISTER_COMMANDS"`
	APIURL             string `toml:"api_url" env:"TILEBOT_API_URL"`

	Freezes     bool `toml:"freezes" env:"TILEBOT_FREEZES"`
	LetterTiles bool `toml:"letter_tiles" env:"TILEBOT_LETTER_TILES"`
	RateLimit   int  `toml:"rate_limit" env:"TILEBOT_RATE_LIMIT"`
	MaxInFlight int  `toml:"max_in_flight" env:"TILEBOT_MAX_IN_FLIGHT"`

	KeepServersDays int    `toml:"keep_servers_days" env:"TILEBOT_KEEP_SERVERS_DAYS"`
	KeepPlayersDays int    `toml:"keep_players_days" env:"TILEBOT_KEEP_PLAYERS_DAYS"`
	PrivacyURL      string `toml:"privacy_url" env:"TILEBOT_PRIVACY_URL"`

	Listen    string `toml:"listen" env:"TILEBOT_LISTEN"`
	LogLevel  string `toml:"log_level" env:"TILEBOT_LOG_LEVEL"`
	LogFormat string `toml:"log_format" env:"TILEBOT_LOG_FORMAT"`

	Redis  state.Redis  `toml:"redis"`
	Memory MemoryConfig `toml:"memory"`
}

// MemoryConfig holds the settings of the memory game.
type MemoryConfig struct {
	MissSeconds float64          `toml:"miss_seconds" env:"TILEBOT_MISS_SECONDS"`
	Themes      []commands.Theme `toml:"themes" env:"-"`
}

const (
	transportGateway = "gateway"
	transportHTTP    = "http"
)

// mostDaysKept is a century, well within a [time.Duration].
const (
	mostDaysKept      = 36500
	daysKeptComplaint = "must be between 1 and 36500 days, or 0 to keep the data for good"
)

// DefaultConfig returns the settings that apply where none is given.
func DefaultConfig() Config {
	return Config{
		DataDir: "./data", Timezone: "UTC",
		Transport: transportGateway, RegisterCommands: true, APIURL: "https://discord.com",
		Freezes: true, LetterTiles: true, RateLimit: 10, MaxInFlight: 1024,
		KeepServersDays: 30, KeepPlayersDays: 730,
		LogLevel: "info", LogFormat: "text",
		Redis:  state.Redis{KeyPrefix: "tilebot:"},
		Memory: MemoryConfig{MissSeconds: commands.DefaultMissShows.Seconds()},
	}
}

// LoadConfig returns the defaults, overridden by the TOML file at path if that is
// not empty, and then by the environment. Its error says what to mend.
func LoadConfig(path string) (Config, error) {
	config := DefaultConfig()
	var file configFile
	var err error
	if path != "" {
		if file, err = readConfigFile(path); err != nil {
			return config, err
		}
		if err := file.decode(&config); err != nil {
			return config, err
		}
	}
	variables := environment()
	if err := env.ParseWithOptions(&config, env.Options{Environment: variables}); err != nil {
		return config, explainEnvironment(err, variables)
	}
	_, err = config.parse()
	if value, is := errors.AsType[badValue](err); is && variables[value.variable] == "" {
		err = file.locate(value)
	}
	return config, err
}

// settings is a Config that has been checked, with its values in usable form.
type settings struct {
	Config
	zone      *time.Location
	api       *url.URL
	Key       ed25519.PublicKey
	level     slog.Level
	languages *state.Languages
	// Zero is for good.
	KeepServers, KeepPlayers time.Duration
}

func (c Config) parse() (s settings, err error) {
	// People copy the token with a line end, or from an Authorization header.
	c.Token = strings.TrimPrefix(strings.TrimSpace(c.Token), "Bot ")
	s.Config = c
	zone, near := calendar.FindZone(c.Timezone)
	if s.zone, err = calendar.LoadZone(zone); err != nil {
		example := "Europe/Berlin"
		if len(near) > 0 {
			example = near[0].Zone
		}
		return s, bad("TILEBOT_TIMEZONE", fmt.Sprintf("is %q, which is not a time zone; use a name such as %s", c.Timezone, example))
	}
	s.api, err = url.Parse(c.APIURL)
	if err != nil || s.api.Scheme != "http" && s.api.Scheme != "https" || s.api.Host == "" || s.api.User != nil || strings.Trim(s.api.Path, "/") != "" {
		return s, bad("TILEBOT_API_URL", "must be a scheme and a host with no path, such as http://127.0.0.1:8080")
	}
	s.Key, err = hex.DecodeString(strings.TrimSpace(c.PublicKey))
	overHTTP := c.Transport == transportHTTP
	switch {
	case !overHTTP && c.Transport != transportGateway:
		return s, mustBe("TILEBOT_TRANSPORT", c.Transport, "gateway or http")
	case overHTTP && (err != nil || len(s.Key) != ed25519.PublicKeySize):
		return s, errors.New("the http transport needs DISCORD_PUBLIC_KEY (public_key in the file): the 64 hex digits under General Information in the developer portal")
	case overHTTP && c.InteractionsListen == "":
		return s, errors.New("the http transport needs TILEBOT_INTERACTIONS_LISTEN (interactions_listen in the file), an address such as :8080")
	case strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return s, bad("DISCORD_TOKEN", "has a space or other stray character in it; copy it again from the Bot page of the developer portal")
	case !isListenAddress(c.Listen):
		return s, mustBe("TILEBOT_LISTEN", c.Listen, "host:port, such as 127.0.0.1:9090")
	case !isListenAddress(c.InteractionsListen):
		return s, mustBe("TILEBOT_INTERACTIONS_LISTEN", c.InteractionsListen, "host:port, such as :8080")
	case c.RateLimit < 0:
		return s, bad("TILEBOT_RATE_LIMIT", "cannot be negative; use 0 for no limit")
	case c.MaxInFlight < 1:
		return s, bad("TILEBOT_MAX_IN_FLIGHT", "must be at least 1")
	case c.KeepServersDays < 0 || c.KeepServersDays > mostDaysKept:
		return s, bad("TILEBOT_KEEP_SERVERS_DAYS", daysKeptComplaint)
	case c.KeepPlayersDays < 0 || c.KeepPlayersDays > mostDaysKept:
		return s, bad("TILEBOT_KEEP_PLAYERS_DAYS", daysKeptComplaint)
	case c.PrivacyURL != "" && !view.IsLink(c.PrivacyURL):
		return s, mustBe("TILEBOT_PRIVACY_URL", c.PrivacyURL, fmt.Sprintf("a web address of up to %d characters with no spaces, such as https://example.org/privacy", view.MostLinkLength))
	case !(c.Memory.MissSeconds >= 0.1 && c.Memory.MissSeconds <= 10):
		return s, bad("TILEBOT_MISS_SECONDS", "must be between 0.1 and 10")
	case s.level.UnmarshalText([]byte(c.LogLevel)) != nil:
		return s, mustBe("TILEBOT_LOG_LEVEL", c.LogLevel, "debug, info, warn or error")
	case c.LogFormat != "text" && c.LogFormat != "json":
		return s, mustBe("TILEBOT_LOG_FORMAT", c.LogFormat, "text or json")
	}
	s.KeepServers, s.KeepPlayers = time.Duration(c.KeepServersDays)*24*time.Hour, time.Duration(c.KeepPlayersDays)*24*time.Hour
	if err := gateway.CheckShards(c.ShardCount, c.ShardIDs); err != nil {
		return s, fmt.Errorf("TILEBOT_SHARD_COUNT and TILEBOT_SHARD_IDS (shard_count and shard_ids in the file): %w", err)
	}
	if len(c.ShardIDs) > 0 && len(c.ShardIDs) < c.ShardCount && !c.Redis.Configured() {
		return s, bad("TILEBOT_SHARD_IDS", "leaves shards to other processes, which cannot share the embedded store; set REDIS_URL")
	}
	if _, err = commands.New(commands.Options{Themes: c.Memory.Themes}); err != nil || c.LanguagesDir == "" {
		return s, err
	}
	if info, err := os.Stat(c.LanguagesDir); err != nil || !info.IsDir() {
		return s, bad("TILEBOT_LANGUAGES_DIR", fmt.Sprintf("is %q, which is not a folder that I can read", c.LanguagesDir))
	}
	if s.languages, err = state.OpenLanguages(os.DirFS(c.LanguagesDir)); err != nil {
		return s, fmt.Errorf("the languages in %s need mending:\n%w", c.LanguagesDir, err)
	}
	return s, nil
}

func isListenAddress(address string) bool {
	_, _, err := net.SplitHostPort(address)
	return address == "" || err == nil
}

func (s settings) logger(to io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.level}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}

func (s settings) storeOptions(log *slog.Logger) state.Options {
	return state.Options{Redis: s.Redis, Dir: s.DataDir, Zone: s.zone, Log: log, NoFreezes: !s.Freezes, Languages: s.languages}
}

// StoreOptions returns what [state.Open] needs to open the configured store.
func (c Config) StoreOptions() (state.Options, error) {
	s, err := c.parse()
	return s.storeOptions(nil), err
}
