package experiment

import (
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
)

func pending(s results.Sample) bool { return s.Verdict == "" }

// checkInputs refuses stored samples of one problem whose encoder now reads other files.
func checkInputs(plan results.Plan, samples []results.Sample) error {
	checked := make(map[string]bool)
	for _, s := range samples {
		c, p := plan.Contenders[s.Contender], plan.Problems[s.Problem]
		if c.Encoder == nil || s.Inputs == "" || checked[c.Encoding] {
			continue
		}
		if checked[c.Encoding] = true; s.Inputs != encoder.Inputs(c.Encoder, p.Board.Size()) {
			return fmt.Errorf("the files that %s reads for problem %s have changed since its results were stored; restore them, or use another folder", c.Encoding, p.Name)
		}
	}
	return nil
}

// settle gives the samples of one problem their final verdicts.
func settle(plan results.Plan, samples []results.Sample) {
	judged := make([]compare.Result, len(samples))
	wrongFormulas := make(map[string]compare.Result)
	for i, s := range samples {
		if judged[i] = s.Result; s.Verdict == compare.WrongFormula {
			wrongFormulas[plan.Contenders[s.Contender].Encoding] = s.Result
		}
	}
	compare.Settle(judged)
	for i := range samples {
		s := &samples[i]
		if wrong, found := wrongFormulas[plan.Contenders[s.Contender].Encoding]; found {
			wrong.Name = s.Name
			s.Result, s.Audit = wrong, results.Faulty // whichever solver it was that showed it
		} else if s.Audit != results.Unproved || s.Verdict != compare.Unchecked { // what it lacks, its formula may lack
			s.Result = judged[i]
		}
	}
}

// Load returns a stored comparison. If samples are missing, the error is an [*Incomplete].
func Load(f *results.Folder) (results.Experiment, error) {
	e := results.Experiment{Plan: *f.Compare, Origin: f.Origin}
	finished, unfinished, err := loadProblems(f, e.Plan)
	if e.Samples = finished; len(unfinished) == 0 {
		return e, err
	}
	return e, keepFault(e.Plan, slices.Concat(unfinished...), incomplete(problemsOf(unfinished), f.Shards()))
}

// loadProblems returns the settled samples of the problems that have them all, and those of each other problem.
func loadProblems(f *results.Folder, plan results.Plan) (finished []results.Sample, unfinished [][]results.Sample, err error) {
	if err := CheckSize(plan); err != nil {
		return nil, nil, err
	}
	shelf := f.Shelf(plan)
	for problem := range plan.Problems {
		switch samples, err := shelf.Load(problem); {
		case err != nil:
			return nil, nil, err
		case slices.ContainsFunc(samples, pending):
			unfinished = append(unfinished, samples)
		default:
			settle(plan, samples)
			finished = append(finished, samples...)
		}
	}
	return finished, unfinished, nil
}

func problemsOf(groups [][]results.Sample) (problems []int) {
	for _, samples := range groups {
		problems = append(problems, samples[0].Problem)
	}
	return problems
}

// keepFault lets a fault that is known outrank whatever kept the work from its end.
func keepFault(plan results.Plan, samples []results.Sample, failure error) error {
	i := slices.IndexFunc(samples, func(s results.Sample) bool { return s.Verdict.Fault() })
	if i < 0 {
		return failure
	}
	s := samples[i]
	fault := run.Errorf(run.Wrong, "a fault was found in %s on problem %s: %s", s.Name, plan.Problems[s.Problem].Name, s.Detail)
	return errors.Join(fault, failure)
}
