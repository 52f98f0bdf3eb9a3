package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/store/form"
)

// Ref names one record.
type Ref[R any] struct {
	Key  Key
	kind *Kind[R]
}

// Record is a stored value: data in an envelope that every kind shares.
type Record[R any] struct {
	Envelope
	Data R `json:"data"`

	Key Key `json:"-"`
	// Keep is how long the record lasts once saved, or zero for good. It starts as its kind's.
	Keep time.Duration `json:"-"`

	kind   *Kind[R]
	stored string
	// unknown is set if the stored data has fields of a later release.
	unknown bool
	// queued are the jobs that the stored record stands for.
	queued Jobs
	// opener is the transaction that opened it, if one did.
	opener *Txn
}

// Envelope is what a record knows of itself.
type Envelope struct {
	Version int `json:"v"`
	// Revision rises with every change. It is the action's time in Unix
	// milliseconds where that is greater, so it also rises across a deletion.
	Revision int64   `json:"rev"`
	Applied  applied `json:"did,omitempty"`
	// Later has the fields that a later release has added.
	Later jsontext.Value `json:",unknown"`
}

var errDamaged = errors.New("damaged")

func (ref Ref[R]) with(data R) *Record[R] {
	return &Record[R]{Data: data, Key: ref.Key, Keep: ref.kind.Keep, kind: ref.kind}
}

// Put replaces whatever is stored, unseen, with data that lasts for keep.
func (ref Ref[R]) Put(t *Txn, data R, keep time.Duration) {
	r := ref.with(data)
	r.Keep = keep
	r.write(t, Stamp{}, form.Encode(&r.Data), true)
}

func (ref Ref[R]) blank() *Record[R] {
	var data R
	if ref.kind.Blank != nil {
		data = ref.kind.Blank()
	}
	return ref.with(data)
}

// decode returns a blank record if there is none, and with an error.
func (ref Ref[R]) decode(stored string) (*Record[R], error) {
	r := ref.blank()
	if stored == "" {
		return r, nil
	}
	err := json.Unmarshal([]byte(stored), r, form.OnlyKnown)
	if errors.Is(err, json.ErrUnknownName) {
		r = ref.blank()
		err = json.Unmarshal([]byte(stored), r, form.Stored)
		// What an earlier format has beyond this one's fields is obsolete.
		r.unknown = r.Version == Format
	}
	switch {
	case r.Version > Format:
		return ref.blank(), fmt.Errorf("record %s has format %d: %w", ref.Key.name, r.Version, ErrNewerFormat)
	case err != nil || r.Version < 1:
		// The decoder's message may quote a secret word.
		return ref.blank(), fmt.Errorf("record %s is %w", ref.Key.name, errDamaged)
	}
	r.stored = stored
	return r, nil
}

// Open reads and watches the record. If that fails the record is blank, and the transaction fails.
func (ref Ref[R]) Open(t *Txn) *Record[R] {
	r, err := ref.decode(t.get(ref.Key))
	t.Fail(err)
	r.queued, r.opener = r.jobs(), t
	return r
}

// ErrUnchanged is how a change tells [Ref.Update] to leave its record exactly as it is. The rest
// of the transaction is committed.
var ErrUnchanged = errors.New("the record needs no change")

// Update is how one record changes. It opens the record in a transaction that also watches more, applies
// change unless action has reached the record before, and saves it. change may run several times.
// The record comes back as stored, also when change refuses.
func (ref Ref[R]) Update(
	ctx context.Context, s *Store, action Stamp, change func(*Txn, *Record[R]) error, more ...Key,
) (*Record[R], error) {
	var r *Record[R]
	var before string
	t, err := s.transact(ctx, ref.kind.Crowded, append([]Key{ref.Key}, more...), func(t *Txn) error {
		r = ref.Open(t)
		if before = r.stored; r.Has(action) {
			return nil
		}
		err := change(t, r)
		if err == nil {
			r.Save(t, action)
		} else if errors.Is(err, ErrUnchanged) {
			r = ref.Open(t) // change may have altered its copy.
			return nil
		}
		return err
	})
	if err != nil {
		r, _ = ref.decode(before) // A failure of this is err already.
		return r, err
	}
	return r, t.follow(ctx)
}

