package chat

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tilebot/internal/game/ids"
)

const (
	// A queue has placesInQueue for work that runs or waits, and one player can hold
	// placesPerPlayer of them.
	placesInQueue   = 32
	placesPerPlayer = 2
	// longestWait leaves the work half of the time that a handler has.
	longestWait = 5 * time.Second
)

var errQueueFull = errors.New("no place in the queue")

// Queue holds one kind of costly work. A process does one piece of each kind at a time,
// so that no one can take its memory, or all its cores, from other players.
type Queue struct {
	running chan struct{}

	mu sync.Mutex
	// places has a player for each piece of work that runs or waits.
	places []ids.Player
}

// NewQueue returns an empty queue.
func NewQueue() *Queue { return &Queue{running: make(chan struct{}, 1)} }

// InTurn runs a player's work after that before it, or refuses it for lack of room or time.
func (q *Queue) InTurn(ctx context.Context, player ids.Player, work func() (Reply, error)) (Reply, error) {
	if !q.join(player) {
		return Reply{}, errQueueFull
	}
	defer q.leave(player)
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	select {
	case q.running <- struct{}{}:
		defer func() { <-q.running }()
		return work()
	case <-ctx.Done():
		return Reply{}, errQueueFull
	}
}

func (q *Queue) join(player ids.Player) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	held := 0
	for _, holder := range q.places {
		if holder == player {
			held++
		}
	}
	if held == placesPerPlayer || len(q.places) == placesInQueue {
		return false
	}
	q.places = append(q.places, player)
	return true
}

func (q *Queue) leave(player ids.Player) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.places, player)
	q.places = slices.Delete(q.places, at, at+1)
}
