package state

import (
	"log/slog"
	"time"

	"tilebot/internal/store"
)

// Options says where a [Store] keeps its data.
type Options struct {
	// Redis is the server to use. With none set, the embedded store in Dir is.
	Redis Redis
	Dir   string
	// Existing keeps [Open] from making an embedded store. Where there is none, its
	// error matches [io/fs.ErrNotExist].
	Existing bool
	// Patient has [Open] wait for a Redis that may be starting up.
	Patient bool
	// Zone is where the day turns when neither player nor server has chosen. The
	// default is UTC.
	Zone *time.Location
	// Log gets the failures that the store recovers from. The default is none.
	Log *slog.Logger
	// NoFreezes keeps streaks from earning or spending freezes.
	NoFreezes bool
	// Beats says that this process calls [Store.Beat] while it is answering.
	Beats bool
	// ShardIDs are set if this process answers only those of ShardCount shards.
	ShardCount int
	ShardIDs   []int
	// Languages come from [OpenLanguages]. The default is those that are built in.
	Languages *Languages
}

// Redis says how to reach Redis or Valkey. At most one of URL, Sentinels and
// Cluster is set. The tags name its settings in tilebot's configuration.
type Redis struct {
	// URL names a single server: redis://[user:password@]host[:port][/db], with
	// rediss:// for TLS, or unix://path.
	URL string `toml:"url" env:"REDIS_URL"`
	// Cluster lists host:port of some nodes of a Redis Cluster.
	Cluster []string `toml:"cluster" env:"REDIS_CLUSTER"`
	// Sentinels lists host:port of the sentinels that watch SentinelMaster.
	Sentinels        []string `toml:"sentinels" env:"REDIS_SENTINELS"`
	SentinelMaster   string   `toml:"sentinel_master" env:"REDIS_SENTINEL_MASTER"`
	SentinelUsername string   `toml:"sentinel_username" env:"REDIS_SENTINEL_USERNAME"`
	SentinelPassword string   `toml:"sentinel_password" env:"REDIS_SENTINEL_PASSWORD"`

	// Username and Password win over those in URL.
	Username string `toml:"username" env:"REDIS_USERNAME"`
	Password string `toml:"password" env:"REDIS_PASSWORD"`
	TLS      bool   `toml:"tls" env:"REDIS_TLS"`
	// CAFile holds the PEM certificates to trust in place of the system's, and
	// implies TLS.
	CAFile string `toml:"ca_file" env:"REDIS_CA_FILE"`
	// KeyPrefix starts every key. The default is "tilebot:".
	KeyPrefix string `toml:"key_prefix" env:"REDIS_KEY_PREFIX"`
}

// Configured reports whether r names a server. If not, the embedded store is used.
func (r Redis) Configured() bool { return store.Redis(r).Configured() }
