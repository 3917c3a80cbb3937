package bridge

import (
	"sync"
	"time"
)

// linger is how long a process waits for another session before it is ended.
const linger = 5 * time.Second

// A pool holds the processes that are between sessions. A listing makes a new
// solver for each part, and a new process would cost more than most parts do.
type pool struct {
	mu   sync.Mutex
	idle []idler
}

type idler struct {
	process *process
	retire  *time.Timer
}

func (p *pool) put(process *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, idler{process, time.AfterFunc(linger, process.close)})
}

// take returns nil if no process is waiting.
func (p *pool) take() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		last := p.idle[len(p.idle)-1]
		if p.idle = p.idle[:len(p.idle)-1]; last.retire.Stop() {
			return last.process
		}
	}
	return nil
}
