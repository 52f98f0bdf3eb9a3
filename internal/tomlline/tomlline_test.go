package tomlline_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tilebot/internal/tomlline"
)

func TestAKeyIsFoundHoweverItIsWritten(t *testing.T) {
	const file = `# limit = 1
note = """
limit = 2
"""
limit = 3
[ redis ] # [other]
'url' = "a"
tls . on = true
auth = { user = "b" }
[[memory.themes]]
name = "c"`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		keys := tomlline.Read(strings.ReplaceAll(file, "\n", lineEnd))
		for name, want := range map[string]int{
			"limit": 5, "redis": 6, "redis.url": 7, "redis.tls": 8, "redis.tls.on": 8, "redis.auth.user": 9,
			"memory": 10, "memory.themes.name": 11, "url": 0, "lim": 0, "other": 0, "redis.port": 0,
		} {
			if got := keys.LineOf(name); got != want {
				t.Errorf("%s is on line %d, want %d", name, got, want)
			}
		}
	}
}

func TestTheKeyOfAFaultIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		"limit = fast":                          "limit",
		"a = [\n1,\n]\n\n# b = 1\n\nc = [\n1 2": "c",
		"[redis] # [\r\n\r\n  url = what":       "redis.url",
		"a = 1 # b\n[redis":                     "redis",
		"[[memory.themes]":                      "memory.themes",
		"a = 1\nb: 2":                           "",
	} {
		if got := tomlline.Read(file).NameAt(strings.Count(file, "\n") + 1); got != want {
			t.Errorf("the fault of %q is in %q, want %q", file, got, want)
		}
	}
}

func TestWhateverTheFileALineIsOneOfItsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := rapid.StringMatching(`(a|a = 1|\[a\]|[\]\[=#"'{}., \r\n\n\x00]){0,12}`).Draw(t, "file")
		if line := tomlline.Read(file).LineOf("a"); line < 0 || line > strings.Count(file, "\n")+1 {
			t.Errorf("a is on line %d", line)
		}
	})
}
