package store

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/redis"
	"tilebot/internal/testkit/redistest"
)

var errRefused = errors.New("refused")

func TestRacingWritersLoseNoChange(t *testing.T) {
	const writers, moves = 6, 10
	on(t, everywhere, func(t *testing.T, s *rig) {
		processes := []*rig{s, s.another()}
		from, to, crowded := notes.At(1, "from"), notes.At(1, "to"), games.At(1)
		var group errgroup.Group
		group.SetLimit(writers)
		for n := range writers * moves {
			db := processes[n%2].Store
			group.Go(func() error {
				_, err := crowded.Update(s.ctx, db, action(n+1), increment)
				return errors.Join(err, db.Transact(s.ctx, func(t *Txn) error {
					from.Change(t, func(n *note) { n.Count-- })
					to.Change(t, func(n *note) { n.Count++ })
					return nil
				}, from.Key))
			})
		}
		must(t, group.Wait())
		got := []int{s.read(from).Count, s.read(to).Count, s.read(crowded).Count}
		same(t, "counts", got, []int{-writers * moves, writers * moves, writers * moves})
	})
}

func TestAChangeToAnyKeyThatWasOpenedStartsATransactionOver(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		first, later := notes.At(1), notes.At(1, "later")
		for _, raced := range []Ref[note]{first, later} {
			conflicts := s.Conflicts()
			ctx := beforeCommit(s.ctx, func() { s.write(raced, note{Count: 10}) })
			must(t, s.Transact(ctx, func(t *Txn) error {
				first.Change(t, func(n *note) { n.Count++ })
				later.Change(t, func(n *note) { n.Count++ })
				return nil
			}, first.Key))
			same(t, raced.Key.name, s.read(raced).Count, 11)
			same(t, "conflicts", s.Conflicts()-conflicts, 1)
		}
	})
}

// This shows that the races of these tests are real, and that nothing but WATCH wins them.
func TestWithoutWatchARaceLosesAChange(t *testing.T) {
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	s, ref := open(t, Options{Redis: redis.Config{URL: proxy.URL()}}), notes.At(1)
	proxy.SwallowWatch(true)
	_, err := ref.Update(beforeCommit(s.ctx, func() { s.write(ref, note{Count: 10}) }), s.Store, action(1), increment)
	must(t, err)
	same(t, "count", s.read(ref).Count, 1)
}

func TestACrowdInOneProcessTakesTurns(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		var group errgroup.Group
		for n := range 30 {
			group.Go(func() error {
				_, err := games.At(1).Update(s.ctx, s.Store, action(n+1), increment)
				return err
			})
		}
		must(t, group.Wait())
		same(t, "count", s.read(games.At(1)).Count, 30)
		same(t, "conflicts", s.Conflicts(), 0)
		same(t, "lines left", len(s.lines.byKey), 0)
	})
}

func TestACommitWhoseConnectionDropsCountsOnce(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		for owner, landed := range []bool{false, true} {
			ref, dropped := notes.At(uint64(owner)), false
			ctx := tapped(s.ctx, func(c call, send func() error) error {
				if !c.commits() || dropped {
					return send()
				}
				if dropped = true; landed {
					must(t, send())
				}
				return io.EOF
			})
			r, err := ref.Update(ctx, s.Store, action(1), increment)
			must(t, err)
			same(t, "returned and stored", []int{r.Data.Count, s.read(ref).Count}, []int{1, 1})
		}
	})
}

func TestAnOutageTellsWhetherACommitMayHaveLanded(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		_, err := notes.At(1).Update(dyingAt(s.ctx, 1), s.Store, action(1), increment)
		if !errors.Is(err, ErrUncertain) || errors.Is(err, ErrUnavailable) {
			t.Errorf("during the commit: %v", err)
		}

		ctx, die := context.WithCancel(s.ctx)
		defer die()
		_, err = notes.At(1).Update(tapped(ctx, func(call, func() error) error {
			die()
			return io.EOF
		}), s.Store, action(2), increment)
		if !errors.Is(err, ErrUnavailable) || errors.Is(err, ErrUncertain) {
			t.Errorf("before the commit: %v", err)
		}

		_, err = notes.At(1).Update(dyingAt(s.ctx, 1), s.Store, action(3), func(t *Txn, r *Record[note]) error {
			t.Beside(notes.At(2).Key, func(t *Txn) { notes.At(2).Change(t, func(n *note) { n.Count = 1 }) })
			return increment(t, r)
		})
		if !errors.Is(err, ErrUnavailable) || errors.Is(err, ErrUncertain) {
			t.Errorf("during the commit of a transaction beside it: %v", err)
		}
		same(t, "count", s.read(notes.At(1)).Count, 1)
	})
}

