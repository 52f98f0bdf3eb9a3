package libraries

import (
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"io"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
)

const draftKeptFor = 15 * time.Minute

// MostFileBytes is the size of the largest [File].
const MostFileBytes = 1 << 20

// drafts are keyed by a server and an admin.
var drafts = store.Declare[ids.Server](&Schema, store.Kind[draft]{Name: "draft", Keep: draftKeptFor})

// draft is an import that awaits its admin's confirmation. Its Data is packed with DEFLATE.
type draft struct {
	ID ids.Action `json:"id"`
	File
	// Format 1 has the words in place of their file.
	wordList
	Notes Notes `json:"notes,omitempty"`
}

// File is an upload that its admin may yet want read in another way.
type File struct {
	// Name is that of the deck that it is for, if it is for one.
	Name string `json:"name,omitzero"`
	Data []byte `json:"file,omitempty"`
}

// ErrDraftGone means that an import's preview has expired or been replaced.
var ErrDraftGone = errors.New("the import's preview has expired")

// HoldFile sets a file aside, under the action's ID, until the admin confirms its import.
// Each admin has one in a server.
func (l Libraries) HoldFile(ctx context.Context, action core.Action, file File) error {
	fits := core.Need(len(file.Data) <= MostFileBytes, "a file of at most 1 MiB")
	if err := cmp.Or(action.InServer(), action.Identified(), fits); err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed) // Only a level that does not exist is an error.
	_, err := packer.Write(file.Data)
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	ref := drafts.At(action.Server, action.Player.Text())
	_, err = ref.Update(ctx, l.DB, action.Stamp(), func(_ *store.Txn, r *store.Record[draft]) error {
		r.Replace(draft{ID: action.ID, File: File{file.Name, packed.Bytes()}})
		return nil
	})
	return err
}

// File returns the one that the acting admin set aside under id.
func (l Libraries) File(ctx context.Context, action core.Action, id ids.Action) (File, error) {
	held, err := l.held(ctx, action, id)
	if err != nil {
		return File{}, err
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(held.Data)), MostFileBytes))
	return File{held.Name, data}, err
}

// Draft returns the words that the acting admin set aside under id, in a store of format 1.
func (l Libraries) Draft(ctx context.Context, action core.Action, id ids.Action) (wordle.Library, error) {
	held, err := l.held(ctx, action, id)
	return held.library(held.Notes), err
}

func (l Libraries) held(ctx context.Context, action core.Action, id ids.Action) (draft, error) {
	r, err := drafts.At(action.Server, action.Player.Text()).Fetch(ctx, l.DB)
	if !r.Exists() || r.Data.ID != id || action.At.Sub(time.UnixMilli(r.Revision)) >= draftKeptFor {
		return draft{}, cmp.Or(err, ErrDraftGone)
	}
	return r.Data, nil
}
