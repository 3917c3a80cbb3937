package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"queens.test/queens.git/compare"
)

// Changes holds the runs of two studies against each other.
type Changes struct {
	Contenders []ContenderChange
	Mean       Change // over all runs
	Paired     bool   // both shuffled with the same seeds
	// OnlyBefore and OnlyAfter count the runs without a match.
	OnlyBefore, OnlyAfter int
}

// A ContenderChange is what became of one contender.
type ContenderChange struct {
	Runs []RunChange
	Mean Change // the geometric mean of the runs' changes
}

// A RunChange is one run of both studies.
type RunChange struct {
	Problem  Problem
	Old, New Run
	Change
}

// A Change is two geometric means, and the later over the earlier. It is zero
// where either is unknown, or nothing was solved.
type Change struct {
	Before, After float64
	Ratio         Ratio
	Differs       bool // the change is more than chance

	estimate estimate
}

// Compare matches the runs of two studies, and tests each change of the metric.
func Compare(before, after *Analysis, m Metric) (Changes, error) {
	changes, err := changesOf(before, after, m)
	if err != nil {
		return Changes{}, err
	}
	// The correction counts the tests that a filter hides too, or filtering would make changes significant.
	whole, err := changesOf(before.Whole, after.Whole, m)
	if err != nil { // Only the filter tells which contenders belong together.
		whole = changes
	}
	wholeFamilies := whole.families()
	for i, family := range changes.families() {
		for _, change := range family {
			change.test(m, len(wholeFamilies)*max(len(family), len(wholeFamilies[i])))
		}
	}
	return changes, nil
}

func changesOf(before, after *Analysis, m Metric) (Changes, error) {
	if before.Plan.Goal != after.Plan.Goal {
		return Changes{}, fmt.Errorf("the studies cannot be compared: one has the goal %s, and the other %s", before.Plan.Goal, after.Plan.Goal)
	}
	problems, contenders := matchProblems(before, after), matchContenders(before, after)
	matched := len(problems) * len(contenders)
	if len(problems) == 0 {
		return Changes{}, errors.New("the studies have no problem in common")
	}
	onlyReference := len(contenders) == 1 && !after.Competes(after.Problems[0].Runs[contenders[0].after])
	if len(contenders) == 0 || onlyReference && len(before.Plan.Contenders) > 1 {
		return Changes{}, errors.New("the studies have no contender in common; to compare two engines of different names, give both to --engines")
	}
	changes := Changes{
		Paired:     len(before.Plan.Seeds) > 0 && slices.Equal(before.Plan.Seeds, after.Plan.Seeds),
		OnlyBefore: before.Runs() - matched,
		OnlyAfter:  after.Runs() - matched,
	}
	before, after = onEqualTerms(*before, *after)
	for _, c := range contenders {
		var change ContenderChange
		for _, p := range problems {
			run := RunChange{Problem: after.Problems[p.after]}
			run.Old, run.New = before.Problems[p.before].Runs[c.before], run.Problem.Runs[c.after]
			if after.Competes(run.New) && fairlyTimed(run.Old) && fairlyTimed(run.New) {
				run.Change = newChange(before.observeWithin(run.Old, m), after.observeWithin(run.New, m), changes.Paired)
			}
			change.Runs = append(change.Runs, run)
		}
		change.Mean = meanChange(change.Runs)
		changes.Contenders = append(changes.Contenders, change)
	}
	changes.Mean = meanChange(changes.Runs())
	return changes, nil
}

// Runs returns the runs by problem, and then by contender.
func (c Changes) Runs() []RunChange {
	var runs []RunChange
	for p := range c.Contenders[0].Runs {
		for _, contender := range c.Contenders {
			runs = append(runs, contender.Runs[p])
		}
	}
	return runs
}

// VerdictChanged reports another verdict, or another unchecked answer.
func (r RunChange) VerdictChanged() bool {
	if r.Old.Verdict == compare.Unchecked && r.New.Verdict == compare.Unchecked {
		return r.Old.Worst.Count.String() != r.New.Worst.Count.String()
	}
	return r.Old.Verdict != r.New.Verdict
}

