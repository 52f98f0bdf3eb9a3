// Package slow keeps the tests that take seconds each out of a plain `go test ./...`.
// They run, in every package, when TILEBOT_TEST_SLOW is set.
package slow

import (
	"os"
	"testing"
)

// Wanted reports whether the slow tests are to run.
func Wanted() bool { return os.Getenv("TILEBOT_TEST_SLOW") != "" }

// Test skips t unless the slow tests are to run.
func Test(t testing.TB) {
	t.Helper()
	if !Wanted() {
		t.Skip("this test is slow; set TILEBOT_TEST_SLOW=1 to run it")
	}
}

// Size picks how much a test does: quick, or full if the slow tests are to run.
func Size(quick, full int) int {
	if Wanted() {
		return full
	}
	return quick
}
