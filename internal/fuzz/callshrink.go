package fuzz

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/fuzz/reduce"
)

// A reduction is the shrinking of one call.
type reduction struct {
	*shrinker
	last    call          // the smallest that showed the symptom
	limit   time.Duration // for one call
	witness cnf.Model     // it often fits the next formula too
}

func (c call) shrink(ctx context.Context, s *shrinker) {
	limited, stop := s.limited(ctx)
	defer stop()
	// A smaller formula can be far harder, and is not worth the wait.
	r := &reduction{shrinker: s, last: c, limit: min(s.Timeout, time.Second+10*c.reply.Took)}
	hangs := s.best.Fault == judge.Hang
	if hangs {
		r.limit = s.hangLimit(limited)
	} else {
		r.lookAround(limited)
	}
	search := reduce.Search{
		Rand:   rand.New(rand.NewPCG(s.best.Seed, uint64(len(c.Clauses)))),
		Counts: s.Counts(),
		Guide:  func(f formula.Formula) cnf.Model { return r.guide(limited, f) },
		Holds: func(f formula.Formula) bool {
			if s.Stuck() {
				stop()
			}
			return r.holds(limited, f)
		},
	}
	small := search.Run(limited, r.last.Formula)
	if hangs && small.Size().Less(c.Size()) {
		if f, _ := (call{Formula: small}).try(ctx, s.Trial); f != nil && f.Fault == judge.Hang {
			s.keep(ctx, f)
		}
	}
	if small.Text != nil && s.best.Quirk == "" && s.best.rate == nil && limited.Err() == nil {
		s.best.Quirk = cases.SomeLayout
	}
}

// The search for a smaller case ends at a formula that is small enough to take
// apart, or after about as many calls as taking the present one apart would need.
const (
	smallEnough    = 20 // clauses
	callsPerClause = 10
	lookingTime    = 20 * time.Second
)

// lookAround tries further cases of the campaign that are smaller. A fault deep in
// a search needs most clauses of a large formula, but may show on a small, hard one.
func (r *reduction) lookAround(ctx context.Context) {
	families := slices.DeleteFunc(Families(), func(f Family) bool { return f.formulas == nil || f.share == 0 || !f.suits(r.Judge) })
	if !slices.ContainsFunc(families, func(f Family) bool { return f.Name == r.best.Family }) {
		return
	}
	patience := lookingTime
	if end, limited := ctx.Deadline(); limited {
		patience = min(patience, time.Until(end)/3)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	others := r.newSchedule(r.best.Seed+uint64(len(r.last.Clauses)), families)
	calls := 0
	goOn := func() bool {
		return ctx.Err() == nil && !r.Stuck() && len(r.last.Clauses) > smallEnough && calls < callsPerClause*len(r.last.Clauses)
	}
	for number := 0; goOn(); number++ {
		s, _ := others.slot(number)
		if f := families[s.family]; r.best.Quirk == "" || f.Name == r.best.Family {
			c, err := f.formulas(ctx, r.draw(s))
			if err == nil && c.Quirk == r.best.Quirk && len(c.Clauses) > 0 && c.Size().Less(r.last.Size()) {
				calls++
				r.holds(ctx, c.Formula)
			}
		}
	}
}

// hangLimit is short, because each success takes all of it. It may mistake a
// slow answer for a hang, so the result is confirmed at full length.
func (s *shrinker) hangLimit(ctx context.Context) time.Duration {
	start := time.Now()
	if reply, _ := s.Call(ctx, formula.New(formula.Clause{1}), s.Timeout/2); reply.Ending == judge.TooSlow {
		return s.Timeout / 20
	}
	return min(s.Timeout, s.Timeout/20+4*time.Since(start))
}

// holds reports whether f shows the symptom. A fault that has always shown
// must do so twice, or it would be shrunk into one that seldom does.
func (r *reduction) holds(ctx context.Context, f formula.Formula) bool {
	c := call{Formula: f}
	if r.best.Fault == judge.WrongSet && !r.countable(ctx, &c) {
		return false
	}
	var finding *judge.Finding
	for i := 0; i < r.runs() && finding == nil; i++ {
		c, finding = r.shows(ctx, c)
	}
	if finding == nil || finding.Fault == judge.Hang {
		return finding != nil
	}
	if r.best.rate == nil {
		if _, again := r.shows(ctx, c); again == nil {
			return false
		}
	}
	r.last = c
	r.keep(ctx, c.failure(finding))
	return true
}

// countable counts the models of c, and reports whether they are few enough. Each
// clause that goes adds some, and many counters go through them one by one.
func (r *reduction) countable(ctx context.Context, c *call) bool {
	const fewBits = 12
	truth, known := r.Truth(ctx, c.Formula, r.limit)
	c.truth = &truth
	bits := fewBits
	if r.last.truth != nil {
		bits = max(bits, r.last.truth.Count.BitLen())
	}
	return known && truth.Count.BitLen() <= bits
}

// shows makes one call, and returns a finding only if it has the symptom.
func (r *reduction) shows(ctx context.Context, c call) (_ call, finding *judge.Finding) {
	var err error
	switch c.reply, err = r.Call(ctx, c.Formula, r.limit); {
	case err != nil:
	case c.reply.Ending == judge.TooSlow:
		finding = &judge.Finding{Symptom: judge.Symptom{Fault: judge.Hang}}
	case c.reply.Ending == judge.Failed:
		finding = c.reply.Finding
	case c.reply.Ending == judge.Answered && !c.reply.Proved:
		if c.truth == nil {
			c.truth = r.truth(ctx, c)
		}
		if c.truth != nil {
			finding = c.reply.Against(*c.truth)
		}
	}
	if finding != nil && finding.Symptom != r.best.Symptom {
		finding = nil
	}
	return c, finding
}

// truth returns the answer to a call, if that can show the symptom and is found in time.
func (r *reduction) truth(ctx context.Context, c call) *judge.Answer {
	switch fault := r.best.Fault; {
	case fault == judge.FalseUnsat && !c.reply.Satisfiable:
		if model := r.model(ctx, c.Formula); model != nil {
			return &judge.Answer{Satisfiable: true, Model: model}
		}
	case fault == judge.FalseSat && c.reply.Satisfiable, fault == judge.BadProof && c.reply.Rejection != "":
		if truth, known := r.Truth(ctx, c.Formula, r.Timeout); known {
			return &truth
		}
	}
	return nil
}

// model returns a model of f, or nil.
func (r *reduction) model(ctx context.Context, f formula.Formula) cnf.Model {
	if r.witness == nil || len(r.witness) != f.Variables || !f.SatisfiedBy(r.witness) {
		model := r.Witness(ctx, f, r.Timeout)
		if model == nil {
			return nil
		}
		r.witness = model
	}
	return r.witness
}

// guide returns the values that are likeliest to keep the fault.
func (r *reduction) guide(ctx context.Context, f formula.Formula) cnf.Model {
	switch r.best.Fault {
	case judge.FalseModel:
		return r.last.reply.Model
	case judge.FalseUnsat:
		return r.model(ctx, f)
	case judge.FalseSat, judge.BadProof: // there is no model, whatever is fixed
		return cnf.Model{}
	}
	return r.Witness(ctx, f, r.limit/10)
}
