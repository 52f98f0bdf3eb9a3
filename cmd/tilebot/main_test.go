package main

import (
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

func TestMain(m *testing.M) { bottest.Main(m) }

// onEachStore runs a test with the setting that selects each kind of store.
func onEachStore(t *testing.T, test func(t *testing.T, store string)) {
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		test(t, "REDIS_URL=")
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		test(t, "REDIS_URL="+redistest.Start(t).URL())
	})
}

// playing returns a world in which the real program runs.
func playing(t *testing.T, env ...string) *bottest.World {
	t.Helper()
	w := bottest.New(t, fake.Options{})
	w.Start(env...)
	return w
}
