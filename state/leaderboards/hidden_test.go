package leaderboards_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state/leaderboards"
)

func TestAServerHidesOnlySoManyMembers(t *testing.T) {
	b := statetest.New(t)
	b.Put("unlisted:900", `{"v":3,"rev":1,"data":["9"`+strings.Repeat(`,"9"`, leaderboards.MostHidden-2)+`]}`)
	for i, want := range []error{nil, leaderboards.ErrTooManyHidden, leaderboards.ErrTooManyHidden} {
		if hidden, err := b.Hide(t.Context(), b.By(1), ids.Player(min(i+2, 3))); !errors.Is(err, want) || hidden != (want == nil) {
			t.Errorf("call %d gave %t, %v", i, hidden, err)
		}
	}
}

func TestFormat1sHiddenMembersAreListed(t *testing.T) {
	b := statetest.New(t)
	b.LoadExport(fixture.Format1)
	marked := 0
	for _, k := range fixture.Format1.Keys(t, fixture.Export) {
		var server ids.Server
		var member ids.Player
		_, owners, _ := strings.Cut(k.Key, "hidden:")
		if _, err := fmt.Sscanf(owners, "%d:%d", &server, &member); err != nil || !strings.Contains(string(k.Record), "true") {
			continue
		}
		marked++
		if listed, err := b.Hidden(t.Context(), server); err != nil || !slices.ContainsFunc(listed, func(l player.Line) bool { return l.Player == member }) {
			t.Errorf("server %d lists %v, and not %d: %v", server, listed, member, err)
		}
	}
	if marked == 0 {
		t.Error("the fixture hides nobody")
	}
}
