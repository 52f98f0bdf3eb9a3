package store

import (
	"errors"
	"log/slog"
	"slices"
	"testing"
)

func TestATransactionLosesNoneOfItsOwnWrites(t *testing.T) {
	s, err := Open(t.Context(), Options{Log: slog.New(slog.DiscardHandler), Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	ref := Kind[[]string]{Name: "list"}.At(1)
	add := func(txn *Txn, word string) error {
		r, err := ref.Open(txn)
		if err == nil {
			r.Data = append(r.Data, word)
			r.Save(txn, Stamp{})
		}
		return err
	}
	run := func(body func(*Txn) error, wantFault bool, want ...string) {
		t.Helper()
		fault := s.Transact(t.Context(), body, ref.Key)
		r, err := ref.Fetch(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		if (fault != nil) != wantFault || !slices.Equal(r.Data, want) {
			t.Errorf("stored %q, want %q; the transaction gave %v", r.Data, want, fault)
		}
	}

	run(func(txn *Txn) error { return errors.Join(add(txn, "a"), add(txn, "b")) }, false, "a", "b")
	run(func(txn *Txn) error {
		txn.Delete(ref.Key)
		return add(txn, "c")
	}, false, "c")
	run(func(txn *Txn) error {
		stale, err := ref.Open(txn)
		if err = errors.Join(err, add(txn, "d")); err == nil {
			stale.Data = append(stale.Data, "e")
			stale.Save(txn, Stamp{})
		}
		return err
	}, true, "c")
}
