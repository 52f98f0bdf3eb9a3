package bot

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tilebot/internal/discord"
)

// verdict is what the gate decides for an interaction. For one that is not admitted, it is the
// outcome that metrics count.
type verdict string

const (
	admitted verdict = ""
	tooFast  verdict = "rate_limited"
	// busy: the process has all the work that it can finish in time.
	busy verdict = "busy"
	// dropped: there is no room or no way even to say so, or the process has stopped.
	dropped verdict = "dropped"
	// repeated: an earlier delivery of it is at work, or was told that it did not count.
	repeated verdict = "duplicate"
)

// gate bounds the work in flight, and counts it so that a stop can wait for it.
type gate struct {
	limit     int
	perSecond int

	mu sync.Mutex
	// working and declining count interactions that await their first reply.
	working, declining int
	closed             bool
	// Suggestions follow every keystroke, so they have limiters of their own, and typing uses up no move.
	moves, keystrokes recent[*rate.Limiter]
	// taken holds the interactions to refuse as repeated. The store knows those that counted.
	taken recent[struct{}]

	// repaints limits the timed ones. Timers keep firing while Discord stalls, and each
	// repaint would hold a connection of its own.
	repaints repaintQueue
	// unfinished counts the steps of deliveries, both those at work and those that a timer will start.
	unfinished sync.WaitGroup
}

const (
	// About one press in six is a miss, which a timed repaint turns back.
	interactionsPerRepaint = 8
	fewestRepaints         = 16
)

func newGate(limit, perSecond int) *gate {
	repaints := max(fewestRepaints, limit/interactionsPerRepaint)
	return &gate{limit: limit, perSecond: perSecond, repaints: repaintQueue{free: repaints}}
}

// enter decides on an interaction. Unless it is dropped or repeated, the caller must call
// replied once it has answered, and end a step of unfinished.
func (g *gate) enter(in *discord.Interaction) verdict {
	g.mu.Lock()
	defer g.mu.Unlock()
	v := admitted
	switch _, taken := g.taken.get(in.ID); {
	case g.closed:
		return dropped
	case taken:
		return repeated
	case g.working >= g.limit:
		v = busy
	case g.perSecond > 0 && !g.limiter(in).AllowN(in.ID.Time(), 1):
		v = tooFast
	}
	switch {
	case v == admitted:
		g.working++
	case g.declining >= max(g.limit, 1024):
		return dropped
	default:
		g.declining++
	}
	g.taken.put(in.ID, struct{}{})
	g.unfinished.Add(1)
	return v
}

// limiter returns a player's limiter. It is asked about the times at which they
// acted, so presses that were held up and arrive together are not too fast.
func (g *gate) limiter(in *discord.Interaction) *rate.Limiter {
	limiters, player := &g.moves, in.Invoker().User.ID
	if in.Type == discord.Autocomplete {
		limiters = &g.keystrokes
	}
	limiter, known := limiters.get(player)
	if !known {
		limiter = rate.NewLimiter(rate.Limit(g.perSecond), 2*g.perSecond)
		limiters.put(player, limiter)
	}
	return limiter
}

func (g *gate) replied(in *discord.Interaction, v verdict, counted bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if counted {
		g.taken.forget(in.ID)
	}
	if v == admitted {
		g.working--
	} else {
		g.declining--
	}
}

// resume starts a step of unfinished, unless the process is stopping.
func (g *gate) resume() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.closed {
		g.unfinished.Add(1)
	}
	return !g.closed
}

func (g *gate) stopping() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.closed
}

// drain admits nothing more, and waits for all that was admitted. Every step of
// an interaction has a time limit of its own, so this ends.
func (g *gate) drain() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.unfinished.Wait()
}

const generationLasts = 10 * time.Second

// recent is a map that forgets an entry some time after it has gone unused for a
// whole generation. The zero recent is empty.
type recent[V any] struct {
	current, earlier map[discord.ID]V
	began            time.Time
}

func (r *recent[V]) get(id discord.ID) (V, bool) {
	value, ok := r.current[id]
	if !ok {
		if value, ok = r.earlier[id]; ok {
			r.put(id, value)
		}
	}
	return value, ok
}

func (r *recent[V]) put(id discord.ID, value V) {
	if now := time.Now(); now.Sub(r.began) > generationLasts {
		r.current, r.earlier, r.began = map[discord.ID]V{}, r.current, now
	}
	r.current[id] = value
}

func (r *recent[V]) forget(id discord.ID) {
	delete(r.current, id)
	delete(r.earlier, id)
}
