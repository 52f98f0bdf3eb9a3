package bot

import "sync"

// turns runs a limited number of jobs at once, in the order in which they came. A job that
// has to wait holds no goroutine, since thousands can be waiting while Discord stalls.
type turns struct {
	mu sync.Mutex
	// free is how many more goroutines may run jobs.
	free    int
	waiting []func()
}

// run has job run, by the caller if there is room. The caller then also runs those that
// are left waiting meanwhile. A job must not panic.
func (t *turns) run(job func()) {
	if !t.begin(job) {
		return
	}
	for ; job != nil; job = t.next() {
		job()
	}
}

// begin reports whether there is room for job, and otherwise leaves it waiting.
func (t *turns) begin(job func()) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.free == 0 {
		t.waiting = append(t.waiting, job)
		return false
	}
	t.free--
	return true
}

// next returns the job that has waited longest. If there is none, it frees the caller's place.
func (t *turns) next() (job func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.waiting) == 0 {
		t.free++
		return nil
	}
	job, t.waiting[0] = t.waiting[0], nil
	t.waiting = t.waiting[1:]
	return job
}
