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
	if !q.begin(repaint) {
		return
	}
	for ; repaint != nil; repaint = q.next() {
		repaint()
	}
}

// begin reports whether there is room for repaint, and otherwise leaves it waiting.
func (q *repaintQueue) begin(repaint func()) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.free == 0 {
		q.waiting = append(q.waiting, repaint)
		return false
	}
	q.free--
	return true
}

// next returns the repaint that has waited longest. If there is none, it frees the caller's place.
func (q *repaintQueue) next() (repaint func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		q.free++
		return nil
	}
	repaint, q.waiting[0] = q.waiting[0], nil
	q.waiting = q.waiting[1:]
	return repaint
}
