package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"queens.test/queens.git/internal/trace"
)

// progressDelay keeps the bar off work that is over in a moment.
const progressDelay = 500 * time.Millisecond

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func (a *app) typing() bool {
	f, ok := a.stdin.(*os.File)
	return ok && isTerminal(f)
}

func (a *app) color() bool {
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func (a *app) note(text string) { fmt.Fprintln(a.stderr, "note:", text) }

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
	return work(trace.WithProgress(ctx, func(done, total int64) {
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
	bars := mpb.New(mpb.WithOutput(w), mpb.WithWidth(40))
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
