package state

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
)

var storeSuite = []struct {
	name string
	run  func(*backend)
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
	{"a page merges shelves", mergedShelves},
	{"the sweeper finishes what a crash left", sweptAfterCrash},
	{"a sweep does not chase the moves made after its start", sweepEnds},
	{"a player is listed in the servers used last, and no more", listedInFewServers},
	{"a hurried win leaves other servers for later", hurriedWin},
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

var streaks = player.Ranking{Measure: player.ByStreak, Puzzle: wordle.English5}

func (b *backend) answer() string {
	b.t.Helper()
	board, err := b.OpenBoard(b.t.Context(), Action{ID: b.ids.Add(1), At: b.now, Player: 999_000 + b.ids.Load()}, wordle.English5)
	b.must(err)
	return board.Game.Answer
}

func (b *backend) win(playerID uint64) {
	b.t.Helper()
	_, err := b.Guess(b.t.Context(), b.by(playerID), player.Ref{}, b.answer())
	b.must(err)
}

func (b *backend) page(ranking player.Ranking, number int, asker uint64) player.Page {
	b.t.Helper()
	page, err := b.Page(b.t.Context(), PageRequest{Scope: testServer, Ranking: ranking, Number: number, Player: asker, At: b.now})
	b.must(err)
	return page
}

func racingWriters(b *backend) {
	added := language.English().Answers(6)[:48]
	var writers errgroup.Group
	for _, word := range added {
		writers.Go(func() error {
			_, err := b.EditLibrary(b.t.Context(), b.by(1), func(l *Library) error { return l.Words.Add(wordle.Entry{Word: word}) })
			return err
		})
	}
	b.must(writers.Wait())
	b.reopen()
	library, err := b.Library(b.t.Context(), testServer)
	if b.must(err); len(library.Words) != len(added) {
		b.t.Errorf("%d of %d words are there", len(library.Words), len(added))
	}
}

// unshuffled is a deal in which the first six cards all differ.
func unshuffled() Deal {
	return Deal{Table: memory.Table{Faces: []memory.Face{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}, First: memory.None}}
}

func racingFlips(b *backend) {
	for owner := range uint64(20) {
		game, err := b.StartSolo(b.t.Context(), b.by(owner+1), unshuffled(), false)
		b.must(err)
		var taken atomic.Int32
		var presses errgroup.Group
		for card := range memory.Card(6) {
			presses.Go(func() error {
				flip := Flip{Button: memory.Button{Deal: game.Deal, Message: game.Message}, Card: card, MissShows: time.Second}
				switch _, err := b.FlipSolo(b.t.Context(), b.by(owner+1), flip); {
				case err == nil:
					taken.Add(1)
				case !errors.Is(err, memory.ErrDuringMiss):
					return err
				}
				return nil
			})
		}
		b.must(presses.Wait())
		if game, err = b.Solo(b.t.Context(), owner+1, false); err != nil || taken.Load() != 2 || game.Table.Moves != 1 {
			b.t.Fatalf("%d presses were taken for %d moves: %v", taken.Load(), game.Table.Moves, err)
		}
	}
}

func repeatedAction(b *backend) {
	action := b.by(1)
	for range 2 {
		// Applied twice, this would put the player back.
		if hidden, err := b.Hide(b.t.Context(), action, 2); err != nil || !hidden {
			b.t.Fatalf("hidden is %v: %v", hidden, err)
		}
		b.reopen()
	}
	first := b.by(1)
	_, err := b.StartSolo(b.t.Context(), first, unshuffled(), false)
	b.must(err)
	b.now = b.now.Add(14 * time.Minute)
	second := b.by(1)
	_, err = b.StartSolo(b.t.Context(), second, NewDeal(memory.Huge, "", rand.New(rand.NewPCG(1, 1))), false)
	b.must(err)
	if game, err := b.StartSolo(b.t.Context(), first, unshuffled(), false); err != nil || game.Deal != second.ID {
		b.t.Errorf("a late repeat dealt again: %v", err)
	}
}

func refusedMove(b *backend) {
	_, err := b.Guess(b.t.Context(), b.by(1), player.Ref{}, "soare")
	b.must(err)
	if _, err := b.Guess(b.t.Context(), b.by(1), player.Ref{}, "zzzzz"); !errors.Is(err, wordle.Refusal{Cause: wordle.NotListed}) {
		b.t.Fatal(err)
	}
	board, err := b.OpenBoard(b.t.Context(), b.by(1), "")
	if b.must(err); len(board.Game.Guesses) != 1 {
		b.t.Errorf("after a refusal the guesses are %v", board.Game.Guesses)
	}

	game, err := b.StartSolo(b.t.Context(), b.by(1), unshuffled(), false)
	b.must(err)
	before := b.stored("solo:1")
	_, err = b.FlipSolo(b.t.Context(), b.by(1), Flip{Button: memory.Button{Deal: game.Deal + 1, Message: game.Message}})
	if !errors.As(err, new(memory.Refusal)) || b.stored("solo:1") != before {
		b.t.Errorf("a press from another deal was written, or not refused: %v", err)
	}
}

func dailyWord(b *backend) {
	// All but ten words have been used.
	answers := language.English().Answers(5)
	b.must(b.db.Commit(b.t.Context(), func(t *store.Txn) {
		used := wordsRecord{Used: strings.Join(answers[10:], " ")}
		drawOf(wordle.English5).New(used).Save(t, store.Stamp{})
	}))
	drawn := map[string]bool{}
	for range 10 {
		b.now = b.now.Add(24 * time.Hour)
		date := calendar.DateOf(b.now, time.UTC)
		var racers errgroup.Group
		for range 4 {
			racers.Go(func() error { return b.drawBuiltIn(b.t.Context(), wordle.English5, date) })
		}
		b.must(racers.Wait())
		drawn[b.answer()] = true
	}
	if got := slices.Sorted(maps.Keys(drawn)); !slices.Equal(got, answers[:10]) {
		b.t.Errorf("the last ten words were drawn as %v", got)
	}
	today := b.answer()
	if b.reopen(); b.answer() != today {
		b.t.Error("a restart changed today's word")
	}
	if b.now = b.now.Add(24 * time.Hour); b.answer() == today {
		b.t.Error("the list started over with yesterday's word")
	}
	if drawLot([]byte("one"), "en5", 1) == drawLot([]byte("two"), "en5", 1) {
		b.t.Error("the draw does not depend on the secret")
	}
}

func mergedShelves(b *backend) {
	// Player n wins on the last n%3+1 days; the odd ones skip today, so their rows
	// lie on another shelf.
	const players = 25
	for day := 3; day >= 0; day-- {
		for n := range players {
			if last := n % 2; day >= last && day-last <= n%3 {
				b.win(uint64(100 + n))
			}
		}
		b.now = b.now.Add(24 * time.Hour)
	}
	b.now = b.now.Add(-24 * time.Hour)
	for _, step := range []int{1, 2} {
		var want, got []player.Line
		for days := 3; days > 0; days-- {
			rank := len(want) + 1
			for n := 0; n < players; n += step {
				if id := uint64(100 + n); n%3+1 == days {
					want = append(want, player.Line{Rank: rank, Player: id, Name: "p" + decimal(id), Figure: days})
				}
			}
		}
		for number := range b.page(streaks, 0, 0).Pages() {
			got = append(got, b.page(streaks, number, 0).Lines...)
		}
		last := want[len(want)-1]
		if own := b.page(streaks, 0, last.Player).Own; !slices.Equal(got, want) || own.Rank != last.Rank {
			b.t.Fatalf("the board is\n%v\nwant\n%v\nwith the last at rank %d", got, want, own.Rank)
		}
		b.now = b.now.Add(24 * time.Hour)
	}
}

// winWithoutBoards commits a win and stops there, as a process that then dies.
func (b *backend) winWithoutBoards(playerID uint64) (work *derivation) {
	b.t.Helper()
	answer, action := b.answer(), b.by(playerID)
	b.must(b.db.Transact(b.t.Context(), func(t *store.Txn) error {
		p, err := openProfile(t, playerID)
		if err != nil {
			return err
		}
		world := &world{store: b.Store, servers: map[uint64]serverRecord{testServer: {}}}
		if err := p.Arrive(player.Visit{At: b.now, Server: testServer, Name: action.Name}, world.zoneOf); err != nil {
			return err
		}
		_, err = p.Guess(player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: wordle.English5}}, answer, b.now, world)
		work = p.save(t, action)
		return err
	}, players.At(playerID).Key))
	return work
}

