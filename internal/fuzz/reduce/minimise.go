package reduce

import (
	"context"
	"slices"
)

// Minimise drops ever smaller runs of items while the rest still fails. This is
// Zeller and Hildebrandt's delta debugging. When ctx ends it returns what is left.
func Minimise[T any](ctx context.Context, items []T, fails func([]T) bool) []T {
	for run := len(items); run > 0; run /= 2 {
		for start := 0; start < len(items) && ctx.Err() == nil; {
			rest := slices.Concat(items[:start], items[min(start+run, len(items)):])
			if fails(rest) {
				items = rest
			} else {
				start += run
			}
		}
	}
	return items
}