func TestAnUnconfirmedCommitStaysUncertainThroughLaterFailures(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	ctx, die := context.WithCancel(s.ctx)
	defer die()
	committed := false
	_, err := notes.At(1).Update(tapped(ctx, func(c call, send func() error) error {
		if committed {
			die()
			return io.EOF
		}
		err := send()
		if committed = c.commits(); committed {
			return io.EOF
		}
		return err
	}), s.Store, action(1), increment)
	if !errors.Is(err, ErrUncertain) || errors.Is(err, ErrUnavailable) {
		t.Error(err)
	}
}

func TestATransactionLosesNoneOfItsOwnWrites(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		ref := notes.At(1)
		add := func(t *Txn, text string) { ref.Change(t, func(n *note) { n.Text += text }) }
		run := func(body func(*Txn), wantFault bool, want string) {
			t.Helper()
			fault := s.Transact(s.ctx, func(t *Txn) error {
				body(t)
				return nil
			}, ref.Key)
			if got := s.read(ref).Text; (fault != nil) != wantFault || got != want {
				t.Errorf("stored %q, want %q; the transaction gave %v", got, want, fault)
			}
		}
		run(func(t *Txn) {
			add(t, "a")
			add(t, "b")
		}, false, "ab")
		run(func(t *Txn) {
			t.Delete(ref.Key)
			add(t, "c")
		}, false, "c")
		run(func(t *Txn) {
			stale := ref.Open(t)
			add(t, "d")
			stale.Data.Text += "e"
			stale.Save(t, Stamp{})
		}, true, "c")
	})
}

func TestNothingIsCommittedAfterAFailure(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		ref, near, far := notes.At(1), notes.At(1, "damaged"), notes.At(2)
		s.plant(near.Key, "{")
		s.plant(far.Key, "{")
		writes := func(t *Txn) {
			ref.Put(t, note{Count: 1, Ring: noon}, 0)
			t.Beside(notes.At(3).Key, func(t *Txn) { notes.At(3).Put(t, note{Count: 1}, 0) })
			t.Then(func(context.Context) error { panic("followed a failure") })
		}
		check := func(name string, err error) {
			t.Helper()
			if !errors.Is(err, errDamaged) || s.raw(ref.Key)+s.raw(notes.At(3).Key) != "" || len(s.queued(Sweeps, 1)) > 0 {
				t.Errorf("%s: gave %v, and stored %q and %q", name, err, s.raw(ref.Key), s.raw(notes.At(3).Key))
			}
		}
		for name, fail := range map[string]func(*Txn){
			"Open":   func(t *Txn) { near.Open(t) },
			"Read":   func(t *Txn) { far.Read(&t.Reader) },
			"Beside": func(t *Txn) { t.Beside(far.Key, func(t *Txn) { far.Open(t) }) },
		} {
			// A refusal that rests on a failed read is no answer either.
			for _, result := range []error{nil, errRefused, ErrUnchanged} {
				_, err := notes.At(1, "other").Update(s.ctx, s.Store, Stamp{}, func(t *Txn, _ *Record[note]) error {
					fail(t)
					writes(t)
					return result
				})
				check(name, err)
			}
		}
		check("Commit", s.Commit(s.ctx, func(t *Txn) {
			far.Read(&t.Reader)
			writes(t)
		}))
	})
}

func TestThenFollowsOnlyTheAttemptThatIsCommitted(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		ref := games.At(1)
		var seen []int
		follow := func(result error) func(context.Context) error {
			return func(context.Context) error {
				// It can change the same record, since it holds no place in the line.
				seen = append(seen, s.write(ref, s.read(ref)).Data.Count)
				return result
			}
		}
		ctx := beforeCommit(s.ctx, func() { s.plant(ref.Key, `{"v":3,"rev":1,"data":{"count":10}}`) })
		r, err := ref.Update(ctx, s.Store, action(1), func(t *Txn, r *Record[note]) error {
			t.Then(follow(errRefused))
			t.Then(follow(nil))
			return increment(t, r)
		})
		same(t, "what the work saw", seen, []int{11, 11})
		if !errors.Is(err, errRefused) || r.Data.Count != 11 {
			t.Errorf("returned %+v, %v", r.Data, err)
		}
	})
}