// NewFault reports a fault that the earlier run did not have.
func (r RunChange) NewFault() bool { return r.New.Verdict.Fault() && r.VerdictChanged() }

// fairlyTimed keeps a fault or a refusal from passing for a change of speed.
func fairlyTimed(r Run) bool {
	return !r.Disqualified && !r.Verdict.Fault() && r.Verdict != compare.Unsupported
}

// onEqualTerms gives both the lower time limit, and the same meaning of time.
func onEqualTerms(x, y Analysis) (*Analysis, *Analysis) {
	limit := max(x.Limit, y.Limit) // of studies without a timeout, the slowest sample
	for _, timeout := range []time.Duration{x.Plan.Timeout, y.Plan.Timeout} {
		if timeout > 0 {
			limit = min(limit, timeout)
		}
	}
	x.Limit, y.Limit = limit, limit
	x.SolveOnly = x.SolveOnly || y.SolveOnly
	y.SolveOnly = x.SolveOnly
	return &x, &y
}

// observeWithin also censors an answer that came after the limit.
func (a *Analysis) observeWithin(r Run, m Metric) []Observation {
	observed := a.Observe(r, m)
	for i, o := range observed {
		if limit := float64(a.Limit); m == Time && o.Value > limit {
			observed[i] = Observation{Value: limit, Known: true, Censored: true}
		}
	}
	return observed
}

func newChange(before, after []Observation, bySeed bool) Change {
	both := slices.Concat(before, after)
	censored := func(o Observation) bool { return o.Censored }
	if slices.ContainsFunc(both, func(o Observation) bool { return !o.Known }) || len(indices(both, censored)) == len(both) {
		return Change{}
	}
	old, current := logsOf(before), logsOf(after)
	c := Change{Before: math.Exp(mean(old)), After: math.Exp(mean(current)), estimate: unpaired(current, old)}
	if bySeed && len(old) == len(current) {
		c.estimate = paired(current, old)
	}
	c.Ratio.AtMost, c.Ratio.AtLeast = slices.ContainsFunc(before, censored), slices.ContainsFunc(after, censored)
	return c
}

func meanChange(runs []RunChange) (all Change) {
	var problems []Problem
	var parts []estimate
	var before, after []float64
	for _, r := range runs {
		if r.Known() {
			problems, parts = append(problems, r.Problem), append(parts, r.estimate)
			before, after = append(before, math.Log(r.Before)), append(after, math.Log(r.After))
			all.Ratio.AtLeast = all.Ratio.AtLeast || r.Ratio.AtLeast
			all.Ratio.AtMost = all.Ratio.AtMost || r.Ratio.AtMost
		}
	}
	if len(parts) > 0 {
		all.Before, all.After, all.estimate = math.Exp(mean(before)), math.Exp(mean(after)), pool(parts, Instances(problems))
	}
	return all
}

// Known reports whether c has its figures.
func (c Change) Known() bool { return c.Before > 0 }

// families returns the known changes of single runs, and those of means. Each
// family gets half of alpha, so that a thousand runs do not drown the few means.
func (c *Changes) families() [2][]*Change {
	var runs, means []*Change
	for i := range c.Contenders {
		contender := &c.Contenders[i]
		means = append(means, &contender.Mean)
		for j := range contender.Runs {
			runs = append(runs, &contender.Runs[j].Change)
		}
	}
	unknown := func(c *Change) bool { return !c.Known() }
	return [2][]*Change{slices.DeleteFunc(runs, unknown), slices.DeleteFunc(append(means, &c.Mean), unknown)}
}

// test fills in the ratio, as one of so many tests.
func (c *Change) test(m Metric, tests int) {
	r := c.estimate.ratio(tests)
	r.AtLeast, r.AtMost = c.Ratio.AtLeast, c.Ratio.AtMost
	r.Tested = r.Tested && !m.OfFormula()
	// A formula's size has no noise, so any change in it is real.
	c.Ratio, c.Differs = r, r.Significant() || m.OfFormula() && r.Value != 1
}
