package bot

import "tilebot/internal/config"

// Config holds every setting. config.example.toml describes them; start from
// [DefaultConfig] or [LoadConfig].
type Config = config.Config

// DefaultConfig returns the settings that apply where none is given.
func DefaultConfig() Config { return config.Default() }

// LoadConfig returns the defaults, overridden by the TOML file at path if that is
// not empty, and then by the environment. Its error says what to mend.
func LoadConfig(path string) (Config, error) { return config.Load(path) }
