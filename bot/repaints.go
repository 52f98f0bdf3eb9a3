package bot

import "sync"

// repaintQueue runs a limited number of repaints at once, in the order in which they came. A repaint that
// has to wait holds no goroutine, since thousands can be waiting while Discord stalls.
type repaintQueue struct {
	mu sync.Mutex
	// free is how many more goroutines may run repaints.
	free    int
	waiting []func()
}

// run has the caller repaint if there is room. The caller then also runs those that
// are left waiting meanwhile. A repaint must not panic.
func (q *repaintQueue) run(repaint func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, repaint)
	if q.free == 0 {
		return
	}
	q.free--
	for len(q.waiting) > 0 {
		repaint, q.waiting[0] = q.waiting[0], nil
		q.waiting = q.waiting[1:]
		q.mu.Unlock()
		repaint()
		q.mu.Lock()
	}
	q.free++
}
