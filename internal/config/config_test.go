package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// eachSetting visits every setting of a Config, and clears its variable.
func eachSetting(t *testing.T, section reflect.Type, visit func(key, variable string)) {
	for field := range section.Fields() {
		if field.Type.Kind() == reflect.Struct {
			eachSetting(t, field.Type, visit)
		} else if variable := field.Tag.Get("env"); variable != "-" {
			t.Setenv(variable, "")
			visit(field.Tag.Get("toml"), variable)
		}
	}
}

func load(t *testing.T, file string, env ...string) (Config, error) {
	t.Helper()
	eachSetting(t, reflect.TypeFor[Config](), func(string, string) {})
	for _, setting := range env {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	path := filepath.Join(t.TempDir(), "bot.toml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestTheExampleListsEverySettingWithItsDefault(t *testing.T) {
	data, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	example := string(data)
	eachSetting(t, reflect.TypeFor[Config](), func(key, variable string) {
		if !strings.Contains(example, "\n"+key+" = ") || !strings.Contains(example, variable) {
			t.Errorf("the example lacks %s (%s)", key, variable)
		}
	})
	config, err := load(t, example)
	if diff := cmp.Diff(Default(), config, cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Errorf("the example is not the defaults: %v\n%s", err, diff)
	}
	const heading = "# [[memory.themes]]"
	_, commented, _ := strings.Cut(example, heading)
	theme := regexp.MustCompile(`(?m)^# ?`).ReplaceAllString(heading+commented, "")
	if config, err := load(t, theme); err != nil || len(config.Memory.Themes) != 1 {
		t.Errorf("the example's theme does not load: %v", err)
	}
}

func TestTheEnvironmentWinsOverTheFile(t *testing.T) {
	config, err := load(t, "\ufefftoken = 'file'\r\nrate_limit = 3\r\nletter_tiles = false\r\n[memory]\r\nmiss_seconds = 2\r\n",
		"DISCORD_TOKEN=env", "TILEBOT_RATE_LIMIT=0", "REDIS_CLUSTER=a:1,b:2")
	want := Default()
	want.Token, want.RateLimit, want.LetterTiles, want.Memory.MissSeconds, want.Redis.Cluster = "env", 0, false, 2, []string{"a:1", "b:2"}
	if diff := cmp.Diff(want, config); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestQuotesKeptByAnEnvFileAreDropped(t *testing.T) {
	config, err := load(t, "", `DISCORD_TOKEN="a.b.c"`+"\r", `TILEBOT_RATE_LIMIT='3'`, `TILEBOT_LETTER_TILES="false"`, `TILEBOT_LISTEN=""`,
		`TILEBOT_TIMEZONE="Europe/Berlin"`, `TILEBOT_DATA_DIR="/srv/Ann's bot"`, `REDIS_CLUSTER="a:1,b:2"`, `REDIS_PASSWORD=""`)
	want := Default()
	want.Token, want.RateLimit, want.LetterTiles = "a.b.c", 3, false
	want.Timezone, want.DataDir, want.Redis.Cluster = "Europe/Berlin", "/srv/Ann's bot", []string{"a:1", "b:2"}
	if diff := cmp.Diff(want, config); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestQuotesThatMayBeMeantAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("'games'", 0o700); err != nil {
		t.Fatal(err)
	}
	config, err := load(t, "token = \"'file'\"", `REDIS_PASSWORD="one"`, `REDIS_SENTINEL_PASSWORD='two'`, `TILEBOT_DATA_DIR='games'`,
		`REDIS_USERNAME="half`, `REDIS_SENTINEL_USERNAME="`, `REDIS_SENTINEL_MASTER="a" "b"`)
	want := Default()
	want.Token, want.DataDir, want.Redis.Password, want.Redis.SentinelPassword = "'file'", "'games'", `"one"`, "'two'"
	want.Redis.Username, want.Redis.SentinelUsername, want.Redis.SentinelMaster = `"half`, `"`, `"a" "b"`
	if diff := cmp.Diff(want, config); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestABadSettingIsNamedInOneLine(t *testing.T) {
	for _, c := range []struct{ file, env, want string }{
		{file: "\n[redis]\nurll = 'x'", want: `line 3: there is no setting "redis.urll"`},
		{file: "[memory]\nrate_limit = 3", want: `line 2: there is no setting "memory.rate_limit"; put rate_limit at the top`},
		{file: "REDIS_URL = 's3cret'", want: "put url under [redis]"},
		{file: "\n\n\n\nrate_limit = '10'", want: "line 5: rate_limit must be a number, without quotes"},
		{file: "keep_servers_days = -1", want: "line 1: keep_servers_days must be between 1 and 36500 days, or 0"},
		{env: "TILEBOT_KEEP_PLAYERS_DAYS=999999", want: "TILEBOT_KEEP_PLAYERS_DAYS must be between 1 and 36500 days"},
		{file: "privacy_url = 'example.org/privacy'", want: `line 1: privacy_url is "example.org/privacy"; it must be a web address`},
		{env: "TILEBOT_PRIVACY_URL=https://example.org/our policy", want: "with no spaces"},
		{file: "rate_limit = fast", want: "line 1: rate_limit must be a whole number"},
		{file: "rate_limit = 1.5", want: "line 1: rate_limit must be a whole number"},
		{file: "rate_limit =", want: "line 1: rate_limit must be a whole number"},
		{file: "rate_limit = 99999999999999999999", want: "line 1: rate_limit is too large"},
		{file: "[memory]\r\nmiss_seconds = 1,5\r\n", want: "line 2: memory.miss_seconds must be a number, such as 1.5"},
		{file: "letter_tiles = 'false'", want: "line 1: letter_tiles must be true or false, without quotes"},
		{file: "letter_tiles = False", want: "line 1: letter_tiles must be true or false, in small letters"},
		{file: "redis = { tls = 'yes' }", want: "line 1: redis must be a section"},
		{file: "token = s3cret", want: "line 1: token must be text between straight quotes"},
		{file: "token = “s3cret”", want: "line 1: token must be text between straight quotes"},
		{file: "token = \"s3cret\ntimezone = 'UTC'", want: "line 1: token must be text between straight quotes"},
		{file: "[redis] # [\npassword = 1234", want: "line 2: redis.password must be text"},
		{file: `data_dir = "C:\Users\ann"`, want: "line 1: data_dir has a backslash, so it needs single quotes"},
		{file: "shard_ids = 0", want: "line 1: shard_ids must be a list of whole numbers"},
		{file: "shard_ids = ['0']", want: "line 1: shard_ids must be a list of whole numbers"},
		{file: "[redis]\ncluster = [\n'[::1]:1'\n'b:2']", want: "line 4: redis.cluster must be a list of addresses"},
		{file: "[redis]\ncluster = ['a:1'\ntls = true", want: "line 3: redis.cluster must be a list of addresses"},
		{file: "redis = 'redis://:s3cret@host'", want: "line 1: redis must be a section"},
		{file: "[redis\nurl = ''", want: "line 1: redis must be a section"},
		{file: "[token]", want: "line 1: token must be text"},
		{file: "[[memory.themes]]\nname = 'a'\ncards = [\n'car']", want: "line 4: memory.themes.cards must be written like the theme"},
		{file: "rate_limit = 1\nrate_limit = 2", want: "line 2: rate_limit is in the file twice"},
		{file: "[redis]\n[memory]\n[redis]", want: "line 3: redis is in the file twice"},
		{file: "rate_limit = 1\ns3cret.s3cret", want: "line 2: write each setting as name = value"},
		{file: "token: s3cret", want: "line 1: write each setting as name = value"},
		{file: "\xff\xfet\x00", want: "save it again with UTF-8"},
		{file: "# rate_limit = 1\nrate_limit = -1", want: "line 2: rate_limit cannot be negative"},
		{file: "[memory]\nmiss_seconds = 60", want: "line 2: memory.miss_seconds must be between 0.1 and 10"},
		{file: "log_level = 'loud'", want: `line 1: log_level is "loud"; it must be debug`},
		{file: "log_level = 'info'", env: "TILEBOT_LOG_LEVEL=loud", want: `TILEBOT_LOG_LEVEL is "loud"`},
		{env: "TILEBOT_RATE_LIMIT=99999999999999999999", want: "TILEBOT_RATE_LIMIT is too large"},
		{env: "TILEBOT_MISS_SECONDS=1,5", want: `TILEBOT_MISS_SECONDS is "1,5"; it must be a number, such as 1.5`},
		{env: "TILEBOT_SHARD_IDS=0, 1", want: "no spaces"},
		{env: "TILEBOT_RATE_LIMIT=fast", want: `TILEBOT_RATE_LIMIT is "fast"; it must be a whole number`},
		{env: `TILEBOT_RATE_LIMIT="fast"`, want: `TILEBOT_RATE_LIMIT is "fast"; it must be a whole number`},
		{env: "REDIS_TLS=maybe", want: `REDIS_TLS is "maybe"; it must be true or false`},
		{env: "TILEBOT_SHARD_IDS=a,b", want: "TILEBOT_SHARD_IDS"},
		{env: "TILEBOT_MISS_SECONDS=NaN", want: "TILEBOT_MISS_SECONDS"},
		{env: "TILEBOT_TIMEZONE=Mars/Olympus", want: "TILEBOT_TIMEZONE"},
		{env: "TILEBOT_TIMEZONE=UTC+5:30", want: "such as Asia/Kolkata"},
		{env: "TILEBOT_API_URL=localhost:80", want: "TILEBOT_API_URL"},
		{env: "TILEBOT_API_URL=https://example.test/api/v9", want: "no path"},
		{env: "TILEBOT_TRANSPORT=smoke", want: "gateway or http"},
		{env: "TILEBOT_LOG_LEVEL=loud", want: "TILEBOT_LOG_LEVEL"},
		{env: "DISCORD_TOKEN=s3cret s3cret", want: "DISCORD_TOKEN"},
	} {
		var env []string
		if c.env != "" {
			env = append(env, c.env)
		}
		_, err := load(t, c.file, env...)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s%s: %v; want one line with %q", c.file, c.env, err, c.want)
		}
	}
}

func TestEverySettingOfTheWrongTypeIsNamedWithItsLine(t *testing.T) {
	for _, s := range settingsIn(reflect.TypeFor[Config](), "") {
		// No setting is a date.
		_, err := load(t, "\n"+s.key+" = 2026-01-01")
		if want := "line 2: " + s.key + " must be "; s.variable != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%v; want %q", err, want)
		}
	}
}