// Change is a change of the store's own to the record, within a transaction.
func (ref Ref[R]) Change(t *Txn, change func(*R)) {
	r := ref.Open(t)
	change(&r.Data)
	r.Save(t, Stamp{})
}

// Exists reports whether the record was there to be read, or has been saved.
func (r *Record[R]) Exists() bool { return r.stored != "" }

// Has reports whether action has reached the record before. If so, the player will be told that it counted,
// so the transaction that opened the record needs the same proof as if it had saved it.
func (r *Record[R]) Has(action Stamp) bool {
	has := r.Applied.has(action)
	if has && r.opener != nil {
		r.opener.answer(action)
	}
	return has
}

// Replace gives the record other data, and lets go of any fields that a later release added to the old.
func (r *Record[R]) Replace(data R) { r.Data, r.unknown = data, false }

// Save writes the record as changed by action, and queues or drops the jobs that follow from the change.
// When Data is as it was read it reports false, and only remembers the action, whose repeat could otherwise
// undo a later one. The transaction fails if it has changed the record by way of another copy since this one was opened.
func (r *Record[R]) Save(t *Txn, action Stamp) (changed bool) {
	if current, known := t.values[r.Key]; known && current != r.stored {
		t.Fail(fmt.Errorf("record %s was changed twice in one transaction, and one change would be lost", r.Key.name))
	}
	data := form.Encode(&r.Data)
	if changed = data != r.known(); changed || action.ID != 0 {
		r.write(t, action, data, changed)
	}
	return changed
}

// known returns the stored data, or that of a blank record, without the fields of a later release.
func (r *Record[R]) known() string {
	if r.Exists() && !r.unknown {
		return dataIn(r.stored)
	}
	read, _ := Ref[R]{r.Key, r.kind}.decode(r.stored) // It has been decoded before.
	return form.Encode(&read.Data)
}

func (r *Record[R]) write(t *Txn, action Stamp, data string, changed bool) {
	if r.unknown {
		stored := form.Field([]byte(r.stored), "data")
		data = string(form.KeepUnknown(stored, []byte(r.known()), []byte(data)))
	}
	if changed || !r.Exists() {
		r.Revision = max(r.Revision+1, action.At.UnixMilli())
	}
	if !r.Exists() {
		t.queueReview(r.Key)
	}
	t.answer(action)
	r.Version, r.Applied = Format, r.Applied.with(action)
	r.stored = strings.TrimSuffix(form.Encode(&r.Envelope), "}") + dataField + data + "}"
	r.PutBack(t)
	r.syncJobs(t)
}

const dataField = `,"data":`

// dataIn returns the data of a record as this release writes it: last, after fields that hold no free text.
func dataIn(encoded string) string {
	_, data, _ := strings.Cut(encoded, dataField)
	return strings.TrimSuffix(data, "}")
}

// PutBack writes the record as it was read, to last for Keep from now.
func (r *Record[R]) PutBack(t *Txn) { t.set(r.Key, r.stored, r.Keep) }

func (r *Record[R]) jobs() Jobs {
	if r.kind.Jobs == nil || !r.Exists() {
		return nil
	}
	return r.kind.Jobs(r)
}

func (r *Record[R]) syncJobs(t *Txn) {
	jobs := r.jobs()
	for job := range r.queued {
		if _, stays := jobs[job]; !stays {
			t.Drop(job)
		}
	}
	for job, due := range jobs {
		if before, queued := r.queued[job]; !queued || !before.Equal(due) {
			t.Queue(job, due)
		}
	}
	r.queued = jobs
}

// Requeue puts one job where the record has it, or drops it. Whoever takes up a job calls this
// first, since a job can be early, or outlive its record.
func (r *Record[R]) Requeue(t *Txn, job Job) {
	if due, queued := r.queued[job]; queued {
		t.Queue(job, due)
	} else {
		t.Drop(job)
	}
}
