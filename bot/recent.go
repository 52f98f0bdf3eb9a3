package bot

import (
	"time"

	"tilebot/internal/discord"
)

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
