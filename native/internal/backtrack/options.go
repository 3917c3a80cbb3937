package backtrack

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
	"queens.test/queens.git/native/internal/backtrack/kernel"
)

// Options say how to run a search. They never change its result.
type Options struct {
	Threads int    // 0 means all cores
	Kernel  string // "" means the fastest
}

// Kernels returns the names of the kernels that can run here, fastest first.
func Kernels() []string { return kernel.Names() }

// Check returns an error if no search can run with o.
func (o Options) Check() error {
	if o.Threads < 0 {
		return fmt.Errorf("the number of threads is %d, and must not be negative", o.Threads)
	}
	if o.Kernel != "" && !slices.Contains(Kernels(), o.Kernel) {
		return frame.Unsupported(fmt.Sprintf("kernel %q is not among those that this processor and build can run: %s", o.Kernel, strings.Join(Kernels(), ", ")))
	}
	return nil
}

// maxThreads bounds the memory that an absurd number of threads would take.
const maxThreads = 1024

func (o Options) threads() int { return min(cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), maxThreads) }

// maxEmptySize is the largest empty board that may be searched exhaustively.
const maxEmptySize = 32

// CheckSize refuses an empty board that no exhaustive search could finish.
func CheckSize(p board.Problem) error {
	if !p.Classic() || p.Size() <= maxEmptySize {
		return nil
	}
	return frame.Unsupported(fmt.Sprintf("an empty board of size %d has too many solutions for any search to visit them all: the limit is size %d", p.Size(), maxEmptySize))
}
