package run

import "context"

type progressKey struct{}

// WithProgress returns a context whose progress goes to show, which may be
// called from several goroutines at once.
func WithProgress(ctx context.Context, show func(done, total int64)) context.Context {
	return context.WithValue(ctx, progressKey{}, show)
}

// Progress reports that done of total steps are finished, if anybody listens.
func Progress(ctx context.Context, done, total int64) {
	if show, ok := ctx.Value(progressKey{}).(func(done, total int64)); ok {
		show(done, total)
	}
}
