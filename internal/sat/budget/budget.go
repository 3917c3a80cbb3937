// Package budget refuses a formula that is too large before it is built, and
// names an encoding that would be smaller.
//
// Start at [Admit].
package budget

import (
	"cmp"
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/run"
)

// DefaultMemory is the budget of a caller that names none.
const DefaultMemory = 3 << 30

// Memory estimates the bytes that a formula takes here and in an in-process
// solver together. The factors cover gini and gophersat.
func Memory(s encode.Size) int64 { return 400*s.Variables + 160*s.Clauses + 30*s.Literals }

// Admit returns the size of a formula, as far as it is known, and an error if
// it needs more than memory bytes.
func Admit(e encode.Encoding, p board.Problem, memory int64) (encode.Size, error) {
	// A Formula counts its literals in 32 bits, which this ceiling keeps safe.
	memory = min(cmp.Or(memory, DefaultMemory), 100<<30)
	size, whole, err := Measure(e, p, func(s encode.Size) bool { return Memory(s) > memory })
	if err != nil || Memory(size) <= memory {
		return size, err
	}
	past := fmt.Sprintf("is past the memory limit of %d MiB%s", memory>>20, Advice(e, p, size, whole))
	if !whole {
		return encode.Size{}, run.Errorf(run.OutOfMemory, "the %s formula %s", e, past)
	}
	return size, run.Errorf(run.OutOfMemory, "the %s formula has %d clauses and needs about %d MiB, which %s", e, size.Clauses, Memory(size)>>20+1, past)
}
