// Package certify proves that a list of solutions is complete: the formula,
// with each of them blocked, is refuted, and the proof is checked.
//
// Start at [Job.Run] in certify.go. Package proof is the checker.
package certify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/certify/proof"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/engine"
)

// MaxBoards is the longest list that can be certified.
const MaxBoards = 1_000_000

// referenceTime bounds the search for a board that an unproved list lacks.
const referenceTime = 10 * time.Second

var errNoProof = run.Errorf(run.Timeout, "the solver says UNSAT but wrote no proof, so nothing is certified; does its command turn proofs on?")

// A Job is a list to certify.
type Job struct {
	Problem  board.Problem
	Encoding encode.Encoding
	// Boards is the list, each checked against the rules. If it is nil, the Reference's is taken.
	Boards    iter.Seq2[board.Solution, error]
	Reference run.Engine
	Prover    sat.Prover
	Out       string // a folder for the evidence; may be empty
}

// A Certificate says what was proved.
type Certificate struct {
	Boards               int
	Encoding             encode.Encoding
	Proof                proof.Stats
	SolveTime, CheckTime time.Duration
}

// A claim is that a formula, which blocks the boards, has no model.
type claim struct {
	formula  *cnf.Formula
	encoding encode.Encoding
	layout   encode.Layout
	boards   []board.Solution // sorted
}

// Run certifies the list. A list that is not complete, or a bad proof, is a
// run.Error of the kind Wrong. An UNSAT without a proof is of the kind GaveUp.
func (j Job) Run(ctx context.Context) (Certificate, error) {
	if err := checkFolder(j.Out); err != nil {
		return Certificate{}, err
	}
	claim, err := j.claim(ctx)
	if err != nil {
		return Certificate{}, err
	}
	steps, err := newSpool()
	if err != nil {
		return Certificate{}, err
	}
	defer steps.close()

	c, start := Certificate{Boards: len(claim.boards), Encoding: j.Encoding}, time.Now()
	model, satisfiable, err := j.Prover.Refute(ctx, claim.formula, steps)
	c.SolveTime = time.Since(start)
	switch {
	case err != nil && steps.err == nil:
		return c, err
	case satisfiable:
		return c, claim.unlisted(model)
	case steps.err != nil:
		return c, steps.err
	}
	var saved proof.Format
	var unsaved error
	if j.Out != "" && steps.size > 0 { // Save it before the long check, since even a bad proof is evidence.
		saved, unsaved = claim.save(ctx, j.Out, steps, 0)
	}
	start = time.Now()
	if c.Proof, err = claim.check(ctx, steps); err != nil {
		return c, errors.Join(j.falseUnsat(ctx, claim), err, unsaved) // The first of these errors decides the exit code.
	}
	c.CheckTime = time.Since(start)
	// An empty proof is saved only if it will do, and a short one may have looked like another format.
	if format := cmp.Or(c.Proof.Format, saved, proof.DRAT); j.Out != "" && unsaved == nil && format != saved {
		_, unsaved = claim.save(ctx, j.Out, steps, format)
	}
	return c, unsaved
}

// check is Check, but a missing proof or a full disk is no wrong answer.
func (c claim) check(ctx context.Context, steps *spool) (proof.Stats, error) {
	stats, err := Check(ctx, c.formula, steps.reader())
	switch rejected := err != nil && run.Of(err).Verdict == run.Wrong; {
	case rejected && steps.isFull():
		return stats, steps.err // A full disk may also explain a failure of the solver, so it comes first.
	case rejected && steps.size == 0:
		return stats, errNoProof
	}
	return stats, err
}

func (j Job) reference(ctx context.Context) iter.Seq2[board.Solution, error] {
	return run.Task{Problem: j.Problem, Goal: run.All}.Boards(ctx, j.Reference)
}

func (j Job) claim(ctx context.Context) (claim, error) {
	built, err := engine.Encoded{Encoding: j.Encoding}.Build(ctx, j.Problem)
	if err != nil {
		return claim{}, err
	}
	c := claim{formula: built.Formula, encoding: j.Encoding, layout: built.Layout}
	list := j.Boards
	if list == nil {
		list = j.reference(ctx)
	}
	for s, err := range list {
		if err != nil {
			return claim{}, err
		}
		c.boards = append(c.boards, s)
		if len(c.boards) > MaxBoards {
			return claim{}, run.Errorf(run.Unsupported, "the list has more than %d boards, which is too many to certify", MaxBoards)
		}
	}
	slices.SortFunc(c.boards, slices.Compare)
	for i, s := range c.boards {
		if i > 0 && slices.Equal(s, c.boards[i-1]) {
			return claim{}, run.Errorf(run.Wrong, "the list has the board %v twice", s)
		}
		c.formula.AddClause(blocking(c.layout, s)...)
	}
	return c, nil
}

// blocking returns the clause that is false just where a model shows the board.
func blocking(l encode.Layout, s board.Solution) (clause []cnf.Lit) {
	for _, queen := range s.Queens() {
		for _, lit := range l.Term(queen) {
			clause = append(clause, -lit)
		}
	}
	return clause
}

// unlisted returns the fault that a model of the formula shows.
func (c claim) unlisted(m cnf.Model) error {
	p, queens := c.layout.Problem(), c.layout.Queens(m)
	if i := c.formula.Falsified(m); i >= 0 {
		return sat.FalseModel(p, queens, c.formula.Clause(i))
	}
	s, invalid := sat.CheckedBoard(p, queens)
	if invalid != nil {
		return invalid
	}
	return run.Errorf(run.Wrong, "%s", lacks(s))
}

func lacks(s board.Solution) string {
	return fmt.Sprintf("the list is not complete: it lacks the solution %v", s)
}

// falseUnsat returns the fault of an unproved UNSAT, if the reference soon finds one.
func (j Job) falseUnsat(ctx context.Context, c claim) error {
	if j.Boards == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, referenceTime)
	defer cancel()
	for s, err := range j.reference(ctx) {
		if err != nil {
			break
		}
		if _, listed := slices.BinarySearchFunc(c.boards, s, slices.Compare); !listed {
			return run.Errorf(run.Wrong, "the solver's UNSAT is false, and %s", lacks(s))
		}
	}
	return nil
}
