package redis

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// Config says how to reach Redis or Valkey. At most one of URL, Sentinels and
// Cluster is set. The tags name its settings in tilebot's configuration.
type Config struct {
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
	// TLSServerName is the name that every server's certificate must have, in place of
	// its address. It is for a cluster that announces its nodes by IP, and implies TLS.
	TLSServerName string `toml:"tls_server_name" env:"REDIS_TLS_SERVER_NAME"`
	// KeyPrefix starts every key. The default is "tilebot:".
	KeyPrefix string `toml:"key_prefix" env:"REDIS_KEY_PREFIX"`
}

const (
	defaultPrefix = "tilebot:"
	// callTimeout lets a player hear of a hung Redis inside Discord's 3 s.
	callTimeout = 1500 * time.Millisecond
)

// A prefix has no braces, which would change hash tags, and nothing that SCAN
// takes for a pattern.
var validPrefix = regexp.MustCompile(`^[\w:./-]{1,40}$`)

// addresses counts the ways in which a server has been named.
func (r Config) addresses() (ways int) {
	for _, set := range []bool{r.URL != "", len(r.Cluster) > 0, len(r.Sentinels) > 0} {
		if set {
			ways++
		}
	}
	return ways
}

// Configured reports whether r names a server. If not, the embedded store is used.
func (r Config) Configured() bool { return r.addresses() > 0 }

// Check returns what is wrong with the settings, as far as that shows without a call.
func (r Config) Check() error {
	isURL := func(address string) bool { return strings.ContainsAny(address, "/@") }
	switch {
	case r.addresses() > 1:
		return errors.New("set only one of REDIS_URL, REDIS_CLUSTER and REDIS_SENTINELS")
	case (len(r.Sentinels) > 0) != (r.SentinelMaster != ""):
		return errors.New("REDIS_SENTINELS and REDIS_SENTINEL_MASTER go together; set both or neither")
	case slices.ContainsFunc(slices.Concat(r.Cluster, r.Sentinels), isURL):
		// The value may hold a password, so it is not quoted.
		return errors.New("REDIS_CLUSTER and REDIS_SENTINELS take host:port, not URLs; " +
			"put a user and password in REDIS_USERNAME and REDIS_PASSWORD")
	case !r.Configured() && (r.TLS || r.Username+r.Password+r.CAFile+r.TLSServerName != ""):
		return errors.New("a Redis user, password or TLS is set, but no address; " +
			"set REDIS_URL, or clear those to use the embedded store")
	case !validPrefix.MatchString(cmp.Or(r.KeyPrefix, defaultPrefix)):
		return fmt.Errorf("REDIS_KEY_PREFIX %q may hold only letters, digits and _ : . / -, up to 40 in all",
			r.KeyPrefix)
	}
	return nil
}

func (r Config) clientOptions() (*redis.UniversalOptions, error) {
	const bufferSize = 4 << 10
	options := &redis.UniversalOptions{
		Addrs: r.Cluster, IsClusterMode: len(r.Cluster) > 0,
		Username: r.Username, Password: r.Password,

		// RESP3 costs a check for pushed messages on every call.
		Protocol: 2,
		// The transaction loop does the retrying: it alone knows what is safe.
		MaxRetries: -1, DialerRetries: 1,
		DialTimeout: callTimeout, ReadTimeout: callTimeout, WriteTimeout: callTimeout, PoolTimeout: callTimeout,
		ContextTimeoutEnabled: true,
		// The default buffers, of 32 and 128 KiB, would be a tenth of the bot's memory.
		PoolSize: 64, ReadBufferSize: bufferSize, WriteBufferSize: bufferSize,
		PipelineReadBufferSize: bufferSize, PipelineWriteBufferSize: bufferSize,
		DisableIdentity:          true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
	if len(r.Sentinels) > 0 {
		options.Addrs, options.MasterName = r.Sentinels, r.SentinelMaster
		options.SentinelUsername, options.SentinelPassword = r.SentinelUsername, r.SentinelPassword
	}
	if r.URL != "" {
		parsed, err := redis.ParseURL(r.URL)
		if err != nil {
			// The parser's message may quote the URL, password and all.
			return nil, errors.New("REDIS_URL is not a Redis address; " +
				"write it as redis://[user:password@]host[:port][/db], with special characters percent-encoded")
		}
		options.Addrs, options.DB, options.TLSConfig = []string{parsed.Addr}, parsed.DB, parsed.TLSConfig
		options.Username, options.Password = cmp.Or(r.Username, parsed.Username), cmp.Or(r.Password, parsed.Password)
	}
	if (r.TLS || r.CAFile+r.TLSServerName != "") && options.TLSConfig == nil {
		options.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	if r.TLSServerName != "" {
		options.TLSConfig.ServerName = r.TLSServerName
	}
	if r.CAFile != "" {
		pem, err := os.ReadFile(r.CAFile)
		if err != nil {
			return nil, fmt.Errorf("cannot read REDIS_CA_FILE: %w", err)
		}
		options.TLSConfig.RootCAs = x509.NewCertPool()
		if !options.TLSConfig.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("REDIS_CA_FILE %s holds no PEM certificate", r.CAFile)
		}
	}
	return options, nil
}
