package store

import (
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/store/form"
)

// Export says whether and when an export carries a kind of record.
type Export int

// The ways to export.
const (
	// Always is for what people did.
	Always Export = iota
	// First puts a record before all others. It is for one whose jobs change other
	// records: read later, it could be done with while they were read without it.
	First
	// Never is for what jobs rebuild, or what only paces processes.
	Never
)

// Kind is all that sets one kind of record apart. R is its data.
type Kind[R any] struct {
	// Name starts its keys.
	Name string
	// Keep is how long a record lasts after it was last saved; zero is for good.
	Keep   time.Duration
	Export Export
	// Personal marks a record that is keyed by a player alone, and deleted by [Txn.Erase].
	Personal bool
	// Review, if set, is the job that decides when its owner's data goes. It is queued whenever such
	// a record is made, imported or upgraded, so that none is kept unseen.
	Review JobKind
	// Idle marks a record that a bot writes even if nobody plays. An import may replace it.
	Idle bool
	// Crowded marks a record that many players change at once.
	Crowded bool
	// Blank, if set, returns the data of a record that does not exist, and so the default of each field.
	Blank func() R
	// Jobs, if set, returns the work that a record stands for. Saving it keeps the queue in step.
	Jobs func(*Record[R]) Jobs
	// Rebuild, if set, returns the further work that derives, after an import, what exports leave out.
	Rebuild func(*Record[R]) Jobs
	// Upgrades has what a record needs in a store that was of that format or an earlier one. Each
	// may run on a record any number of times, and while bots play.
	Upgrades map[int]func(*Txn, *Record[R])
}

// Records are those of one kind. O is the ID of whatever they belong to.
type Records[O ~uint64, R any] struct{ *Kind[R] }

// At names the record of an owner, or with parts one of several.
func (r Records[O, R]) At(owner O, parts ...string) Ref[R] {
	return Ref[R]{keyOf(r.Name, uint64(owner), parts...), r.Kind}
}

// Sets are the sorted sets of one kind. They are derived from records, and never exported.
type Sets[O ~uint64] struct{ name string }

// At names one of an owner's sets.
func (s Sets[O]) At(owner O, parts ...string) Key { return keyOf(s.name, uint64(owner), parts...) }

// entry is a [Kind] without its type.
type entry struct {
	export         Export
	personal, idle bool
	review         JobKind
	// imported checks a record from an export, and returns the jobs that it needs.
	imported func(k Key, stored string) (Jobs, error)
	upgrades map[int]func(*Txn, Key)
	rewrite  func(stored string) (string, error)
}

func (k *Kind[R]) entry() entry {
	e := entry{export: k.Export, personal: k.Personal, idle: k.Idle, review: k.Review}
	e.imported = func(key Key, stored string) (Jobs, error) {
		r, err := Ref[R]{key, k}.decode(stored)
		jobs := Jobs{}
		for _, list := range []func(*Record[R]) Jobs{k.Jobs, k.Rebuild} {
			if err == nil && list != nil {
				maps.Copy(jobs, list(r))
			}
		}
		return jobs, err
	}
	e.upgrades = map[int]func(*Txn, Key){}
	for format, upgrade := range k.Upgrades {
		e.upgrades[format] = func(t *Txn, key Key) {
			// It may have been deleted since the scan found it.
			if r := (Ref[R]{key, k}).Open(t); r.Exists() {
				upgrade(t, r)
			}
		}
	}
	return e
}

// Schema is a table of kinds of record and of job. The zero Schema is empty.
type Schema struct {
	kinds map[string]entry
	jobs  []JobKind
}

func (s *Schema) add(name string, e entry) {
	if _, taken := s.kinds[name]; taken {
		panic("two kinds are named " + name)
	}
	if s.kinds == nil {
		s.kinds = map[string]entry{}
	}
	s.kinds[name] = e
}

// Rewrite returns the data of a stored record as its kind's type alone would write it, or "" if the
// schema has no such kind. It is how tests show that a type holds all that an earlier format stored.
func (s *Schema) Rewrite(kind, stored string) (string, error) {
	if rewrite := s.kinds[kind].rewrite; rewrite != nil {
		return rewrite(stored)
	}
	return "", nil
}

// Declare adds a kind of record to schema.
func Declare[O ~uint64, R any](schema *Schema, kind Kind[R]) Records[O, R] {
	e := kind.entry()
	e.rewrite = func(stored string) (string, error) {
		r, err := Ref[R]{kind: &kind}.decode(stored)
		return form.Encode(&r.Data), err
	}
	schema.add(kind.Name, e)
	return Records[O, R]{&kind}
}

// DeclareSets adds a kind of sorted set to schema.
func DeclareSets[O ~uint64](schema *Schema, name string) Sets[O] {
	schema.add(name, entry{export: Never})
	return Sets[O]{name}
}

// DeclareJob adds a kind of job to schema. Unless it is Exported, the kind of some
// record must queue such jobs again after an import.
func DeclareJob(schema *Schema, kind JobKind) JobKind {
	schema.jobs = append(schema.jobs, kind)
	return kind
}

// ownKinds are the engine's.
var ownKinds = &Schema{}

// joined returns one table of the engine's kinds and those of schemas.
func joined(schemas []*Schema) *Schema {
	all := &Schema{}
	for _, name := range append(queueNames[:], formerTasks, formerRecaps) {
		all.add(name, entry{export: Never})
	}
	all.add(nextDueKind, entry{export: Never, idle: true})
	for _, schema := range append(slices.Clip(schemas), ownKinds) {
		for name, e := range schema.kinds {
			all.add(name, e)
		}
		all.jobs = append(all.jobs, schema.jobs...)
	}
	return all
}

// unknownKind stands for those of later releases, whose records are carried as they are.
var unknownKind = new(Kind[jsontext.Value]).entry()

func (s *Schema) kindOf(k Key) entry {
	if e, known := s.kinds[k.kind()]; known {
		return e
	}
	return unknownKind
}

func (s *Schema) jobKind(name string) (JobKind, bool) {
	if i := slices.IndexFunc(s.jobs, func(kind JobKind) bool { return kind.Name == name }); i >= 0 {
		return s.jobs[i], true
	}
	return JobKind{Name: name}, false
}

// queueReview makes sure that the owner of a record has its kind's Review queued, if there is one.
func (t *Txn) queueReview(k Key) {
	if review := t.store.schema.kindOf(k).review; review.Name != "" && k.Owner() != 0 {
		t.Ensure(JobOf(review, k.Owner()))
	}
}

// Erase deletes a player's record of every kind that is Personal.
func (t *Txn) Erase(player uint64) {
	for name, kind := range t.store.schema.kinds {
		if kind.personal {
			t.Delete(keyOf(name, player))
		}
	}
}

// EraseReviewed deletes an owner's record of every kind that has that Review, and drops the job.
// Records whose keys have further parts are the caller's to delete.
func (t *Txn) EraseReviewed(review Job) {
	for name, kind := range t.store.schema.kinds {
		if kind.review == review.Kind {
			t.Delete(keyOf(name, review.Owner))
		}
	}
	t.Drop(review)
}
