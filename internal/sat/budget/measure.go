package budget

import (
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
)

// MaxFile is the most bytes of a formula that are written without being forced.
const MaxFile = 4e9

// quickSize is the largest board whose formulas are all counted in a moment.
const quickSize = 1000

// Measure returns the size of a formula. On a large board it stops as soon as
// the formula is known to be too large, and the size is then not whole.
func Measure(e encode.Encoding, p board.Problem, tooLarge func(encode.Size) bool) (size encode.Size, whole bool, err error) {
	if p.Size() <= quickSize {
		tooLarge = nil
	}
	return e.SizeUpTo(p, tooLarge)
}

// Advice names a smaller encoding of p as the end of a sentence, or is empty if
// none is known. The size is that of e, as Measure returns it.
func Advice(e encode.Encoding, p board.Problem, size encode.Size, whole bool) string {
	small, _ := encode.Parse("compact")
	small = small.With(e.Modifiers())
	if p.Constrained() {
		small = small.With(encode.Prune)
	}
	if small.String() == e.String() {
		return ""
	}
	smaller, fits, err := Measure(small, p, func(s encode.Size) bool { return s.Bytes > MaxFile })
	switch {
	case err != nil:
		return ""
	case !fits:
		return fmt.Sprintf("; even the encoding %s is past %.0f GB", small, MaxFile/1e9)
	case whole && smaller.Clauses >= size.Clauses:
		return ""
	}
	return fmt.Sprintf("; the encoding %s has %d clauses", small, smaller.Clauses)
}
