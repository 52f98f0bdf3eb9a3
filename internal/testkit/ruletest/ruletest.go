// Package ruletest has what the tests of the rules share: seeded properties, a few members of a
// channel, and ways to make and check their moves.
package ruletest

import (
	"flag"
	"strconv"
	"testing"
)

// Main runs a package's tests, and checks each property on that many sequences. They are the same
// in every run, unless -seed says otherwise.
func Main(m *testing.M, checks int) {
	long := flag.Bool("long", false, "check each property on 5,000 sequences")
	seed := flag.Uint64("seed", 1, "seed of the sequences; 0 picks one at random")
	flag.Parse()
	if *long {
		checks = 5000
	}
	for name, value := range map[string]string{
		"rapid.seed":       strconv.FormatUint(*seed, 10),
		"rapid.checks":     strconv.Itoa(checks),
		"rapid.steps":      "60",
		"rapid.nofailfile": "true",
	} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
