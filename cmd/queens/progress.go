package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"queens.test/queens.git/internal/run"
)

// progressDelay keeps the bar off work that is over in a moment.
const progressDelay = 500 * time.Millisecond

// withProgress runs work, with a bar on a terminal if it takes a while.
func (a *app) withProgress(ctx context.Context, label string, work func(context.Context) error) error {
	if !isTerminal(a.stderr) || os.Getenv("TERM") == "dumb" {
		return work(ctx)
	}
	var steps atomic.Int64
	finished, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		select {
		case <-finished:
		case <-time.After(progressDelay):
			showBar(a.stderr, label, &steps, finished)
		}
	}()
	defer func() { close(finished); <-cleared }()
	return work(run.WithProgress(ctx, func(done, total int64) {
		steps.Store(int64(barSteps * float64(done) / float64(max(1, total))))
	}))
}

const barSteps = 1_000_000

func showBar(w io.Writer, label string, steps *atomic.Int64, finished <-chan struct{}) {
	start := time.Now().Add(-progressDelay)
	times := decor.Any(func(s decor.Statistics) string {
		spent := time.Since(start)
		if s.Current == 0 {
			return fmt.Sprintf(" %v, time left unknown", spent.Round(time.Second))
		}
		left := min(spent.Seconds()*float64(s.Total-s.Current)/float64(s.Current), 1e9)
		return fmt.Sprintf(" %v, about %v left", spent.Round(time.Second), time.Duration(left)*time.Second)
	})
	const words = 56 // columns, with room for an echoed ^C: a line that wraps is not cleared
	bars := mpb.New(mpb.WithOutput(w), mpb.WithWidth(max(1, min(40, cmp.Or(width(w), 80)-words))))
	bar := bars.AddBar(barSteps+1, mpb.PrependDecorators(decor.Name(label+" ")), mpb.AppendDecorators(decor.Percentage(), times))
	for tick := time.Tick(100 * time.Millisecond); ; {
		bar.SetCurrent(min(steps.Load(), barSteps))
		select {
		case <-tick:
		case <-finished:
			bar.Abort(true)
			bars.Wait()
			return
		}
	}
}
