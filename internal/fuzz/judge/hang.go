package judge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/sat/propagate"
)

// A formula within these bounds takes any method a moment.
const (
	trivialVariables = 10
	trivialLiterals  = 300
)

// Ask is Call with the whole time limit, and with a verdict on a call that
// passes it: a hang, or only too slow. A hang must show twice, since a
// suspended process passes any limit once.
func (j *Judge) Ask(ctx context.Context, f formula.Formula) (Reply, error) {
	reply, err := j.Call(ctx, f, j.Timeout)
	if err != nil || reply.Ending != TooSlow {
		return reply, err
	}
	trivial := isTrivial(f)
	if !trivial && (j.Stuck() || !j.measure(ctx).learns) {
		return reply, ctx.Err()
	}
	if !j.Stuck() {
		if reply, err = j.Call(ctx, f, j.secondLimit(reply.Took)); err != nil || reply.Ending != TooSlow {
			return reply, err
		}
	}
	switch late := fmt.Sprintf("no answer within %v", j.Timeout); {
	case trivial:
		reply.fail(found(Hang, late))
	case j.onCliff(ctx, f):
		reply.fail(found(Hang, late+", though it answers like formulas at once"))
	}
	return reply, ctx.Err()
}

// secondLimit makes up for a busy machine, on which a solver that was at work
// has had only a part of the time. One that was asleep has used next to none.
func (j *Judge) secondLimit(used time.Duration) time.Duration {
	const asleep, mostStretch = 30, 5
	if used <= j.Timeout/asleep {
		return j.Timeout
	}
	return time.Duration(float64(j.Timeout) * min(mostStretch, max(1, float64(j.Timeout)/float64(used))))
}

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
	quick  time.Duration // an answer within it came at once
	learns bool
}

// measure has the engine solve one clause, and a formula that is easy with
// clause learning and hopeless without. A plain search may take for ever on any
// formula that is not trivial, so it is never called hung on one.
func (j *Judge) measure(ctx context.Context) pace {
	j.measuring.Lock()
	defer j.measuring.Unlock()
	if j.pace != nil {
		return *j.pace
	}
	var p pace
	if start, err := j.Call(ctx, formula.New(formula.Clause{1}), j.Timeout); err == nil && j.Role == Solver {
		p.quick = 2*start.Took + j.Timeout/50
		probe, _ := j.Call(ctx, parityLadder(), p.quick+j.Timeout/5)
		p.learns = probe.Ending == Answered && probe.Took <= p.quick
	}
	if ctx.Err() == nil {
		j.pace = &p
	}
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

// onCliff tells a hang from a slow search. A slow solver is slow by degrees: as
// fewer and fewer variables of f are fixed, some answer takes a while. A hung one
// answers at once or not at all. And f must be easy for the second solver.
func (j *Judge) onCliff(ctx context.Context, f formula.Formula) bool {
	const descents = 2
	truth, known := j.Truth(ctx, f, j.Timeout/10)
	if !known {
		return false
	}
	rng := rand.New(rand.NewPCG(0, 0))
	for range descents {
		lits := formula.Values(truth.Model, f.All())
		formula.Shuffle(rng, lits)
		if !j.descendsAbruptly(ctx, f, lits, rng) {
			return false
		}
	}
	return true
}

// descendsAbruptly tries f with ever fewer of lits as unit clauses, and then
// shuffled, up to the first that gets no answer.
func (j *Judge) descendsAbruptly(ctx context.Context, f formula.Formula, lits []cnf.Lit, rng *rand.Rand) bool {
	const shuffles = 4
	var steps []formula.Formula
	for fixed := len(lits); fixed > 0; fixed = fixed * 4 / 5 {
		eased := f.With(f.Clauses)
		for _, l := range lits[:fixed] {
			eased.AddClause(l)
		}
		steps = append(steps, eased)
	}
	for range shuffles {
		steps = append(steps, f.Shuffled(rng))
	}
	quick := j.measure(ctx).quick
	for _, step := range steps {
		reply, err := j.Call(ctx, step, j.Timeout)
		if reply.Ending == TooSlow {
			return true
		}
		if err != nil || reply.Took > quick {
			return false
		}
	}
	return true
}
