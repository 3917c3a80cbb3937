package reduce

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"

	"queens.test/queens.git/internal/verify/check/formula"
	"queens.test/queens.git/internal/verify/shrink"
)

// header matches the "p" line up to its count of clauses.
var header = regexp.MustCompile(`(?m)^(\s*p\s+cnf\s+\d+\s+)\d+`)

// dropLines reduces a formula whose spelling matters. What is left must be faultless DIMACS.
func (s *Search) dropLines(ctx context.Context) {
	for last := (formula.Size{}); last != s.best.Size(); {
		last = s.best.Size()
		shrink.Minimise(ctx, slices.Collect(bytes.Lines(s.best.Text)), func(rest [][]byte) bool {
			text := slices.Concat(rest...)
			draft, _, err := formula.Read(ctx, "", bytes.NewReader(text))
			if err != nil {
				return false
			}
			text = header.ReplaceAll(text, fmt.Appendf(nil, "${1}%d", len(draft.Clauses)))
			f, warnings, err := formula.Read(ctx, "", bytes.NewReader(text))
			return err == nil && len(warnings) == 0 && f.Text != nil && s.try(ctx, f)
		})
	}
}
