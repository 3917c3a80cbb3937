package backends

import (
	"context"
	"errors"
	"iter"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/engine"
)

// An Engine solves problems with a SAT solver. It is a compare.Engine.
type Engine struct {
	NewSolver func() Solver
	Encoding  encode.Encoding

	// Threads is how many parts of a split formula are solved at once. Zero means all cores.
	Threads int
	// Memory is the number of bytes that the formula may need in a solver. A
	// larger formula is refused before it is built. Zero means 3 GiB.
	Memory int64
}

// Unique reports whether the encoding keeps one board of each symmetry class.
func (e Engine) Unique() bool { return e.source().Unique() }

func (e Engine) source() engine.Source { return engine.Encoded{Encoding: e.Encoding, Memory: e.Memory} }

// Solutions lists the boards that the solver finds, in an order that does not
// depend on the number of threads. The solver gets the whole formula for the
// first 128; only then is the formula split, into parts with at least 8 open rows.
//
// A model that falsifies a clause, or that has not one queen in each row, ends
// the sequence with an error. Other faults of the encoding show as boards that
// board.Problem.Check refuses.
func (e Engine) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	if e.NewSolver == nil {
		return func(yield func(board.Solution, error) bool) {
			yield(nil, errors.New("backends.Engine has no NewSolver"))
		}
	}
	return engine.Solving{Source: e.source(), NewSolver: func() sat.Solver { return e.NewSolver() }, Threads: e.Threads}.Solutions(ctx, p)
}
