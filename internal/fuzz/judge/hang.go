package judge

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
	"queens.test/queens.git/internal/sat/propagate"
)

// ShouldBeQuick reports whether slowness is no excuse for passing the time limit on f.
//
// That is so for every solver if f is trivial. On any other formula a solver
// that learns no clauses may take for ever. One that learns is held to be hung
// if f is easy for the oracle, and if the solver does not slow down by degrees
// on the way to f: it answers easier forms of f either at once or not at all.
func (j *Judge) ShouldBeQuick(ctx context.Context, f formula.Formula) bool {
	if isTrivial(f) {
		return true
	}
	if j.Stuck() {
		return false
	}
	pace := j.measurePace(ctx)
	if !pace.learns {
		return false
	}
	truth, easy := oracle.SolveIfEasy(ctx, f)
	if !easy {
		return false
	}
	const approaches = 2
	rng := rand.New(rand.NewPCG(0, 0))
	for range approaches {
		if j.slowsDown(ctx, easierForms(f, truth.Model, rng), pace.quick) {
			return false
		}
	}
	return true
}

// A formula within these bounds takes any method a moment.
const (
	trivialVariables = 10
	trivialLiterals  = 300
)

// isTrivial reports whether f is small, and has few variables or needs no search.
func isTrivial(f formula.Formula) bool {
	if f.Size().Literals > trivialLiterals {
		return false
	}
	if f.Variables <= trivialVariables {
		return true
	}
	values := propagate.New(f.CNF()).Propagate()
	return values != nil && !slices.Contains(values[1:], propagate.Open)
}

// A pace is what is known of a solver's speed.
type pace struct {
	quick  time.Duration // an answer within this time came at once
	learns bool
}

// measurePace has the engine solve one clause, and then a formula that is easy
// with clause learning and hopeless without.
func (j *Judge) measurePace(ctx context.Context) pace {
	if known := j.pace.Load(); known != nil {
		return *known
	}
	if j.Role != Solver {
		return pace{}
	}
	start, err := j.call(ctx, formula.New(formula.Clause{1}), j.Timeout)
	if err != nil {
		return pace{}
	}
	quick := 2*start.Took + j.Timeout/50
	probe, err := j.call(ctx, parityLadder(), quick+j.Timeout/5)
	if err != nil {
		return pace{}
	}
	answered := probe.Verdict == undecided
	p := pace{quick: quick, learns: answered && probe.Took <= quick}
	j.pace.Store(&p)
	return p
}

// parityLadder sums 30 bits twice in the same order, and wants the sums to differ.
func parityLadder() (f formula.Formula) {
	xor := func(x, y cnf.Lit) cnf.Lit {
		z := f.NewVar()
		f.AddClause(-x, -y, -z)
		f.AddClause(x, y, -z)
		f.AddClause(x, -y, z)
		f.AddClause(-x, y, z)
		return z
	}
	left := f.NewVar()
	right := left
	for range 29 {
		bit := f.NewVar()
		left, right = xor(left, bit), xor(right, bit)
	}
	f.AddClause(left, right)
	f.AddClause(-left, -right)
	return f
}

// easierForms leads up to f in small steps. First the formula grows to its full
// size, with every variable fixed by a unit clause, so that it needs no search.
// Then ever fewer variables are fixed. At last f comes in other orders.
func easierForms(f formula.Formula, model cnf.Model, rng *rand.Rand) iter.Seq[formula.Formula] {
	const shuffles, fewestClauses = 4, 100
	fixing := func(f formula.Formula, lits []cnf.Lit) formula.Formula {
		for _, l := range lits {
			f.AddClause(l)
		}
		return f
	}
	return func(yield func(formula.Formula) bool) {
		for clauses := fewestClauses; clauses < len(f.Clauses); clauses = clauses * 3 / 2 {
			part := f.With(f.Clauses[:clauses])
			used, _ := part.Occurring()
			if !yield(fixing(part, formula.Values(model, used)).Compact()) {
				return
			}
		}
		lits := formula.Values(model, f.All())
		formula.Shuffle(rng, lits)
		for fixed := len(lits); fixed > 0; fixed = fixed * 4 / 5 {
			if !yield(fixing(f.With(f.Clauses), lits[:fixed])) {
				return
			}
		}
		for range shuffles {
			if !yield(f.Shuffled(rng)) {
				return
			}
		}
	}
}

// slowsDown reports whether some answer takes a while, before the first formula that gets none.
func (j *Judge) slowsDown(ctx context.Context, steps iter.Seq[formula.Formula], quick time.Duration) bool {
	for step := range steps {
		reply, err := j.call(ctx, step, j.Timeout)
		if reply.Late {
			return false
		}
		if err != nil || reply.Took > quick {
			return true
		}
	}
	return false
}
