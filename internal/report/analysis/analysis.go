// Package analysis turns the samples of an experiment into the figures that a
// report shows: runs, medians, scores and ranks. It formats nothing.
package analysis

import (
	"cmp"
	"errors"
	"fmt"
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
	// SolveOnly reports formulas from other programs. Their language and their
	// files would decide a race of encoders, so times then leave out the encoding.
	SolveOnly bool
	// Whole is the analysis before any filter.
	Whole *Analysis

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
	a.Whole = a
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
			p.Runs[c].badEncoding = badEncodings[contender.Encoding]
			p.Runs[c].Disqualified = wrong[c] || p.Runs[c].badEncoding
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

// compareRuns holds the times of the solved runs on p against each other.
func (a *Analysis) compareRuns(p *Problem) {
	type timedRun struct {
		*Run
		times []float64
	}
	var timed []timedRun
	for i := range p.Runs {
		if r := &p.Runs[i]; r.Solved && !r.Constructed && !r.badEncoding {
			if times := measured(r.Samples, a.timeOf); len(times) > 0 {
				timed = append(timed, timedRun{r, times})
			}
		}
	}
	slices.SortStableFunc(timed, func(x, y timedRun) int { return cmp.Compare(Median(x.times), Median(y.times)) })
	for i, rank := range ranks(len(timed), func(i, j int) bool { return faster(timed[i].times, timed[j].times) }) {
		r := timed[i]
		r.Relative = Median(r.times) / Median(timed[0].times)
		if len(r.Samples) > 1 {
			r.Rank = rank
		}
	}
}
