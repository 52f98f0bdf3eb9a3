package state_test

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state/setups"
)

// addField gives a record a field that this release does not know, just after some text in its data.
func addField(b *statetest.Rig, name, after, field string) {
	b.T.Helper()
	stored := b.Stored(name)
	if !strings.Contains(stored, after) {
		b.T.Fatalf("%s has no %s: %s", name, after, stored)
	}
	b.Put(name, strings.Replace(stored, after, fmt.Sprintf(`%s"later":%q,`, after, field), 1))
}

// laterFields returns where those fields are, by their values.
func laterFields(b *statetest.Rig) map[string]string {
	places := map[string]string{}
	for _, k := range b.Keys() {
		if !bytes.Contains(k.Record, []byte(`"later"`)) {
			continue
		}
		for path, value := range (fixture.Fields{}).Add(b.T, k.Kind(), k.Data(b.T)) {
			if place, is := strings.CutSuffix(path, ".later"); is {
				places[strings.Trim(value, `"`)] += place
			}
		}
	}
	return places
}

func TestFieldsOfALaterReleaseStayUntilTheirPlayerDeletesTheirData(t *testing.T) {
	b, ctx := statetest.New(t), t.Context()
	b.Win(1)
	b.WinDuel(1, 2)
	b.Configure(setups.Setup{Channel: 70})
	race := b.RaceUnderWay()
	game := "game:800:" + race.ID.Text()
	want := map[string]string{}
	for _, field := range []struct{ record, after, place string }{
		{"player:1", `"data":{`, "player"},
		{"player:1", `"servers":{"900":{`, "player.servers.900"},
		{"player:1", `"dailies":{"en5":{`, "player.dailies.en5"},
		{"player:1", `"memory":{`, "player.memory"},
		{"server:900", `"data":{`, "server"},
		{"server:900", `"recap":{`, "server.recap"},
		{game, `"data":{`, "game"},
		{game, `"race":{`, "game.race"},
		{game, `"members":[{`, "game.members.0"},
		{game, `"name":"p1"},{`, "game.members.1"},
	} {
		addField(b, field.record, field.after, "of "+field.place)
		want["of "+field.place] = field.place
	}

	b.GuessInRace(2, race, "crane")
	// That is the next date, and the race has not expired.
	b.Pass(13 * time.Hour)
	b.WinAs(b.By(1), wordle.English5)
	b.WinDuel(2, 1)
	b.Configure(setups.Setup{Hour: new(7), Zone: "Europe/Berlin"})
	b.SweepAll()
	wantRacesWon(b, 1)
	b = b.Copy()
	b.SweepAll()
	statetest.WantSame(t, "fields after moves, an export and an import", want, laterFields(b))

	b.Must(b.Erase(ctx, b.By(1)))
	maps.DeleteFunc(want, func(_, place string) bool { return strings.HasPrefix(place, "player") || place == "game.members.0" })
	statetest.WantSame(t, "fields after a deletion", want, laterFields(b))
}
