package state_test

import (
	"bytes"
	"strconv"
	"testing"

	"tilebot/internal/game/recap"
	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state/boards"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
	"tilebot/state/players"
	"tilebot/state/posts"
	"tilebot/state/recaps"
	"tilebot/state/reminders"
	"tilebot/state/servers"
	"tilebot/state/shared"
)

// obsolete matches the only fields of earlier formats that this one lets go.
const obsolete = `^player:\d+\.(memory\.credited\.|dailies\.[^.]+\.told(At|By)$)|^solo:\d+\.press$|` +
	`^receipt:[\d:]+\.(press|revision)$|^game:[\d:]+\.party\.touched$`

// schemaOf returns one that has only the kind of a mode's games.
func schemaOf[G any](mode *shared.Mode[G]) *store.Schema {
	var schema store.Schema
	store.Declare[uint64](&schema, mode.Kind)
	return &schema
}

// rewritten returns a record's data once it has been read and written by the type of its kind.
func rewritten(t *testing.T, k fixture.Key) []byte {
	var engine store.Schema
	store.Declare[uint64](&engine, store.Kind[store.MetaRecord]{Name: "meta"})
	schemas := []*store.Schema{
		&engine, &core.Schema, &servers.Schema, &libraries.Schema, &posts.Schema, &leaderboards.Schema, &players.Schema,
		&reminders.Schema, &shared.Schema, &boards.Schema, &cards.Schema, &recaps.Schema,
	}
	modes := map[string]*store.Schema{"coop": schemaOf(boards.Coops), "race": schemaOf(boards.Races), "party": schemaOf(cards.Parties)}
	for part, schema := range modes {
		if k.Kind() == "game" && bytes.Contains(k.Record, []byte(`"`+part+`":{`)) {
			schemas = []*store.Schema{schema}
		}
	}
	for _, schema := range schemas {
		data, err := schema.Rewrite(k.Kind(), string(k.Record))
		if err != nil {
			t.Fatal(k.Name(), err)
		}
		if data != "" {
			return []byte(data)
		}
	}
	t.Fatalf("%s is of no known kind", k.Name())
	return nil
}

func TestEarlierFormatsLoseNoField(t *testing.T) {
	for _, story := range []fixture.Story{fixture.Format1, fixture.Format1Full, fixture.Format2} {
		for _, file := range []string{fixture.File, fixture.Dump, fixture.Export} {
			read, written := fixture.Fields{}, fixture.Fields{}
			for _, k := range story.Keys(t, file) {
				// A turn only paces processes.
				if k.Record == nil || k.Kind() == "turn" {
					continue
				}
				read.Add(t, k.Name(), k.Data(t))
				written.Add(t, k.Name(), rewritten(t, k))
				if k.Kind() == "server" && !bytes.Contains(k.Record, []byte(`"hour":`)) {
					// The default hour was left out, and is now written.
					read[k.Name()+".recap.hour"] = strconv.Itoa(recap.DefaultHour)
				}
			}
			if len(read) < 100 {
				t.Errorf("%s of %s has only %d fields", file, story.Name, len(read))
			}
			statetest.WantSame(t, "the fields in "+file+" of "+story.Name, read.Without(obsolete), written)
		}
	}
}
