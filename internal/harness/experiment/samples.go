package experiment

import (
	"errors"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
)

func pending(s results.Sample) bool { return s.Verdict == "" }

// settle gives the samples of one problem their final verdicts.
func settle(plan results.Plan, samples []results.Sample) {
	judged := make([]compare.Result, len(samples))
	wrongFormulas := make(map[string]compare.Result)
	for i, s := range samples {
		judged[i] = s.Result
		if s.Verdict == compare.WrongFormula {
			wrongFormulas[plan.Contenders[s.Contender].Encoding] = s.Result
		}
	}
	compare.Settle(judged)
	for i := range samples {
		s := &samples[i]
		wrong, formulaIsWrong := wrongFormulas[plan.Contenders[s.Contender].Encoding]
		switch {
		case formulaIsWrong: // One solver has shown it, and it holds for all of them.
			wrong.Name = s.Name
			s.Result, s.Audit = wrong, results.Faulty
		case s.Audit == results.Unproved && s.Verdict == compare.Unchecked:
			// The formula is unproved, so a missing board may be the encoder's fault and not the solver's.
		default:
			s.Result = judged[i]
		}
	}
}

// Load returns a stored comparison. If samples are missing, the error is an [*Incomplete].
func Load(f *results.Folder) (results.Experiment, error) {
	e := results.Experiment{Plan: *f.Compare, Origin: f.Origin}
	finished, unfinished, err := loadProblems(f, e.Plan)
	e.Samples = finished
	if len(unfinished) == 0 {
		return e, err
	}
	return e, keepFault(e.Plan, slices.Concat(unfinished...), incomplete(problemsOf(unfinished), f.Shards()))
}

// loadProblems returns the settled samples of the problems that have them all, and those of each other problem.
func loadProblems(f *results.Folder, plan results.Plan) (finished []results.Sample, unfinished [][]results.Sample, err error) {
	if err := checkSize(plan); err != nil {
		return nil, nil, err
	}
	store := f.SampleStore(plan)
	for problem := range plan.Problems {
		switch samples, err := store.Load(problem); {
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