func sweptAfterCrash(b *backend) {
	for playerID := range uint64(30) {
		b.winWithoutBoards(playerID + 1)
	}
	b.reopen()
	for _, want := range []struct{ before, backlog int }{{0, 30}, {30, 0}} {
		before := b.page(streaks, 0, 0).Total
		b.must(b.Sweep(b.t.Context(), b.now))
		if after, backlog := b.page(streaks, 0, 0).Total, int(b.Counters().Backlog); before != want.before || backlog != want.backlog || after != 30 {
			b.t.Fatalf("a sweep of %d took the board from %d rows to %d", backlog, before, after)
		}
	}
}

// In steady play some move's rows are always on their way. A sweep that took those
// on would never end, and the recaps that wait for it would never go out.
func sweepEnds(b *backend) {
	began := b.now
	b.winWithoutBoards(1)
	b.now = b.now.Add(time.Second)
	b.winWithoutBoards(2)
	for i, now := range []time.Time{began, b.now} {
		b.must(b.Sweep(b.t.Context(), now))
		if listed := b.page(streaks, 0, 0).Total; listed != i+1 {
			b.t.Errorf("after sweep %d, the board lists %d", i+1, listed)
		}
	}
}

func staleDerivation(b *backend) {
	slow := b.winWithoutBoards(1)
	b.now = b.now.Add(24 * time.Hour)
	b.win(1)
	b.must(b.apply(b.t.Context(), slow))
	if lines := b.page(streaks, 0, 0).Lines; len(lines) != 1 || lines[0].Figure != 2 {
		b.t.Errorf("the board is %v", lines)
	}
	b.must(b.Erase(b.t.Context(), b.by(1)))
	b.must(b.apply(b.t.Context(), slow))
	if b.now = b.now.Add(-24 * time.Hour); b.page(streaks, 0, 0).Total != 0 {
		b.t.Error("a deleted player came back")
	}
}

