package fuzz

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/fuzz/reduce"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// A formulaShrinker offers formulas to a shrinker whose best input is a formula.
type formulaShrinker struct {
	*shrinker
	rng *rand.Rand
}

func (in formulaInput) reduce(ctx context.Context, s *shrinker) {
	r := formulaShrinker{s, rand.New(rand.NewPCG(s.best.Seed.number(), uint64(len(in.Clauses))))}
	r.resetOptions(ctx)
	if s.best.Kind != fault.Hang {
		r.trySmallerCases(ctx)
	}
	search := reduce.Search{
		Rand:   r.rng,
		Counts: s.judge.Counts(),
		Guide:  func(f formula.Formula) cnf.Model { return r.guide(ctx, f) },
		Holds:  func(f formula.Formula) bool { return r.holds(ctx, f) },
	}
	small := search.Run(ctx, r.current().Formula)
	layoutMatters := small.Text != nil && s.best.rate == nil && ctx.Err() == nil
	if layoutMatters && s.best.Oddity == "" {
		s.best.Oddity = cases.SomeLayout
	}
	// The small formula may need fewer options. They matter more to the user than
	// its last clauses, so this gets a moment even if the time has run out.
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
	}
	r.resetOptions(ctx)
}

func (r formulaShrinker) current() formulaInput { return r.best.input.(formulaInput) }

// resetOptions moves each varying word of the solver's command back to its first
// choice, if the fault stays. Any option changes the course of a search, and so
// may hide a fault that it has no part in. Other orders of the formula bring that back.
func (r formulaShrinker) resetOptions(ctx context.Context) {
	const orders, patience = 50, time.Second
	for i, first := range r.template.First() {
		chosen := r.best.choices
		if chosen[i] == first {
			continue
		}
		reset := slices.Clone(chosen)
		reset[i] = first
		f, start := r.current().Formula, time.Now()
		for range orders {
			if r.failsWith(ctx, r.question(f), reset) || time.Since(start) > patience {
				break
			}
			f = f.Shuffled(r.rng)
		}
	}
}

// The search for a smaller case ends at a formula that is small enough to take
// apart, or after about as many calls as taking the present one apart would need.
const (
	smallEnough    = 20 // clauses
	callsPerClause = 10
	lookingTime    = 20 * time.Second
)

// trySmallerCases draws further cases, and tries those that are smaller. A fault deep
// in a search needs most clauses of a large formula, but may show on a small, hard one.
func (r formulaShrinker) trySmallerCases(ctx context.Context) {
	families := slices.DeleteFunc(Families(), func(f Family) bool {
		sameOddity := r.best.Oddity == "" || f.Name == r.best.Family
		return f.share == 0 || !f.suits(r.judge) || !sameOddity
	})
	own := slices.Index(namesOf(families), r.best.Family)
	if own < 0 {
		return
	}
	families[own].share += len(families) // it is the likeliest to show the fault again
	patience := lookingTime
	if end, limited := ctx.Deadline(); limited {
		patience = min(patience, time.Until(end)/3)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	others := newSchedule(r.rng.Uint64(), families, r.judge.Counts())
	for number, calls := 0, 0; ctx.Err() == nil; number++ {
		size := r.current().Size()
		if size.Clauses <= smallEnough || calls >= callsPerClause*size.Clauses {
			return
		}
		s, _ := others.slot(number)
		c, _ := families[s.family].draw(ctx, r.draw(s, r.skipped)) // after an error there is no input
		in, isFormula := c.input.(formulaInput)
		if isFormula && c.oddity == r.best.Oddity && len(in.Clauses) > 0 && in.Size().Less(size) {
			calls++
			r.holds(ctx, in.Formula)
		}
	}
}

// holds reports whether the fault shows on f, which then is the best input.
func (r formulaShrinker) holds(ctx context.Context, f formula.Formula) bool {
	if r.skipped.AnyIn(cases.Case{Formula: f}) {
		return false
	}
	candidate := r.question(f)
	if r.best.Kind == fault.WrongSet {
		candidate.Expected = r.countIfFew(ctx, f)
		if candidate.Expected == nil {
			return false
		}
	}
	return r.fails(ctx, candidate)
}

// question spares the oracle where it can. Only a wrong answer needs the right
// one, and the model of the last formula often fits the next too.
func (r formulaShrinker) question(f formula.Formula) formulaInput {
	q := judge.Question{Formula: f}
	switch r.best.Kind {
	case fault.FalseUnsat, fault.FalseSat, fault.BadProof, fault.WrongSet:
		q.Patience = confirmTime
	}
	if last := r.current().reply.Truth; r.best.Kind == fault.FalseUnsat && last != nil && last.Model != nil {
		if len(last.Model) == f.Variables && f.SatisfiedBy(last.Model) {
			q.Expected = last
		}
	}
	return formulaInput{Question: q}
}

// countIfFew counts the models of f, unless there are far more than before. Each
// clause that goes adds some, and many counters go through them one by one.
func (r formulaShrinker) countIfFew(ctx context.Context, f formula.Formula) *formula.Answer {
	const fewBits = 12
	bits := fewBits
	if last := r.current().Expected; last != nil && last.Count != nil {
		bits = max(bits, last.Count.BitLen())
	} else if last := r.current().reply.Truth; last != nil {
		bits = max(bits, last.Count.BitLen())
	}
	truth := r.judge.Confirm(ctx, f, r.limit)
	if truth == nil || truth.Count.BitLen() > bits {
		return nil
	}
	return truth
}

// guide returns the values to which variables are best fixed, if the fault is to stay.
func (r formulaShrinker) guide(ctx context.Context, f formula.Formula) cnf.Model {
	reply := r.current().reply
	switch {
	case r.best.Kind == fault.FalseModel:
		return reply.Answer.Model
	case r.best.Kind == fault.FalseSat, r.best.Kind == fault.BadProof:
		return cnf.Model{} // there is no model, whatever is fixed
	case reply.Truth != nil && reply.Truth.Model != nil:
		return reply.Truth.Model
	}
	ctx, cancel := context.WithTimeout(ctx, r.limit/4)
	defer cancel()
	truth, _ := oracle.Solve(ctx, f) // without a model, no variable is fixed
	return truth.Model
}
