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
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/deduce"
)

// lastRound is the round after which the effort stops growing, so that it cannot overflow.
const lastRound = 16

// A Job is a formula to decide. Nothing of it is changed.
type Job struct {
	Formula *cnf.Formula
	Layout  encode.Layout
	Problem board.Problem
	// UpToSymmetry asks for at least one solution of each symmetry class, and not
	// for every solution. The Problem must then not be Unique.
	UpToSymmetry bool
	Reference    run.Engine // finds the solutions of a problem
	// AfterFault is the time that one claim gets once the other is refuted.
	AfterFault time.Duration
	// Rounds bounds the rounds of growing effort, unless it is 0.
	Rounds int
}

// A Result has the state of the two claims, and the boards that refute them.
type Result struct {
	NoExtra, NoneMissing Answer
	Extra                *run.Error   // an invalid board that the formula allows, or nil
	Missing              *Loss        // a solution that it forbids, with its whole class if UpToSymmetry; or nil
	OnlyClasses          bool         // NoneMissing is proved for one board of each class, and not for all
	Propagation          *Propagation // nil if the time ran out before it was measured
}

// An Answer is how far a claim has been proved.
type Answer struct {
	Proved  bool
	Methods []Method // that proved it, or else were tried
	Open    string   // a fault that is not yet ruled out, if one can be named
}

func (a *Answer) use(m Method) {
	if i, found := slices.BinarySearch(a.Methods, m); !found {
		a.Methods = slices.Insert(a.Methods, i, m)
	}
}

// A Method is a kind of step in a proof.
type Method uint8

// The methods.
const (
	Smallest Method = iota
	Largest
	SmallestInOtherOrder
	Refutation
	Counting
	Induction
	Search
	Lines
	Rules
	Functions
	Elimination
	NativeSearch
	Listing
	Sampling
)

// String names the method in a phrase.
func (m Method) String() string {
	return [...]string{
		Smallest:             "taking the smallest board of each class",
		Largest:              "taking the largest board of each class",
		SmallestInOtherOrder: "taking the smallest board of each class as seen from another side",
		Refutation:           "ruling out each way to break a rule",
		Counting:             "counting the queens",
		Induction:            "induction over the lex-leader constraints",
		Search:               "a checked search",
		Lines:                "solving each line's clauses for each place of its queen",
		Rules:                "deriving clauses from the rules",
		Functions:            "reading auxiliary variables off a row or a column",
		Elimination:          "eliminating shared auxiliary variables",
		NativeSearch:         "the native search",
		Listing:              "trying solutions one by one",
		Sampling:             "trying random solutions",
	}[m]
}

// A prover holds what the work on both claims shares.
type prover struct {
	job     Job
	problem board.Problem
	formula *cnf.Formula // the job's, with a literal for each cell
	grid    *grid
	solver  *deduce.Solver // for that formula
	random  *rand.Rand
	result  Result

	// The rest is set by prepare, unless propagation alone refutes the formula.
	partition *partition
	spanning  func() *deduce.Solver // for the spanning groups alone
	lineFacts []lineFacts           // by line
	lex       []lexCheck            // set by lexChecks
	residue   [][]cnf.Lit           // clauses on cells that say all that the groups on lines ask of a solution

	// By line: every model is known to have at most one queen there, or at least one.
	atMostOne, atLeastOne []bool
}

// A claim is worked on in rounds of growing effort, so that no hard part holds up the rest.
type claim interface {
	// try works for one round. It writes a proof or a counterexample to the prover's result.
	try(ctx context.Context, round int) error
}

// Run works until both claims are settled or ctx ends. Beside an error, the
// result holds what was found until then.
func (j Job) Run(ctx context.Context) (Result, error) {
	p := j.newProver()
	err := p.run(ctx)
	return p.result, err
}

func (j Job) newProver() *prover {
	p := &prover{job: j, problem: j.Problem, random: rand.New(rand.NewPCG(0, 0))}
	p.formula, p.grid = direct(j.Formula, j.Layout)
	p.solver = deduce.New(p.formula, p.grid.variables())
	p.atMostOne, p.atLeastOne = make([]bool, len(p.grid.lines)), make([]bool, len(p.grid.lines))
	return p
}

// prepare groups the clauses, and tries the groups that lie on a line.
func (p *prover) prepare(ctx context.Context) error {
	if p.solver.Refuted() {
		return nil
	}
	p.partition = p.newPartition()
	p.spanning = sync.OnceValue(func() *deduce.Solver { return deduce.New(&p.partition.spanning, p.solver.Variables()) })
	p.result.NoneMissing.use(Lines)
	return p.checkLines(ctx)
}

func (p *prover) run(ctx context.Context) error {
	if err := p.prepare(ctx); err != nil {
		return err
	}
	// This comes before any search, because a learned clause would propagate too.
	if err := p.measurePropagation(ctx); err != nil {
		return err
	}
	// If any fault will do, a random solution is the cheapest way to one. It refutes a wrong numbering at once.
	if p.job.AfterFault == 0 && !p.job.UpToSymmetry {
		if err := p.trySamples(ctx, p.problem, 1, p.trySolution); err != nil || p.result.Missing != nil {
			return err
		}
	}
	var missing claim
	var err error
	if p.job.UpToSymmetry {
		missing = p.newClassClaim()
	} else {
		missing, err = p.newMissingClaim(ctx)
	}
	if err != nil {
		return err
	}
	extra, err := p.newExtraClaim(ctx)
	if err != nil {
		return err
	}
	return p.alternate(ctx, extra, missing)
}

// alternate gives the claims a round each in turn. Once one is refuted, the other gets only a little more time.
func (p *prover) alternate(ctx context.Context, extra, missing claim) error {
	r := &p.result
	extraIsOpen := func() bool { return !r.NoExtra.Proved && r.Extra == nil }
	missingIsOpen := func() bool { return !r.NoneMissing.Proved && r.Missing == nil }
	for rounds := 1; extraIsOpen() || missingIsOpen(); rounds++ {
		round := min(rounds-1, lastRound)
		if extraIsOpen() {
			if err := extra.try(ctx, round); err != nil {
				return err
			}
		}
		if r.Extra != nil {
			return p.finish(ctx, missing, missingIsOpen)
		}
		if missingIsOpen() {
			if err := missing.try(ctx, round); err != nil {
				return err
			}
		}
		if r.Missing != nil {
			return p.finish(ctx, extra, extraIsOpen)
		}
		if ctx.Err() != nil && (extraIsOpen() || missingIsOpen()) {
			return ctx.Err()
		}
		if rounds == p.job.Rounds {
			break
		}
	}
	return nil
}

func (p *prover) finish(ctx context.Context, c claim, isOpen func() bool) error {
	limited, cancel := context.WithTimeout(ctx, p.job.AfterFault)
	defer cancel()
	for round := 0; isOpen() && limited.Err() == nil; round = min(round+1, lastRound) {
		err := c.try(limited, round)
		if err != nil && limited.Err() == nil {
			return err
		}
	}
	return ctx.Err()
}

// foundExtra checks a model against the job's own formula and layout, and makes its board the result.
func (p *prover) foundExtra(m cnf.Model) error {
	queens := p.job.Layout.Queens(m)
	slices.SortFunc(queens, geometry.RowByRow)
	_, invalid := sat.CheckedBoard(p.problem, queens)
	if invalid == nil || p.job.Formula.Falsified(m) >= 0 {
		return errors.New("the audit's own example of a fault failed its check; this is a bug in queens")
	}
	p.result.Extra = invalid
	return nil
}
