package libraries_test

import (
	"errors"
	"testing"
	"time"

	"tilebot/internal/game/once"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/libraries"
)

func TestBothHalvesOfADoubleClickGetOneReceipt(t *testing.T) {
	b, edits := statetest.New(t), 0
	press := func(key once.Key, word string) libraries.Receipt {
		action := b.By(1)
		action.Press = key
		_, receipt, err := b.EditLibrary(t.Context(), action, func(l *libraries.Library) (libraries.Receipt, error) {
			edits++
			return libraries.Receipt{Word: word}, l.Words.Add(wordle.Entry{Word: word})
		})
		b.Must(err)
		return receipt
	}
	if first, second := press(7, "otter"), press(7, "badger"); first != second || edits != 1 {
		t.Errorf("%d edits gave %+v and %+v", edits, first, second)
	}
	b.Must(statetest.ErrorOf(b.Edit(b.By(2), func(l *wordle.Library) error { return l.Remove("otter") })))
	if receipt := press(7, "badger"); receipt.Word != "badger" {
		t.Errorf("once the library has changed, the same button gives %+v", receipt)
	}
}

func TestAFileWaitsForItsOwnAdminForAQuarterOfAnHour(t *testing.T) {
	b, ctx := statetest.New(t), t.Context()
	upload, file := b.By(1), libraries.File{Name: "Letters", Data: []byte("a,A\n")}
	b.Must(b.HoldFile(ctx, upload, file))
	b.Pass(15*time.Minute - time.Second)
	held, err := b.File(ctx, b.By(1), upload.ID)
	b.Must(err)
	statetest.WantSame(t, "files", file, held)
	if _, err := b.File(ctx, b.By(2), upload.ID); !errors.Is(err, libraries.ErrDraftGone) {
		t.Errorf("another admin got %v", err)
	}
	b.Pass(time.Second)
	if _, err := b.File(ctx, b.By(1), upload.ID); !errors.Is(err, libraries.ErrDraftGone) {
		t.Errorf("too late, its admin got %v", err)
	}
}
