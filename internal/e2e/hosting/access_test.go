package hosting

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// documentedRules returns the ACL rules that docs/redis.md gives: those of a
// single server, then those that Sentinel and Cluster add, and those that only Cluster does.
func documentedRules(t *testing.T) (single, replicated, cluster string) {
	t.Helper()
	lines := regexp.MustCompile(`(?m)^ACL SETUSER tilebot (?:on >\S+ )?(.*)$`).FindAllStringSubmatch(readFile(t, root+"/docs/redis.md"), -1)
	if len(lines) != 3 {
		t.Fatalf("docs/redis.md has %d ACL lines, want 3", len(lines))
	}
	return lines[0][1], lines[1][1], lines[2][1]
}

func withAccess(access redistest.Access, env ...string) []string {
	return append(env, "REDIS_USERNAME="+access.Username, "REDIS_PASSWORD="+access.Password, "REDIS_CA_FILE="+access.CAFile)
}

// useEverything runs each of the program's commands on a store, and plays on it.
func useEverything(t *testing.T, store []string) {
	t.Helper()
	w := bottest.New(t, fake.Options{})
	wantCheck(t, w, store, "appendonly")
	mustImport(t, w, readFile(t, firstExport), store...)
	w.Discord.SetTime(afterHistory)
	m := startMonitored(t, w, store...)
	m.await("/readyz", 200, "ready")
	c := newClub(t, w)
	c.wantHistory()
	c.wantWordleToGoOn()
	c.cy.Click(c.cy.Click(c.cy.Click(c.cy.Do("wordle settings"), "My data"), "Delete my data"), "Delete everything")
	bottest.Want(t, c.cy.Do("wordle stats"), "has not finished")
	wantText(t, export(t, w, store...), "gopher")
}

func denials(ctx context.Context, node *redis.Client) error {
	log, err := node.Do(ctx, "acl", "log").Slice()
	if len(log) > 0 {
		return fmt.Errorf("the ACL refused %v", log)
	}
	return err
}

func TestTheDocumentedACLIsEnoughAndNoMore(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	single, forReplicas, forCluster := documentedRules(t)
	t.Run("single", func(t *testing.T) {
		t.Parallel()
		server := redistest.StartWith(t, redistest.Options{TLS: true, ACL: single})
		must(t, server.Client().ConfigResetStat(t.Context()).Err())
		useEverything(t, []string{"REDIS_URL=" + server.URL(), "REDIS_CA_FILE=" + server.CAFile})
		must(t, denials(t.Context(), server.Client()))
		called := server.Client().Info(t.Context(), "commandstats").Val()
		for rule := range strings.FieldsSeq(single) {
			if command, allowed := strings.CutPrefix(rule, "+"); allowed && !strings.Contains(called, "cmdstat_"+command+":") {
				t.Errorf("the ACL allows %s, which was never used", command)
			}
		}
	})
	t.Run("sentinel", func(t *testing.T) {
		t.Parallel()
		s := redistest.StartSentinel(t, redistest.Options{TLS: true, ACL: single + " " + forReplicas})
		useEverything(t, withAccess(s.Access, append(onSentinel(s), "REDIS_SENTINEL_USERNAME="+s.Username, "REDIS_SENTINEL_PASSWORD="+s.Password)...))
		must(t, denials(t.Context(), s.Master().Client()))
	})
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		cluster := redistest.StartCluster(t, redistest.Options{TLS: true, ACL: single + " " + forReplicas + " " + forCluster})
		useEverything(t, withAccess(cluster.Access, onCluster(cluster)...))
		must(t, cluster.Client().ForEachMaster(t.Context(), denials))
	})
}

func TestRedisIsRefusedWithoutTrustOrPassword(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	options := redistest.Options{TLS: true, ACL: "~tilebot:* +@all"}
	server, stranger := redistest.StartWith(t, options), redistest.StartWith(t, options)
	for setting, cause := range map[string]string{
		"REDIS_CA_FILE=":                     "certificate",
		"REDIS_CA_FILE=" + stranger.CAFile:   "certificate",
		"REDIS_CA_FILE=" + root + "/LICENSE": "no PEM certificate",
		"REDIS_PASSWORD=wrong":               "WRONGPASS",
		"REDIS_KEY_PREFIX=other:":            "NOPERM",
		"REDIS_KEY_PREFIX={tag}":             "REDIS_KEY_PREFIX",
	} {
		env := []string{"REDIS_URL=" + server.URL(), "REDIS_CA_FILE=" + server.CAFile, setting}
		refusedStart(t, w, env, 1, cause)
		if r := finish(t, w.Command(env, "check")); r.status != 1 || strings.Contains(r.stdout+r.stderr, server.Password) {
			t.Errorf("with %s the check gave %+v", setting, r)
		}
	}
}

func TestTwoPrefixesOnOneRedisDoNotMeet(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	// One prefix starts the other, which a careless SCAN would confuse.
	short := []string{"REDIS_URL=" + server.URL(), "REDIS_KEY_PREFIX=bot:"}
	long := []string{"REDIS_URL=" + server.URL(), "REDIS_KEY_PREFIX=bot:two:"}
	w, other := bottest.New(t, fake.Options{}), bottest.New(t, fake.Options{})
	mustImport(t, other, readFile(t, firstExport), long...)
	w.Discord.SetTime(afterHistory)
	other.Discord.SetTime(afterHistory)
	w.Start(short...)
	other.Start(long...)

	// The same people play in the same server, with two bots.
	bob := newClub(t, w).bob
	bottest.Want(t, bob.Do("wordle leaderboard"), "No streaks yet")
	winToday(t, w, bob)
	newClub(t, other).wantHistory()

	if records := export(t, w, short...); strings.Contains(records, "library:") || !strings.Contains(records, "player:"+bob.User.ID) {
		t.Errorf("one bot's export is:\n%s", records)
	}
	// Nor do their keys make a shorter prefix look taken.
	mustImport(t, w, export(t, w, short...), "REDIS_URL="+server.URL(), "REDIS_KEY_PREFIX=bot")
	keys := server.Client().Keys(t.Context(), "*").Val()
	if stray := slices.DeleteFunc(keys, func(key string) bool { return strings.HasPrefix(key, "bot") }); len(stray) > 0 {
		t.Errorf("keys without a prefix: %v", stray)
	}
}
