package state_test

import (
	"testing"

	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
	"tilebot/internal/testkit/statetest"
	"tilebot/state"
)

var storeSuite = []struct {
	name string
	run  func(*statetest.Rig)
}{
	{"racing writers lose nothing", racingWriters},
	{"racing flips make one move", racingFlips},
	{"a repeated action counts once", repeatedAction},
	{"a setting that changed nothing cannot undo a later one", idleActionRedelivered},
	{"an edit that changed nothing cannot undo a later one", idleEditRedelivered},
	{"no earlier action brings deleted data back", redeliveredAfterErasure},
	{"a record remembers many actions in little room", manyActionsRedelivered},
	{"a deleted player's marks outlast what they guard", marksOutlastWhatTheyGuard},
	{"a refused move changes no game", refusedMove},
	{"the daily word is one, pinned and not repeated", dailyWord},
	{"a page merges bands", mergedBands},
	{"the sweeper finishes what a crash left", sweptAfterCrash},
	{"a sweep does not chase the moves made after its start", sweepEnds},
	{"a player is listed in the servers used last, and no more", listedInFewServers},
	{"a win reaches its own server at once, and others soon", winElsewhere},
	{"an older derived write never wins", staleDerivation},
	{"on a cluster, rows follow a record that a failover set back", recordSetBack},
	{"a duel and a deletion reach other buckets", acrossBuckets},
	{"a duel that is counted late undoes no sweep", duelCountedLate},
	{"a newer or damaged record is not overwritten", unreadableRecord},
	{"every date's word is kept, apart from what a move reads", wordsKeptForGood},
	{"unknown jobs are left alone, and hold up no other", unknownJobs},
	{"an export carries what it does not know, or fails", unknownKinds},
	{"a recap's job is claimed once", recapClaimedOnce},
	{"a race is counted once, at its deadline", raceCountedOnce},
	{"a post's edit is claimed once, and misses no change", postClaimedOnce},
	{"a post that is asked for during its edit is made anew", postAskedForDuringEdit},
	{"a race's deadline and post are imported with it", raceImported},
	{"a deleted player leaves the games that they shared", racerErased},
	{"an outage breaks no streak", outagePardoned},
	{"a reminder is claimed once, on its own day", reminderClaimedOnce},
	{"racing admins fill the list of decks, and no more", racingDecks},
	{"notes, decks and results are exported with the rest", materialImported},
	{"a removed server is deleted whole", serverDeletedWhole},
	{"a player who stays away is deleted whole", playerDeletedWhole},
	{"a use that races with a deletion loses nothing", useRacesWithDeletion},
	{"format 1 is upgraded whole", format1Upgraded},
	{"an export of format 1 is imported whole", format1Imported},
	{"only a write upgrades format 1", format1LookedAt},
}

// TestStore runs the suite on every kind of store.
func TestStore(t *testing.T) {
	for name, start := range map[string]func(*testing.T) state.Redis{
		"embedded": func(*testing.T) state.Redis { return state.Redis{} },
		"redis":    func(t *testing.T) state.Redis { return state.Redis{URL: redistest.Start(t).URL()} },
		"sentinel": func(t *testing.T) state.Redis {
			slow.Test(t)
			sentinel := redistest.StartSentinel(t, redistest.Options{})
			return state.Redis{Sentinels: sentinel.Addrs(), SentinelMaster: sentinel.MasterName}
		},
		"cluster": func(t *testing.T) state.Redis {
			slow.Test(t)
			return state.Redis{Cluster: redistest.StartCluster(t, redistest.Options{}).Addrs()}
		},
	} {
		t.Run(name, func(t *testing.T) {
			where := start(t)
			for _, test := range storeSuite {
				t.Run(test.name, func(t *testing.T) { test.run(apart(t, where)) })
			}
		})
	}
}

// apart returns a rig whose keys have a prefix of their own.
func apart(t *testing.T, where state.Redis) *statetest.Rig {
	where.KeyPrefix = "test" + statetest.NewID().Text() + ":"
	return statetest.With(t, state.Options{Redis: where})
}
