// Package config reads a host's settings from a TOML file and the environment, and checks
// them. An error names a setting as the host wrote it, and quotes no secret.
package config

import (
	"errors"

	"github.com/caarlos0/env/v11"

	"tilebot/commands"
	"tilebot/state"
)

// Config holds every setting. config.example.toml describes them.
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

	Redis  state.Redis `toml:"redis"`
	Memory Memory      `toml:"memory"`
}

// Memory holds the settings of the memory game.
type Memory struct {
	MissSeconds float64          `toml:"miss_seconds" env:"TILEBOT_MISS_SECONDS"`
	Themes      []commands.Theme `toml:"themes" env:"-"`
}

// The transports, by which interactions arrive.
const (
	Gateway = "gateway"
	HTTP    = "http"
)

// Default returns the settings that apply where none is given.
func Default() Config {
	return Config{
		DataDir: "./data", Timezone: "UTC",
		Transport: Gateway, RegisterCommands: true, APIURL: "https://discord.com",
		Freezes: true, LetterTiles: true, RateLimit: 10, MaxInFlight: 1024,
		KeepServersDays: 30, KeepPlayersDays: 730,
		LogLevel: "info", LogFormat: "text",
		Redis:  state.Redis{KeyPrefix: "tilebot:"},
		Memory: Memory{MissSeconds: commands.DefaultMissShows.Seconds()},
	}
}

// Load returns the defaults, overridden by the TOML file at path if that is
// not empty, and then by the environment. Its error says what to mend.
func Load(path string) (Config, error) {
	config := Default()
	var file tomlFile
	if path != "" {
		if err := file.read(path, &config); err != nil {
			return config, err
		}
	}
	variables := environment()
	if err := env.ParseWithOptions(&config, env.Options{Environment: variables}); err != nil {
		return config, explainEnvironment(err, variables)
	}
	_, err := Check(config)
	if value, is := errors.AsType[badValue](err); is && variables[value.variable] == "" {
		err = file.locate(value)
	}
	return config, err
}