func recordSetBack(b *backend) {
	if redis := b.options.Redis; len(redis.Cluster)+len(redis.Sentinels) == 0 {
		b.t.Skip("one master loses a record and its rows together")
	}
	b.win(1)
	before := b.stored("player:1")
	b.now = b.now.Add(24 * time.Hour)
	b.must(b.Sweep(b.t.Context(), b.now))
	b.win(1)
	b.do("set", b.spell("player:1"), before)
	b.now = b.now.Add(confirmAfter)
	b.must(b.Sweep(b.t.Context(), b.now))
	if lines := b.page(streaks, 0, 0).Lines; len(lines) != 1 || lines[0].Figure != 1 {
		b.t.Errorf("the board is %v", lines)
	}
}

func acrossBuckets(b *backend) {
	ctx, invitation := b.t.Context(), b.by(1)
	_, err := b.Visit(ctx, b.by(1))
	b.must(err)
	_, err = b.MoveDuel(ctx, invitation, invitation.ID, func(memory.Duel) (memory.Duel, error) {
		duel := memory.Duel{ID: invitation.ID, Players: [2]memory.Duellist{{ID: 1}, {ID: 2}}, Phase: memory.Playing, Table: unshuffled().Table, Touched: b.now}
		duel.Table.Moves = duel.Table.Size().Pairs()
		return duel.Resign(2, b.now)
	})
	b.must(err)
	b.must(b.countDuel(ctx, duelJob(invitation.ID), b.now))
	duels := player.Ranking{Measure: player.ByDuelsWon}
	loser, err := b.Player(ctx, 2, b.now)
	if lines := b.page(duels, 0, 0).Lines; err != nil || loser.Memory.Lost != 1 || len(lines) != 1 || lines[0].Figure != 1 {
		b.t.Fatalf("the duel counts as %v and %+v: %v", lines, loser, err)
	}
	if b.must(b.Erase(ctx, b.by(1))); b.page(duels, 0, 0).Total != 0 {
		b.t.Error("a deleted player is still listed")
	}
}

func duelCountedLate(b *backend) {
	ctx := b.t.Context()
	_, err := b.Guess(ctx, b.by(1), Ref{}, "soare")
	b.must(err)
	today := Ranking{Measure: ByToday, Puzzle: English5, Date: calendar.DateOf(b.now, time.UTC)}
	duel := DuelGame{ID: 77, Players: [2]Duellist{{ID: 1}, {ID: 2}}, Phase: memory.Finished, Winner: 1, Table: unshuffled().Table, Touched: b.now}
	duel.Table.Moves = duel.Table.Size().Pairs()
	b.now = b.now.Add(24 * time.Hour)
	b.must(b.Sweep(ctx, b.now))
	b.must(b.db.Commit(ctx, func(t *store.Txn) {
		duels.At(duel.ID).New(recordDuel(duel)).Save(t, store.Stamp{})
		t.Queue(duelJob(duel.ID), time.Time{})
	}))
	b.must(b.Sweep(ctx, b.now))
	if lost, won := b.page(today, 0, 0).Total, b.page(Ranking{Measure: ByDuelsWon}, 0, 0).Total; lost != 1 || won != 1 {
		b.t.Errorf("%d abandoned games and %d won duels are listed", lost, won)
	}
}

func unreadableRecord(b *backend) {
	for _, value := range []string{`{"v":99,"data":{"zone":7}}`, `{"v":1,"data":`, `{}`} {
		b.do("set", b.spell("player:1"), value)
		_, err := b.Visit(b.t.Context(), b.by(1))
		if err == nil || errors.Is(err, store.ErrNewerFormat) != strings.Contains(value, `"v":99`) || b.stored("player:1") != value {
			b.t.Errorf("%s: %v, and now %s", value, err, b.stored("player:1"))
		}
	}
}
