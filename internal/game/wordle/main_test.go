package wordle_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tilebot/internal/testkit/ruletest"
)

func TestMain(m *testing.M) { ruletest.Main(m, 100) }

var (
	noon, second = ruletest.Noon, ruletest.Second
	ann, bob, cy = ruletest.Ann, ruletest.Bob, ruletest.Cy
	// misses are valid guesses for the word that every shared game here has, which is CRANE.
	misses = []string{
		"speed", "think", "trace", "grace", "brace", "crave", "craze", "crate", "nacre", "eerie", "moist", "canna",
	}
)

// anyWord now and then returns the answer, or a word that cannot count.
func anyWord(t *rapid.T) string {
	return rapid.SampledFrom(slices.Concat(misses, []string{"crane", "zzzzz", "cat"})).Draw(t, "word")
}
