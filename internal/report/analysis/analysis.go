// Package analysis turns the samples of an experiment into the figures that a
// report shows: runs, medians, scores and ranks. It formats nothing.
package analysis

import (
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/results"
)

// An Analysis is everything that follows from an experiment's samples.
type Analysis struct {
	Plan      results.Plan
	Problems  []Problem  // those that have samples, in the plan's order
	Standings []Standing // one for each contender, in the plan's order
	Pairing   Pairing    // what the standings' ranks rest on
	Shares    []Share    // empty unless problems of one size differ in their number of constraints
}

// A Problem is a problem with its runs, one for each contender.
type Problem struct {
	results.Problem
	Runs []Run
	// Disputed reports that unchecked runs gave different answers, so that
	// some are wrong and none counts as solved.
	Disputed bool
	// Constructed reports that the reference had nothing to search, beside
	// others that had, so that its time is no measure for theirs.
	Constructed bool
}

// OnlyConstructed reports that the reference searched on no problem.
func (a *Analysis) OnlyConstructed() bool {
	return !slices.ContainsFunc(a.Problems, func(p Problem) bool { return !p.Constructed })
}

// New analyses e, which it leaves unchanged.
func New(e results.Experiment) (*Analysis, error) {
	grouped, err := group(e)
	if err != nil {
		return nil, err
	}
	a := &Analysis{Plan: e.Plan}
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
		}
		p.Constructed = e.Plan.Goal == compare.First && p.Board.Classic() && len(p.Runs) > 1
		p.settle()
		a.Problems = append(a.Problems, p)
	}
	a.Standings, a.Pairing = a.standings()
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

// settle decides which runs solved p, and compares their times.
func (p *Problem) settle() {
	p.Disputed = p.disputed()
	var timed []*Run
	for i := range p.Runs {
		r := &p.Runs[i]
		r.Solved = !p.Disputed && answered(r.Verdict)
		if r.Solved && r.Time > 0 && (i > 0 || !p.Constructed) {
			timed = append(timed, r)
		}
	}
	if len(timed) == 0 {
		return
	}
	slices.SortStableFunc(timed, compareTimes)
	for _, r := range timed {
		r.Relative = float64(r.Time) / float64(timed[0].Time)
	}
	if len(timed[0].Samples) > 1 {
		for i, rank := range ranks(len(timed), func(i, j int) bool { return faster(timed[i], timed[j]) }) {
			timed[i].Rank = rank
		}
	}
}
