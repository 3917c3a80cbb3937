// Package analysis turns the samples of an experiment into the figures that a
// report shows. It formats nothing.
//
// Start with [New], which groups samples into runs. metric.go lists what can be
// measured, ranking.go orders contenders, change.go compares two studies, and
// ratio.go is the test of significance that both of those use.
package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/results"
)

// constructor is the engine that builds a first solution of an empty board without a search.
const constructor = "native"

// An Analysis is everything that follows from an experiment's samples.
type Analysis struct {
	Plan      results.Plan
	Problems  []Problem  // those that have samples, in the plan's order
	Standings []Standing // one for each contender, in the plan's order
	Shares    []Share    // empty unless problems of one size differ in their number of constraints

	Samples, Reused int // in the whole, and of those how many were not run anew

	// Limit is the time limit. Where there is none, the slowest sample stands in for it.
	Limit time.Duration
	// SolveOnly is set if some formula comes from another program. Times then leave
	// out the encoding, or an encoder in Python would lose to one in Go.
	SolveOnly bool
	// Whole is the analysis before any filter.
	Whole *Analysis

	// everyone has the problems that a filter shows, but all contenders. Rankings
	// are made there, so that hiding a contender changes no figure of the others.
	everyone       *Analysis
	referenceNamed bool // by a filter
}

// A Problem is a problem with its runs, one for each contender.
type Problem struct {
	results.Problem
	Runs []Run
	// Disputed reports that unchecked runs gave different answers, so that
	// some are wrong and none counts as solved.
	Disputed bool
}

// Runs returns the number of runs.
func (a *Analysis) Runs() int { return len(a.Problems) * len(a.Plan.Contenders) }

// timeOf is what contenders are compared by: an encoding that is slow to
// build must not win by the solving that it saves.
func (a *Analysis) timeOf(s compare.Stats) time.Duration {
	if a.SolveOnly {
		return s.SolveTime
	}
	return totalTime(s)
}

// New analyses e, which it leaves unchanged.
func New(e results.Experiment) (*Analysis, error) {
	grouped, err := group(e)
	if err != nil {
		return nil, err
	}
	a := &Analysis{Plan: e.Plan, Samples: len(e.Samples), Reused: e.Reused, Limit: e.Plan.Timeout}
	a.Whole, a.everyone = a, a
	a.SolveOnly = slices.ContainsFunc(e.Plan.Contenders, func(c results.Contender) bool { return c.Encoder != nil })
	wrong, badEncodings := make(map[int]bool), make(map[string]bool)
	for _, s := range e.Samples {
		wrong[s.Contender] = wrong[s.Contender] || s.Verdict == compare.Wrong
		if BlamesFormula(s.Verdict) {
			badEncodings[e.Plan.Contenders[s.Contender].Encoding] = true
		}
		if e.Plan.Timeout == 0 {
			a.Limit = max(a.Limit, totalTime(s.Stats))
		}
	}
	for i, samples := range grouped {
		if samples == nil {
			continue
		}
		p := Problem{Problem: e.Plan.Problems[i], Runs: make([]Run, len(samples))}
		for c, contender := range e.Plan.Contenders {
			if len(samples[c]) == 0 {
				return nil, fmt.Errorf("problem %q has samples, but none of %q", p.Name, contender)
			}
			p.Runs[c] = newRun(contender, samples[c])
			p.Runs[c].BadEncoding = badEncodings[contender.Encoding]
			p.Runs[c].Disqualified = wrong[c] || p.Runs[c].BadEncoding
		}
		reference := &p.Runs[0]
		reference.Reference = true
		reference.Constructed = reference.Contender.Engine == constructor && e.Plan.Goal == compare.First && p.Board.Classic() && len(p.Runs) > 1
		p.settle()
		a.compareRuns(&p)
		a.Problems = append(a.Problems, p)
	}
	a.Standings = a.standings()
	a.Shares = a.shares()
	return a, nil
}

// group sorts the samples by problem and contender.
func group(e results.Experiment) ([][][]*results.Sample, error) {
	grouped := make([][][]*results.Sample, len(e.Plan.Problems))
	for i := range e.Samples {
		s := &e.Samples[i]
		if !inPlan(e.Plan, s) {
			return nil, errors.New("a sample names a problem, contender or repeat that is not in the plan")
		}
		if grouped[s.Problem] == nil {
			grouped[s.Problem] = make([][]*results.Sample, len(e.Plan.Contenders))
		}
		grouped[s.Problem][s.Contender] = append(grouped[s.Problem][s.Contender], s)
	}
	return grouped, nil
}

func inPlan(plan results.Plan, s *results.Sample) bool {
	return min(s.Problem, s.Contender, s.Repeat) >= 0 && s.Problem < len(plan.Problems) &&
		s.Contender < len(plan.Contenders) && (len(plan.Seeds) == 0 || s.Repeat < len(plan.Seeds))
}

// settle decides which runs solved p.
func (p *Problem) settle() {
	p.Disputed = p.disputed()
	for i := range p.Runs {
		r := &p.Runs[i]
		r.disputed, r.Solved = p.Disputed, !p.Disputed && answered(r.Verdict)
	}
}

// compareRuns gives each solved run on p its time relative to the fastest.
func (a *Analysis) compareRuns(p *Problem) {
	fastest := math.Inf(1)
	for i := range p.Runs {
		r := &p.Runs[i]
		times := measured(r.Samples, a.timeOf)
		if r.Solved && !r.Constructed && !r.BadEncoding && len(times) > 0 {
			r.Relative = Median(times)
			fastest = min(fastest, r.Relative)
		}
	}
	for i := range p.Runs {
		p.Runs[i].Relative /= fastest
	}
}
