package run

import "context"

type progressKey struct{}

// WithProgress returns a context whose progress goes to show, which may be
// called from several goroutines at once.
func WithProgress(ctx context.Context, show func(done, total int64)) context.Context {
	return context.WithValue(ctx, progressKey{}, show)
}

// WithoutProgress returns a context for one part of a larger work, so that
// the part's progress does not pass for that of the whole.
func WithoutProgress(ctx context.Context) context.Context {
	return WithProgress(ctx, func(_, _ int64) {})
}

// Progress reports that done of total steps are finished, if anybody listens.
func Progress(ctx context.Context, done, total int64) {
	if show, ok := ctx.Value(progressKey{}).(func(done, total int64)); ok {
		show(done, total)
	}
}
