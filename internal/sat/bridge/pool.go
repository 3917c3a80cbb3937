package bridge

import (
	"slices"
	"sync"
	"time"
)

// linger is how long a process waits for another session before it is ended.
const linger = 5 * time.Second

// A pool holds the processes that are between sessions. A listing makes a new
// solver for each part, and a new process would cost more than most parts do.
type pool struct {
	mu   sync.Mutex
	idle []*process
}

func (p *pool) put(idler *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, idler)
	idler.retire = time.AfterFunc(linger, func() {
		if p.take(func(other *process) bool { return other == idler }) != nil {
			idler.close()
		}
	})
}

// take returns the first waiting process that fits, or nil.
func (p *pool) take(fits func(*process) bool) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.idle, fits)
	if i < 0 {
		return nil
	}
	taken := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	taken.retire.Stop()
	return taken
}
