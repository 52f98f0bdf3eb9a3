package state

// This file serves the generators of both formats, so it names nothing that only one release has.

import (
	"bytes"
	"context"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// lasting replaces the lifetimes of keys, which run by the host's clock.
const lasting = 100 * 365 * 24 * time.Hour

func (b *backend) write(name string, data []byte) {
	b.t.Helper()
	b.must(os.WriteFile(filepath.Join(*out, name), data, 0o644))
}

func (b *backend) did(_ any, err error) {
	b.t.Helper()
	b.must(err)
}

// named returns an action with an ID that the README gives.
func (b *backend) named(id, player uint64) Action {
	action := b.by(player)
	action.ID = id
	return action
}

func (b *backend) within(server, player uint64) Action {
	action := b.by(player)
	action.Server = server
	return action
}

// doomed is the context of a process that dies between an action's commit and the work that follows it.
type doomed struct {
	context.Context
	die context.CancelFunc
}

// Deadline is the first thing that Store.promptly asks for.
func (d doomed) Deadline() (time.Time, bool) {
	if bytes.Contains(debug.Stack(), []byte("(*Store).promptly(")) {
		d.die()
	}
	return d.Context.Deadline()
}

func (b *backend) dying() context.Context {
	ctx, die := context.WithCancel(b.t.Context())
	return doomed{ctx, die}
}

// cardsFor returns the cards to turn for a script: m is a match, x a miss, and 1 a first card alone.
func cardsFor[Face comparable](faces []Face, matched uint32, script string) (cards []int) {
	last := func(wanted func(card int) bool) int {
		for card := range slices.Backward(faces) {
			if matched&(1<<card) == 0 && wanted(card) {
				return card
			}
		}
		panic("the table has too few cards for " + script)
	}
	for _, step := range script {
		first := last(func(int) bool { return true })
		cards = append(cards, first)
		if step == '1' {
			continue
		}
		second := last(func(card int) bool { return card != first && (faces[card] == faces[first]) == (step == 'm') })
		cards = append(cards, second)
		if step == 'm' {
			matched |= 1<<first | 1<<second
		}
	}
	return cards
}

// dumpedKey is a line of a dump or an export.
type dumpedKey struct {
	Key     string          `json:"key"`
	Expires any             `json:"expires,omitempty"`
	Record  json.RawMessage `json:"record,omitempty"`
	Members []redis.Z       `json:"members,omitempty"`
}

// dump returns a line for each key, without its prefix.
func (b *backend) dump(client redis.UniversalClient) []byte {
	var lines bytes.Buffer
	ctx := b.t.Context()
	for _, name := range b.keyNames(client) {
		line := dumpedKey{Key: strings.TrimPrefix(name, "tilebot:")}
		if client.PTTL(ctx, name).Val() > 0 {
			line.Expires = true
		}
		var err error
		if line.Record, err = client.Get(ctx, name).Bytes(); err != nil {
			line.Members, err = client.ZRangeWithScores(ctx, name, 0, -1).Result()
		}
		b.must(err)
		b.must(json.NewEncoder(&lines).Encode(line))
	}
	return lines.Bytes()
}

func (b *backend) keyNames(client redis.UniversalClient) (names []string) {
	var mu sync.Mutex
	collect := func(ctx context.Context, node *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		keys := node.Scan(ctx, 0, "tilebot:*", 1_000_000).Iterator()
		for keys.Next(ctx) {
			names = append(names, keys.Val())
		}
		return keys.Err()
	}
	if cluster, is := client.(*redis.ClusterClient); is {
		b.must(cluster.ForEachMaster(b.t.Context(), collect))
	} else {
		b.must(collect(b.t.Context(), client.(*redis.Client)))
	}
	slices.Sort(names)
	return names
}

// prolong makes the keys that expire last, and leaves their values as they are.
func (b *backend) prolong(client redis.UniversalClient) {
	ctx := b.t.Context()
	for _, name := range b.keyNames(client) {
		if client.PTTL(ctx, name).Val() > 0 {
			// The embedded store takes writes only in a transaction.
			pipe := client.TxPipeline()
			pipe.Set(ctx, name, client.Get(ctx, name).Val(), lasting)
			_, err := pipe.Exec(ctx)
			b.must(err)
		}
	}
}

// coverage is all that a release can store.
type coverage struct {
	records map[string]reflect.Type
	// sets are the kinds of sorted set, of which queues hold jobs.
	sets, queues, jobs []string
	// never gives the reason for each place that stays empty.
	never map[string]string
}

// eachPlace passes visit each field under a value, as in "player.practice.hard", and whether it is in use.
// It also goes through the zero element of each list and map, so that an empty one hides no field.
func eachPlace(path string, v reflect.Value, visit func(path string, used bool)) {
	if _, isText := v.Interface().(encoding.TextMarshaler); isText {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v = reflect.New(v.Type().Elem())
		}
		eachPlace(path, v.Elem(), visit)
	case reflect.Map, reflect.Slice, reflect.Array:
		eachPlace(path, reflect.Zero(v.Type().Elem()), visit)
		for _, element := range v.Seq2() {
			eachPlace(path, element, visit)
		}
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(v.Type()) {
			if !field.Anonymous {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				value := v.FieldByIndex(field.Index)
				visit(path+"."+name, !value.IsZero())
				eachPlace(path+"."+name, value, visit)
			}
		}
	}
}

