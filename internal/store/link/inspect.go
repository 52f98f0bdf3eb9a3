package link

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Inspection is what a store says about itself.
type Inspection struct {
	// Description names the kind of store and its version.
	Description string
	// Risks lists the settings that can cost games, each with what to mend.
	Risks []string
	// Unknown says why the settings could not be read, if they could not.
	Unknown error
	// Evicted counts the keys that Redis has evicted since it started.
	Evicted int
}

// Add asks a master for its version, persistence and eviction policy.
func (i *Inspection) Add(ctx context.Context, node *redis.Client) error {
	// INFO, unlike CONFIG, is open on hosted Redis.
	text, err := node.Info(ctx).Result()
	if err != nil {
		return err
	}
	info := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	version, policy := info["redis_version"], info["maxmemory_policy"]
	if i.Description = "Redis " + version; info["valkey_version"] != "" {
		i.Description = "Valkey " + info["valkey_version"]
	}
	evicted, _ := strconv.Atoi(info["evicted_keys"])
	i.Evicted += evicted

	note := func(applies bool, risk string) {
		if applies && !slices.Contains(i.Risks, risk) {
			i.Risks = append(i.Risks, risk)
		}
	}
	var major, minor int
	_, err = fmt.Sscanf(version, "%d.%d", &major, &minor)
	note(err == nil && (major < 6 || major == 6 && minor < 2),
		"Redis "+version+" is too old for the leaderboards; upgrade to 6.2 or later")
	note(info["role"] == "slave", "Redis is a replica, which takes no moves; give the address of its master")
	note(info["aof_enabled"] == "0",
		"Redis has append-only persistence off, so its restart loses recent games and streaks; set `appendonly yes`")
	note(policy != "" && policy != "noeviction",
		"Redis has maxmemory-policy "+policy+", so it may evict games; set `maxmemory-policy noeviction`")
	slices.Sort(i.Risks)
	return nil
}
