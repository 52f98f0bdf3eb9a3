package redis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
)

// infoOf asks with INFO, which unlike CONFIG is open on managed Redis.
func infoOf(ctx context.Context, server redis.Cmdable, sections ...string) (map[string]string, error) {
	text, err := server.Info(ctx, sections...).Result()
	info := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	return info, err
}

// Inspect asks every master for its version, persistence and eviction policy.
func (d *DB) Inspect(ctx context.Context) backend.Inspection {
	inspection := backend.Inspection{Description: "Redis"}
	masters, err := d.masters(ctx)
	for master := range masters {
		err = cmp.Or(err, d.inspect(ctx, master, &inspection))
	}
	slices.Sort(inspection.Risks)
	inspection.Unknown = err
	return inspection
}

func (d *DB) inspect(ctx context.Context, master *redis.Client, i *backend.Inspection) error {
	info, err := infoOf(ctx, master)
	if err != nil {
		return err
	}
	version, policy := info["redis_version"], info["maxmemory_policy"]
	if i.Description = "Redis " + version; info["valkey_version"] != "" {
		i.Description = "Valkey " + info["valkey_version"]
	}
	evicted, _ := strconv.Atoi(info["evicted_keys"])
	i.Evicted += evicted

	note := func(list *[]string, applies bool, risk string) {
		if applies && !slices.Contains(*list, risk) {
			*list = append(*list, risk)
		}
	}
	var major, minor int
	_, err = fmt.Sscanf(version, "%d.%d", &major, &minor)
	note(&i.Risks, err == nil && (major < 6 || major == 6 && minor < 2),
		"Redis "+version+" is too old for the leaderboards; upgrade to 6.2 or later")
	note(&i.Risks, info["role"] == "slave", "Redis is a replica, which takes no moves; give the address of its master")
	note(&i.Risks, policy != "" && policy != "noeviction",
		"Redis has maxmemory-policy "+policy+", so it may evict games; set `maxmemory-policy noeviction`")
	if info["aof_enabled"] == "0" {
		managed := isManaged(ctx, master)
		note(&i.Risks, !managed,
			"Redis has append-only persistence off, so its restart loses recent games and streaks; set `appendonly yes`")
		note(&i.Warnings, managed, "this Redis service keeps no append-only file, so its restart can lose games and streaks; "+
			"turn on any persistence or replicas that it offers, and run tilebot export on a schedule")
	}
	if d.layout.Divided {
		_, err := wait(ctx, master, 0)
		note(&i.Warnings, refused(err), cannotWait(err))
	}
	return nil
}

// isManaged reports whether a server has no CONFIG command at all, as on the services whose settings
// a host cannot change. With no arguments it is refused before any ACL is asked, and so logs no denial.
func isManaged(ctx context.Context, server *redis.Client) bool {
	return redis.HasErrorPrefix(server.Do(ctx, "config").Err(), "unknown command")
}
