package link

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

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

const (
	defaultPrefix = "tilebot:"
	// callTimeout lets a player hear of a hung Redis inside Discord's 3 s.
	callTimeout = 1500 * time.Millisecond
	// startsWithin is how long a Redis that is started along with the bot may take to
	// listen. After that, its address is taken to be wrong.
	startsWithin = 8 * time.Second
)

// A prefix has no braces, which would change hash tags, and nothing that SCAN
// takes for a pattern.
var validPrefix = regexp.MustCompile(`^[\w:./-]{1,40}$`)

var inQuotes = regexp.MustCompile(`^(".*"|'.*')$`)

// addresses counts the ways in which a server has been named.
func (r Redis) addresses() (ways int) {
	for _, set := range []bool{r.URL != "", len(r.Cluster) > 0, len(r.Sentinels) > 0} {
		if set {
			ways++
		}
	}
	return ways
}

// Configured reports whether r names a server. If not, the embedded store is used.
func (r Redis) Configured() bool { return r.addresses() > 0 }

// Check returns what is wrong with the settings, as far as that shows without a call.
func (r Redis) Check() error {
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
	case !r.Configured() && (r.TLS || r.Username+r.Password+r.CAFile != ""):
		return errors.New("a Redis user, password or TLS is set, but no address; " +
			"set REDIS_URL, or clear those to use the embedded store")
	case !validPrefix.MatchString(cmp.Or(r.KeyPrefix, defaultPrefix)):
		return fmt.Errorf("REDIS_KEY_PREFIX %q may hold only letters, digits and _ : . / -, up to 40 in all",
			r.KeyPrefix)
	}
	return nil
}

// Dial connects to the Redis that config names. If patient, it waits for one that may be starting up.
func Dial(ctx context.Context, config Redis, patient bool, log *slog.Logger) (*Link, error) {
	options, err := config.clientOptions()
	if err != nil {
		return nil, err
	}
	l := &Link{Prefix: cmp.Or(config.KeyPrefix, defaultPrefix), sentinels: len(config.Sentinels) > 0}
	l.dial = func() redis.UniversalClient { return redis.NewUniversalClient(options) }
	l.current.Store(new(l.dial()))
	where, passwords := strings.Join(options.Addrs, ", "), []string{config.Password, config.SentinelPassword}
	switch err = greet(ctx, l.Client(), patient, log); {
	case errors.Is(err, redis.Nil):
		err = fmt.Errorf("the sentinels at %s know no master %q; check REDIS_SENTINEL_MASTER",
			where, config.SentinelMaster)
	case redis.IsAuthError(err) && slices.ContainsFunc(passwords, inQuotes.MatchString):
		err = fmt.Errorf("cannot use Redis at %s (%w); "+
			"the quotes around the password count as part of it, so try without them", where, err)
	case err != nil:
		err = fmt.Errorf("cannot use Redis at %s (%w); check that it runs, and its address and password", where, err)
	case config.URL != "" && strings.Contains(l.Client().Info(ctx, "cluster").Val(), "cluster_enabled:1"):
		// One node would serve only the players whose keys it holds.
		err = fmt.Errorf("the Redis at %s is a node of a cluster; name it in REDIS_CLUSTER instead of REDIS_URL", where)
	default:
		return l, nil
	}
	_ = l.Close()
	return nil, err
}

// greet pings Redis. If patient, it waits for one that says that it is not ready yet,
// and for startsWithin at an address where none listens.
func greet(ctx context.Context, client redis.UniversalClient, patient bool, log *slog.Logger) error {
	began, told := time.Now(), false
	for {
		err := client.Ping(ctx).Err()
		preparing := redis.IsLoadingError(err) || redis.IsMasterDownError(err) || redis.IsClusterDownError(err)
		absent := errors.As(err, new(net.Error)) && time.Since(began) < startsWithin
		if !patient || !preparing && !absent {
			return err
		}
		if preparing && !told {
			told = true
			log.Warn("waiting for Redis to be ready", "reason", err)
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func (r Redis) clientOptions() (*redis.UniversalOptions, error) {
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
	if (r.TLS || r.CAFile != "") && options.TLSConfig == nil {
		options.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12}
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
