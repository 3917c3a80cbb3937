package reduce

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"

	"queens.test/queens.git/internal/sat/formula"
)

// header matches the "p" line up to its count of clauses.
var header = regexp.MustCompile(`(?m)^(\s*p\s+cnf\s+\d+\s+)\d+`)

var word = regexp.MustCompile(`\S+\s*`)

// dropText reduces a formula whose spelling matters, by lines and then by words.
func (s *Search) dropText(ctx context.Context) {
	try := func(pieces [][]byte) bool { return s.tryText(ctx, slices.Concat(pieces...)) }
	for last := (formula.Size{}); last != s.best.Size(); {
		last = s.best.Size()
		Minimise(ctx, slices.Collect(bytes.Lines(s.best.Text)), try)
		Minimise(ctx, word.FindAll(s.best.Text, -1), try)
	}
}

// tryText mends the header's count. The text must then be faultless DIMACS.
func (s *Search) tryText(ctx context.Context, text []byte) bool {
	draft, _, err := formula.Read(ctx, "", bytes.NewReader(text))
	if err != nil {
		return false
	}
	text = header.ReplaceAll(text, fmt.Appendf(nil, "${1}%d", len(draft.Clauses)))
	f, warnings, err := formula.Read(ctx, "", bytes.NewReader(text))
	return err == nil && len(warnings) == 0 && f.Text != nil && s.try(ctx, f)
}
