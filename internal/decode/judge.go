package decode

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/deduce"
)

// A judge says what is wrong with an answer, and whether the solver or the
// formula is at fault.
type judge struct {
	locate.Board
	variables int
	formula   *cnf.Formula // nil if it is too large to hold
	// solver checks its own "no model", which is grounds for blame. It is made when it is first needed.
	solver func() *deduce.Solver

	onBoard    []bool // whether each variable is part of a square's term
	unextended int    // how many models leave out variables that could not be filled in
}

// newJudge takes nil for a formula that was too large to keep.
func newJudge(found locate.Board, formula *cnf.Formula, variables int) *judge {
	solver := sync.OnceValue(func() *deduce.Solver { return deduce.New(formula, variables) })
	return &judge{Board: found, variables: variables, formula: formula, solver: solver}
}

// board returns the solution that m stands for, or its fault.
func (j *judge) board(ctx context.Context, m model) (board.Solution, error) {
	queens := j.Layout.Queens(m.values)
	s, invalid := sat.CheckedBoard(j.Problem, queens)
	switch {
	case m.both != 0:
		return nil, run.Errorf(run.Wrong, "it has both %d and %d", m.both, -m.both)
	case len(m.values) > j.variables:
		return nil, run.Errorf(run.Wrong, "it has variable %d, but the formula has only %d; is it the answer to another formula?", len(m.values), j.variables)
	case m.falsified == nil:
	case m.refuted(func(v cnf.Lit) bool { return j.isOpen(m, v) }):
		return nil, j.falseModel(queens, m.falsified)
	case j.formula == nil && invalid != nil:
		return nil, j.unlessDoubted(fmt.Errorf("%w; %s", invalid, cannotTell))
	case j.formula == nil:
		j.unextended++
	default:
		if err := j.extend(ctx, m, queens); err != nil {
			return nil, err
		}
	}
	if invalid != nil {
		return nil, j.unlessDoubted(fmt.Errorf("%w; it satisfies the formula, so %s", invalid, formulaAtFault))
	}
	return s, nil
}

const (
	formulaAtFault = "the formula is at fault, or encodes another problem"
	cannotTell     = "the formula is too large to ask whether the fault is its own or the solver's"
)

// falseModel names no board where the place of the board is a guess.
func (j *judge) falseModel(queens []board.Square, clause []cnf.Lit) error {
	if j.Doubt != nil {
		return falsifies(clause)
	}
	return sat.FalseModel(j.Problem, queens, clause)
}

func falsifies(clause []cnf.Lit) error {
	return run.Errorf(run.Wrong, "the solver's model falsifies its clause %s", sat.Quote(clause))
}

// unlessDoubted returns a fault that the formula may have, or else the doubt about its numbering.
func (j *judge) unlessDoubted(fault error) error {
	if j.Doubt != nil {
		return j.Doubt
	}
	return fault
}

// isOpen reports whether m leaves the value of v to us. That is never so for a
// variable of the board, or we would be solving the problem in the solver's
// place. If it is in doubt which variables those are, the solver gets the benefit.
func (j *judge) isOpen(m model, v cnf.Lit) bool {
	squaresInDoubt := j.Doubt != nil && j.Doubt.About == locate.Squares
	return !m.names(v) && (squaresInDoubt || !j.isOnBoard(v))
}

func (j *judge) isOnBoard(v cnf.Lit) bool {
	if j.onBoard == nil {
		j.onBoard = make([]bool, j.variables)
		for _, l := range j.Layout.Lits() {
			if int(l.Var()) <= j.variables {
				j.onBoard[l.Var()-1] = true
			}
		}
	}
	return j.onBoard[v-1]
}

// extend returns nil if some values of the variables that m leaves open satisfy the formula.
func (j *judge) extend(ctx context.Context, m model, queens []board.Square) error {
	var fixed []cnf.Lit
	for v := cnf.Lit(1); int(v) <= j.variables; v++ {
		switch {
		case m.values.Holds(v):
			fixed = append(fixed, v)
		case !j.isOpen(m, v):
			fixed = append(fixed, -v)
		}
	}
	whole, err := j.solver().Solve(ctx, deduce.NoLimit, fixed...)
	switch {
	case whole != nil || err != nil:
		return err
	case len(fixed) == j.variables:
		return j.falseModel(queens, m.falsified)
	}
	return run.Errorf(run.Wrong, "the solver's model falsifies the formula, whatever the %d variables that it leaves out may be", j.variables-len(fixed))
}

// isWhole reports whether a model without its closing 0 names each variable
// that is used. An OPB file has only the variables of the board.
func (j *judge) isWhole(m model, used []bool, opb bool) bool {
	for i, isUsed := range used {
		if v := cnf.Lit(i + 1); isUsed && !m.names(v) && (!opb || j.isOnBoard(v)) {
			return false
		}
	}
	return true
}

// checkAll holds the claim that there are no other boards against the reference.
func (j *judge) checkAll(ctx context.Context, listed *run.BoardSet) (checked bool, err error) {
	checked, err = oracle.Claim{Problem: j.Problem, Count: big.NewInt(int64(listed.Len())), Listed: listed}.Check(ctx)
	if !isFault(err) {
		return checked, err
	}
	lack, known := errors.AsType[*oracle.Lack](err)
	if !known {
		return false, j.unlessDoubted(fmt.Errorf("%w; the fault is the solver's or the formula's", err))
	}
	if j.formula == nil {
		return false, j.unlessDoubted(fmt.Errorf("%w; %s", lack, cannotTell))
	}
	allowed, err := prove.NewProbe(j.formula, j.Layout).Allows(ctx, lack.Board.Queens())
	switch {
	case err != nil:
		return false, err
	case allowed:
		return false, fmt.Errorf("%w; the formula allows that board, so the solver is at fault", lack)
	}
	return false, j.unlessDoubted(fmt.Errorf("%w; the formula forbids that board, so %s", lack, formulaAtFault))
}

func isFault(err error) bool { return err != nil && run.Of(err).Verdict == run.Wrong }
