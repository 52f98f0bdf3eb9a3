package redis

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
)

// startsWithin is how long a Redis that is started along with the bot may take to
// listen. After that, its address is taken to be wrong.
const startsWithin = 8 * time.Second

var inQuotes = regexp.MustCompile(`^(".*"|'.*')$`)

// Dial connects to the Redis that config names. If patient, it waits for one that may be starting up.
func Dial(ctx context.Context, config Config, patient bool, log *slog.Logger) (*DB, error) {
	options, err := config.clientOptions()
	if err != nil {
		return nil, err
	}
	d := &DB{prefix: cmp.Or(config.KeyPrefix, defaultPrefix), log: log, stop: func() {}}
	d.layout = backend.Layout{Apart: len(config.Cluster) > 0, Divided: config.URL == ""}
	d.dial = func() redis.UniversalClient { return redis.NewUniversalClient(options) }
	d.current.Store(new(d.dial()))
	where, passwords := strings.Join(options.Addrs, ", "), []string{config.Password, config.SentinelPassword}
	switch err = greet(ctx, d.client(), patient, log); {
	case errors.Is(err, redis.Nil):
		err = fmt.Errorf("the sentinels at %s know no master %q; check REDIS_SENTINEL_MASTER",
			where, config.SentinelMaster)
	case redis.IsAuthError(err) && slices.ContainsFunc(passwords, inQuotes.MatchString):
		err = fmt.Errorf("cannot use Redis at %s (%w); "+
			"the quotes around the password count as part of it, so try without them", where, err)
	case errors.As(err, new(x509.HostnameError)):
		err = fmt.Errorf("cannot use Redis at %s (%w); set REDIS_TLS_SERVER_NAME to the name in its certificate", where, err)
	case err != nil:
		err = fmt.Errorf("cannot use Redis at %s (%w); check that it runs, and its address and password", where, err)
	case config.URL != "" && strings.Contains(d.client().Info(ctx, "cluster").Val(), "cluster_enabled:1"):
		// One node would serve only the players whose keys it holds.
		err = fmt.Errorf("the Redis at %s is a node of a cluster; name it in REDIS_CLUSTER instead of REDIS_URL", where)
	default:
		if d.layout.Divided {
			d.stop = d.watchReplicas()
		}
		return d, nil
	}
	_ = d.Close()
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