// unused returns what a dump or an export has no example of.
func (b *backend) unused(c coverage, lines []byte) []string {
	seen := map[string]bool{}
	note := func(path string, used bool) { seen[path] = seen[path] || used }
	for kind, record := range c.records {
		note(kind, false)
		eachPlace(kind, reflect.Zero(record), note)
	}
	for _, kind := range c.sets {
		note(kind, false)
	}
	for _, job := range c.jobs {
		note("job "+job, false)
	}
	for text := range bytes.Lines(lines) {
		var line dumpedKey
		b.must(json.Unmarshal(text, &line))
		name := line.Key[strings.Index(line.Key, "}")+1:]
		kind, _, _ := strings.Cut(strings.TrimPrefix(name, ":"), ":")
		switch {
		case line.Key == "":
		case line.Members != nil && slices.Contains(c.sets, kind):
			note(kind, true)
			for _, member := range line.Members {
				if job, _, _ := strings.Cut(member.Member.(string), ":"); slices.Contains(c.queues, kind) {
					note("job "+job, true)
				}
			}
		case c.records[kind] == nil:
			b.t.Fatalf("%s is of no known kind", line.Key)
		default:
			var record struct {
				V    int
				Data json.RawMessage
			}
			b.must(json.Unmarshal(line.Record, &record))
			data := reflect.New(c.records[kind])
			b.must(json.Unmarshal(record.Data, data.Interface()))
			// What an earlier release wrote shows nothing of this one.
			if record.V == Format {
				note(kind, !data.Elem().IsZero())
				eachPlace(kind, data, note)
			}
		}
	}
	maps.DeleteFunc(seen, func(_ string, used bool) bool { return used })
	return slices.Sorted(maps.Keys(seen))
}

// writeCovered writes a file, and fails unless it lacks exactly what is never written and what is in lacks.
func (b *backend) writeCovered(c coverage, name string, file, lines []byte, lacks ...string) {
	b.t.Helper()
	unused, excused := b.unused(c, lines), slices.AppendSeq(slices.Clone(lacks), maps.Keys(c.never))
	for _, place := range unused {
		if !slices.ContainsFunc(excused, func(e string) bool { return place == e || strings.HasPrefix(place, e+".") }) {
			b.t.Errorf("%s has no %s", name, place)
		}
	}
	for _, place := range excused {
		if !slices.Contains(unused, place) {
			b.t.Errorf("%s is said to have no %s, but it has, or there is no such place", name, place)
		}
	}
	b.write(name, file)
}

// notExported lists what an export leaves out.
func (c coverage) notExported() []string {
	lacks := append([]string{"member", "turn"}, c.sets...)
	for _, job := range c.jobs {
		lacks = append(lacks, "job "+job)
	}
	return lacks
}

// facts is an object of shown.json.
type facts map[string]any

// encode gives each thing that is depth levels down a line of its own.
func (f facts) encode(indent string, depth int) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		value, _ := json.Marshal(f[name])
		if inner, nested := f[name].(facts); nested && depth > 1 {
			value = []byte(inner.encode(indent+" ", depth-1))
		}
		lines = append(lines, fmt.Sprintf("%s %q: %s", indent, name, value))
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n" + indent + "}"
}

// brief leaves out what is zero or empty.
func (f facts) brief() facts {
	maps.DeleteFunc(f, func(_ string, value any) bool {
		v := reflect.ValueOf(value)
		return v.IsZero() || (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.Len() == 0
	})
	return f
}

func idText(id uint64) string {
	if id == 0 {
		return ""
	}
	return decimal(id)
}

func dateText[Date ~int | ~int32 | ~int64](date Date) string {
	if date == 0 {
		return ""
	}
	return time.Unix(int64(date)*24*60*60, 0).UTC().Format(time.DateOnly)
}

func timeText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// writeRedisAndShown dumps Redis before and after its sweeps, and writes what the release shows on the way.
// embedded is what the other store showed at the story's end.
func (b *backend) writeRedisAndShown(c coverage, client redis.UniversalClient, embedded facts) {
	dump := b.dump(client)
	b.writeCovered(c, "redis.jsonl", dump, dump)
	shown := facts{"end": b.shown()}
	if !reflect.DeepEqual(shown["end"], embedded) {
		b.t.Error("the two stores show different things")
	}
	b.must(b.Sweep(b.t.Context(), b.now))
	shown["swept"] = b.shown()
	b.now = b.now.Add(24 * time.Hour)
	b.must(b.Sweep(b.t.Context(), b.now))
	shown["nextDay"] = b.shown()
	b.write("swept.jsonl", b.dump(client))
	b.write("shown.json", []byte(shown.encode("", 3)+"\n"))
}
