package experiment

import (
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/results"
)

func pending(s results.Sample) bool { return s.Verdict == "" }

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
	samples, missing, err := loadFinished(f, *f.Compare)
	if len(missing) > 0 {
		err = incomplete(missing, f.Shards())
	}
	return results.Experiment{Plan: *f.Compare, Origin: f.Origin, Samples: samples}, err
}

// loadFinished returns the settled samples of the problems that have them all, and the other problems.
func loadFinished(f *results.Folder, plan results.Plan) (finished []results.Sample, missing []int, err error) {
	if err := CheckSize(plan); err != nil {
		return nil, nil, err
	}
	shelf := f.Shelf(plan)
	for problem := range plan.Problems {
		switch samples, err := shelf.Load(problem); {
		case err != nil:
			return nil, nil, err
		case slices.ContainsFunc(samples, pending):
			missing = append(missing, problem)
		default:
			settle(plan, samples)
			finished = append(finished, samples...)
		}
	}
	return finished, missing, nil
}
