// Package prove decides two questions about a formula without listing its
// models: is every board that it allows a solution, and is every solution allowed.
// docs/auditing.md describes the method.
//
// A proof rests on unit propagation, on the rules, and on the native core where
// that finds no solution. A fault is always a whole board, checked against the
// rules and against the formula as it was given.
package prove

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/deduce"
)

// lastRound is where the efforts stop growing. No time limit lets it end.
const lastRound = 16

// A Job is a formula to decide. Nothing of it is changed.
type Job struct {
	Formula   *cnf.Formula
	Layout    encode.Layout
	Problem   board.Problem
	Reference run.Engine // finds the solutions of a problem
	// AfterFault is the time that one question gets once the other has shown a fault.
	AfterFault time.Duration
}

// A Method is a kind of step toward an answer.
type Method uint8

// The methods.
const (
	Propagation Method = iota
	Counting
	Induction
	Search
	Lines
	Rules
	Functions
	Elimination
	Completion
	Listing
	Sampling
)

// String names the method in a phrase.
func (m Method) String() string {
	return [...]string{
		Propagation: "unit propagation",
		Counting:    "counting the queens",
		Induction:   "induction over the comparisons that break symmetry",
		Search:      "a checked search",
		Lines:       "solving each line's clauses for each place of its queen",
		Rules:       "deriving clauses from the rules",
		Functions:   "reading auxiliary variables off a row or a column",
		Elimination: "eliminating shared auxiliary variables",
		Completion:  "the native search",
		Listing:     "trying solutions one by one",
		Sampling:    "trying random solutions",
	}[m]
}

// An Answer is how far a question has been settled.
type Answer struct {
	Proved  bool
	Methods []Method // that proved it, or else were tried
	Open    string   // if there is neither a proof nor a fault, a possibility that remains, if one is known
}

func (a *Answer) use(m Method) {
	if i, found := slices.BinarySearch(a.Methods, m); !found {
		a.Methods = slices.Insert(a.Methods, i, m)
	}
}

// A Result has the answers, and the boards that refute them.
type Result struct {
	NoExtra, NoneLost Answer
	Extra             *run.Error // an invalid board that the formula allows
	Lost              *Loss
}

// Proved reports whether the formula allows exactly the solutions.
func (r Result) Proved() bool { return r.NoExtra.Proved && r.NoneLost.Proved }

type prover struct {
	job       Job
	problem   board.Problem
	formula   *cnf.Formula // in which each cell has a variable
	grid      *grid
	solver    *deduce.Solver
	partition *partition
	spanning  func() *deduce.Solver // for the partition's spanning clauses alone
	random    *rand.Rand
	result    Result

	guarded, demanded []bool      // by line: every model has at most one queen there, or at least one
	residue           [][]cnf.Lit // clauses on cells, which say all that the lines' clauses ask of a solution
}

// A question is worked on in rounds of growing effort, so that no hard part holds up the rest.
type question interface {
	try(ctx context.Context, round int) error
}

// Run works until both questions are settled or ctx ends. Beside an error, the result holds what was found until then.
func (j Job) Run(ctx context.Context) (Result, error) {
	p := j.newProver()
	err := p.run(ctx)
	return p.result, err
}

func (j Job) newProver() *prover {
	p := &prover{job: j, problem: j.Problem, random: rand.New(rand.NewPCG(0, 0))}
	p.formula, p.grid = direct(j.Formula, j.Layout)
	p.solver = deduce.New(p.formula, len(p.grid.cellOf)-1)
	p.guarded, p.demanded = make([]bool, len(p.grid.lines)), make([]bool, len(p.grid.lines))
	return p
}

func (p *prover) run(ctx context.Context) error {
	if !p.solver.Refuted() {
		p.partition = p.newPartition()
		p.spanning = sync.OnceValue(func() *deduce.Solver { return deduce.New(&p.partition.spanning, p.solver.Variables()) })
		p.result.NoneLost.use(Lines)
		if err := p.checkLines(ctx); err != nil {
			return err
		}
	}
	lost, err := p.newLostQuestion(ctx)
	if err != nil {
		return err
	}
	extra, err := p.newExtraQuestion(ctx)
	if err != nil {
		return err
	}
	r := &p.result
	for round := 0; !r.Proved(); round = min(round+1, lastRound) {
		if !r.NoExtra.Proved {
			if err := extra.try(ctx, round); err != nil {
				return err
			}
		}
		if r.Extra != nil {
			return p.finish(ctx, lost, &r.NoneLost, func() bool { return r.Lost != nil })
		}
		if !r.NoneLost.Proved {
			if err := lost.try(ctx, round); err != nil {
				return err
			}
		}
		if r.Lost != nil {
			return p.finish(ctx, extra, &r.NoExtra, func() bool { return r.Extra != nil })
		}
		if err := ctx.Err(); err != nil && !r.Proved() {
			return err
		}
	}
	return nil
}

// finish gives a little more time to the question that has shown no fault.
func (p *prover) finish(ctx context.Context, q question, a *Answer, refuted func() bool) error {
	limited, cancel := context.WithTimeout(ctx, p.job.AfterFault)
	defer cancel()
	for round := 0; !a.Proved && !refuted() && limited.Err() == nil; round = min(round+1, lastRound) {
		if err := q.try(limited, round); err != nil && limited.Err() == nil {
			return err
		}
	}
	return ctx.Err()
}

// foundExtra checks a model against the job's own formula and layout, and makes its board the result.
func (p *prover) foundExtra(m cnf.Model) error {
	queens := p.job.Layout.Queens(m)
	slices.SortFunc(queens, rowByRow)
	_, invalid := sat.CheckedBoard(p.problem, queens)
	if invalid == nil || p.job.Formula.Falsified(m) >= 0 {
		return errors.New("the audit's own example of a fault failed its check; this is a bug in queens")
	}
	p.result.Extra = invalid
	return nil
}
