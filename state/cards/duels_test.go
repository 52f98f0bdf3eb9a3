package cards_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/store/backend"
	"tilebot/internal/testkit/statetest"
)

func TestADuelThatIsDecidedAfterADeletionBringsNobodyBack(t *testing.T) {
	b := statetest.New(t)
	duel := b.Invite(1, 2)
	b.Accept(2, duel)
	b.Must(b.Erase(t.Context(), b.By(1)))
	b.SweepAll()
	erased := b.Stored("player:1")
	b.ClearDuel(2, duel)
	b.SweepAll()
	if now := b.Stored("player:1") + b.Stored("seats:1"); now != erased {
		t.Errorf("the deleted player has become %s", now)
	}
	if won := b.Record(2).Memory.Won; won != 1 {
		t.Errorf("the other player has won %d", won)
	}
}

func TestADuelOfAnEarlierFormatIsCountedOnlyIfItWasNot(t *testing.T) {
	const ended = 1781092700000
	credits := func(count int, at int64) string {
		var list []string
		for n := range count {
			list = append(list, fmt.Sprintf(`"%d":%d`, 1000+n, at))
		}
		return `"memory":{"credited":{` + strings.Join(list, ",") + `}}`
	}
	for name, c := range map[string]struct {
		winner string
		// That format let a duel expire once it had counted it.
		expires bool
		won     int
	}{
		"not yet":                     {credits(1, ended), false, 1},
		"after a hundred others":      {credits(100, ended-1), false, 1},
		"before the last hundred":     {credits(100, ended+1), false, 0},
		"for this player already":     {`"memory":{"credited":{"77":1781092700000}}`, false, 0},
		"long ago":                    {credits(0, 0), true, 0},
		"deleted, and not back":       {`"erased":1,"gone":true`, false, 0},
		"deleted since, and back":     {`"erased":1781092700001`, false, 0},
		"deleted before it, and back": {`"erased":1`, false, 1},
	} {
		t.Run(name, func(t *testing.T) {
			b := statetest.New(t)
			b.Put("meta:0", `{"v":2,"rev":1,"data":{"secret":"c2VjcmV0"}}`)
			b.Put("player:1", `{"v":2,"rev":1,"data":{"zone":"UTC",`+c.winner+`}}`)
			duel := backend.Write{Key: b.Key("duel:77"), Value: `{"v":2,"rev":1,"data":{"id":"77","players":[{"id":"1"},{"id":"2"}],` +
				`"phase":"resigned","turn":1,"winner":"1","faces":"abcdefabcdef","first":-1,"touched":1781092700000}}`}
			if c.expires {
				duel.Keep = time.Hour
				b.Write(duel)
			} else {
				b.Write(duel, b.Queued(77, "duel:77", ended))
			}
			b.SweepAll()
			b = b.Copy()
			b.SweepAll()
			if won, lost := b.Record(1).Memory.Won, b.Record(2).Memory.Lost; won != c.won || (lost == 0) != c.expires {
				t.Errorf("it counts as %d won and %d lost", won, lost)
			}
			if b.Life("duel:77") <= 0 {
				t.Error("the duel is kept for good")
			}
		})
	}
}
