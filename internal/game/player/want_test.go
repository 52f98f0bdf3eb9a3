package player

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// want compares two values, in which an empty list is the same as none.
func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	sameZone := cmp.Comparer(func(a, b *time.Location) bool { return a.String() == b.String() })
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), sameZone); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