func TestUnwatchedKeysCostNoRoundTripAndNoConflict(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		ref, others := notes.At(1), []Ref[note]{notes.At(2), notes.At(3)}
		s.write(others[0], note{Count: 5})
		update := func(ctx context.Context) int {
			r, err := ref.Update(ctx, s.Store, Stamp{}, func(t *Txn, r *Record[note]) error {
				r.Data.Count += others[0].Read(&t.Reader).Data.Count + others[1].Read(&t.Reader).Data.Count
				return nil
			}, others[0].Key.Unwatched(), others[1].Key.Unwatched())
			must(t, err)
			return r.Data.Count
		}
		var sent traffic
		same(t, "count", update(sent.under(s.ctx)), 5)
		same(t, "calls", sent.calls.Load(), 2)
		same(t, "count", update(beforeCommit(s.ctx, func() { s.write(others[0], note{Count: 100}) })), 10)
	})
}

func TestMoreTransactionsThanConnectionsNeverStarve(t *testing.T) {
	const transactions = 150
	on(t, everywhere, func(t *testing.T, s *rig) {
		for depth := range 3 {
			// The first to reach each depth wait, so that all the others get as far as they can.
			gates := make([]sync.Once, depth+1)
			var reads atomic.Int64
			var nest func(t *Txn, level int)
			nest = func(t *Txn, level int) {
				gates[level].Do(func() { time.Sleep(50 * time.Millisecond) })
				if level < depth {
					t.Beside(notes.At(1).Key, func(t *Txn) { nest(t, level+1) })
					return
				}
				t.Score(boards.At(1), "anyone")
				reads.Add(1)
			}
			var group errgroup.Group
			for range transactions {
				group.Go(func() error {
					_, err := s.attempt(s.ctx, []Key{notes.At(1).Key}, func(t *Txn) error {
						nest(t, 0)
						return nil
					})
					return err
				})
			}
			must(t, group.Wait())
			same(t, "reads", reads.Load(), transactions)
		}
	})
}

func TestTheStoreIsPreparedBeforeItsFirstWrite(t *testing.T) {
	var s *rig
	options, prepared, failure := onMiniredis.start(t), 0, errRefused
	must(t, open(t, options).Prepare(t.Context()))
	options.Prepare = func(ctx context.Context) error {
		prepared++
		return errors.Join(failure, s.Commit(ctx, func(t *Txn) { caches.At(1).Put(t, note{}, 0) }))
	}
	s = open(t, options)
	s.read(notes.At(1))
	same(t, "preparations for a read", prepared, 0)
	_, err := notes.At(1).Update(s.ctx, s.Store, action(1), increment)
	if !errors.Is(err, errRefused) || s.raw(notes.At(1).Key) != "" {
		t.Errorf("a write to a store that could not be prepared gave %v", err)
	}
	failure = nil
	s.write(notes.At(1), note{Count: 1})
	s.queue(job(ringJob, 1), noon)
	same(t, "preparations", prepared, 2)
}

// promises notes, for each transaction that is committed, whether it asks for a replica's proof.
type promises struct {
	backend.Backend
	asked *[]bool
}

func (p promises) Transact(ctx context.Context, bucket uint8, body func(context.Context, backend.Watch) (backend.Commit, error)) error {
	return p.Backend.Transact(ctx, bucket, func(ctx context.Context, watch backend.Watch) (backend.Commit, error) {
		commit, err := body(ctx, watch)
		*p.asked = append(*p.asked, commit.Promised)
		return commit, err
	})
}

func TestAPlayersActionNeedsProofEvenWhereItFindsItselfDone(t *testing.T) {
	s, ref := open(t, onMiniredis.start(t)), notes.At(1)
	var asked []bool
	s.backend = promises{s.backend, &asked}
	want := func(what string, err error, proofs ...bool) {
		t.Helper()
		must(t, err)
		same(t, what, asked, proofs)
		asked = nil
	}
	update := func(action Stamp) error {
		_, err := ref.Update(s.ctx, s.Store, action, increment)
		return err
	}
	want("the store's own change", update(Stamp{}), false)
	want("an action", update(action(1)), true)
	want("its repeat", update(action(1)), true)
	want("a write for a player, beside a look", s.Transact(ForPlayer(s.ctx), func(t *Txn) error {
		t.Beside(notes.At(2).Key, func(t *Txn) { notes.At(2).Put(t, note{}, 0) })
		return nil
	}, ref.Key), true, false)

	// This one knows its own work by what it finds, and not by its action.
	dropped := false
	dropping := tapped(s.ctx, func(c call, send func() error) error {
		err := send()
		if c.commits() && !dropped {
			dropped = true
			return io.EOF
		}
		return err
	})
	want("a retry", s.Transact(dropping, func(t *Txn) error {
		if r := ref.Open(t); r.Data.Text == "" {
			r.Data.Text = "done"
			r.Save(t, action(2))
		}
		return nil
	}, ref.Key), true, true)
}
