package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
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
	const steps, words = 1_000_000, 56 // columns, with room for an echoed ^C: a line that wraps is not cleared
	shown := make(chan any)
	defer time.AfterFunc(progressDelay, func() { close(shown) }).Stop()
	bars := mpb.New(mpb.WithOutput(a.stderr), mpb.WithRenderDelay(shown), mpb.WithWidth(max(1, min(40, cmp.Or(width(a.stderr), 80)-words))))
	defer bars.Wait()
	bar := bars.AddBar(steps+1, mpb.PrependDecorators(decor.Name(label+" ")), mpb.AppendDecorators(decor.Percentage(), times(time.Now())))
	defer bar.Abort(true)
	return work(run.WithProgress(ctx, func(done, total int64) {
		bar.SetCurrent(int64(steps * min(1, float64(done)/float64(max(1, total)))))
	}))
}

func times(start time.Time) decor.Decorator {
	return decor.Any(func(s decor.Statistics) string {
		spent := time.Since(start)
		if s.Current == 0 {
			return fmt.Sprintf(" %v, time left unknown", spent.Round(time.Second))
		}
		left := min(spent.Seconds()*float64(s.Total-s.Current)/float64(s.Current), 1e9)
		return fmt.Sprintf(" %v, about %v left", spent.Round(time.Second), time.Duration(left)*time.Second)
	})
}
