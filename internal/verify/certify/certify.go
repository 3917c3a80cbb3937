// Package certify proves that a list of solutions is complete: the formula,
// with each of them blocked, is refuted, and the proof is checked.
package certify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/budget"
	"queens.test/queens.git/internal/sat/proof"
	"queens.test/queens.git/internal/sat/witness"
)

// MaxBoards is the longest list that can be certified.
const MaxBoards = 1_000_000

// A Job is a list to certify.
type Job struct {
	Problem  board.Problem
	Encoding encode.Encoding
	Boards   iter.Seq2[board.Solution, error] // each checked against the rules
	Prover   sat.Prover
	Out      string // a folder for the evidence; may be empty
}

// A Certificate says what was proved.
type Certificate struct {
	Boards               int
	Proof                proof.Stats
	SolveTime, CheckTime time.Duration
}

// Run certifies the list. A list that is not complete, or a bad proof, is an
// run.Error of the kind Wrong.
func (j Job) Run(ctx context.Context) (Certificate, error) {
	built, err := budget.Build(ctx, j.Encoding, j.Problem, 0)
	if err != nil {
		return Certificate{}, err
	}
	formula, layout := built.Formula, built.Layout
	boards, err := j.block(formula, layout)
	if err != nil {
		return Certificate{}, err
	}
	file, err := os.CreateTemp("", "queens-proof-")
	if err != nil {
		return Certificate{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	_ = os.Remove(file.Name()) // where an open file can go, not even a kill leaves it behind

	c, start := Certificate{Boards: len(boards)}, time.Now()
	model, satisfiable, err := j.Prover.Refute(ctx, formula, file)
	if c.SolveTime = time.Since(start); err != nil {
		return c, err
	}
	if satisfiable {
		return c, unlisted(formula, layout, model)
	}
	whole := func() io.Reader { return io.NewSectionReader(file, 0, 1<<62) }
	if j.Out != "" { // before the check, since a bad proof is evidence too
		if err := save(j.Out, formula, j.Encoding, layout, boards, whole()); err != nil {
			return c, err
		}
	}
	start = time.Now()
	c.Proof, err = Check(ctx, formula, whole())
	c.CheckTime = time.Since(start)
	return c, err
}

// block adds a clause against each board of the list, and returns the list.
func (j Job) block(f *cnf.Formula, l encode.Layout) (boards []board.Solution, err error) {
	for s, err := range j.Boards {
		if err != nil {
			return nil, err
		}
		if boards = append(boards, s); len(boards) > MaxBoards {
			return nil, fmt.Errorf("the list has more than %d boards, which is too many to certify", MaxBoards)
		}
	}
	slices.SortFunc(boards, slices.Compare)
	for i, s := range boards {
		if i > 0 && slices.Equal(s, boards[i-1]) {
			return nil, run.Errorf(run.Wrong, "the list has the board %v twice", s)
		}
		var clause []cnf.Lit
		for _, queen := range s.Queens() {
			if lit := l.Lit(queen); lit != 0 {
				clause = append(clause, -lit)
			}
		}
		f.AddClause(clause...)
	}
	return boards, nil
}

// unlisted returns the fault that a model of the blocked formula shows.
func unlisted(f *cnf.Formula, l encode.Layout, m cnf.Model) error {
	p, queens := l.Problem(), l.Queens(m)
	if i := f.Falsified(m); i >= 0 {
		return witness.FalseModel(p, queens, f.Clause(i))
	}
	s, invalid := witness.Board(p, queens)
	if invalid != nil {
		return invalid
	}
	return run.Errorf(run.Wrong, "the list is not complete: it lacks the solution %v", s)
}

// Check checks a DRAT proof. A bad one is an run.Error of the kind Wrong.
func Check(ctx context.Context, f *cnf.Formula, steps io.Reader) (proof.Stats, error) {
	stats, err := proof.Check(ctx, func(yield func([]int32) bool) {
		var lits []int32
		for clause := range f.Clauses() {
			lits = lits[:0]
			for _, l := range clause {
				lits = append(lits, int32(l))
			}
			if !yield(lits) {
				return
			}
		}
	}, steps)
	if _, bad := errors.AsType[*proof.Rejection](err); bad {
		err = run.Errorf(run.Wrong, "the proof is rejected: %v", err)
	}
	return stats, err
}
