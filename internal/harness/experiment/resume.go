package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
)

// CheckStored returns an error unless the samples that are stored in dir came
// from the formulas and the input files that the plan would use now. The same
// command may make another formula, so each formula is made again.
func CheckStored(ctx context.Context, dir string, asked results.Plan, shard Shard) error {
	folder, err := results.Open(dir)
	if errors.Is(err, results.ErrEmpty) || err == nil && folder.Compare == nil {
		return nil // There is no sample. If it holds a count, results.Create says so.
	}
	if err != nil {
		return err
	}
	c := storedCheck{stored: *folder.Compare, asked: asked, changed: folder.Compare.ChangedEncoders(asked), sums: make(currentSums)}
	store := folder.SampleStore(c.stored)
	for problem := range c.stored.Problems {
		// Each shard checks its own problems, unless it is about to put another encoder's name on all of them.
		if !shard.holds(problem) && len(c.changed) == 0 {
			continue
		}
		samples, err := store.Load(problem)
		if err != nil {
			return err
		}
		if err := c.checkProblem(ctx, c.stored.Problems[problem], slices.DeleteFunc(samples, pending)); err != nil {
			return fmt.Errorf("%s cannot be continued: %w", dir, err)
		}
	}
	return nil
}

type storedCheck struct {
	stored, asked results.Plan
	changed       []string // the encodings whose programs have changed
	sums          currentSums
}

func (c storedCheck) checkProblem(ctx context.Context, p results.Problem, samples []results.Sample) error {
	encoders := encoder.NewRunner(c.stored, p.Board)
	defer encoders.Close()
	for _, s := range samples {
		was := c.stored.Contenders[s.Contender]
		if slices.ContainsFunc(c.asked.Contenders, func(is results.Contender) bool { return is.Engine == was.Engine }) {
			if err := c.sums.check(s.Inputs); err != nil {
				return err
			}
		}
		at := slices.IndexFunc(c.asked.Contenders, func(is results.Contender) bool { return is.Encoding == was.Encoding })
		if was.Encoder == nil || at < 0 || c.asked.Contenders[at].Encoder == nil {
			continue
		}
		same, err := c.sameFormula(ctx, encoders, results.Encoding{Name: was.Encoding, Encoder: c.asked.Contenders[at].Encoder}, s)
		if err != nil {
			return err
		}
		if !same {
			return fmt.Errorf("%s no longer makes the formula whose results are stored for problem %s; restore it, give it another name, or use another folder", was.Encoding, p.Name)
		}
	}
	return nil
}

// currentSums has the sum of each input file that has been looked at.
type currentSums map[results.Raw]string

// check returns an error if one of the files is no longer what it was.
func (sums currentSums) check(inputs []results.Input) error {
	for _, input := range inputs {
		if _, known := sums[input.Path]; !known {
			sums[input.Path], _ = files.Sum(string(input.Path)) // A file that is gone has changed too.
		}
		if sums[input.Path] != input.SHA256 {
			return fmt.Errorf("%s has changed since the results were stored; restore it, or use another folder", input.Path)
		}
	}
	return nil
}

// sameFormula reports whether the encoding makes the formula that s was run on.
func (c storedCheck) sameFormula(ctx context.Context, encoders *encoder.Runner, e results.Encoding, s results.Sample) (bool, error) {
	programsChanged := slices.Contains(c.changed, e.Name)
	if s.Formula == "" && (programsChanged || hitLimit(s.Verdict)) {
		// Without a sum there is only the program to go by. A run up to a limit is too dear to repeat.
		return !programsChanged, nil
	}
	f, err := encoders.Make(ctx, e)
	switch {
	case err != nil:
		return false, err
	case f.Sum == "" && f.Failed != nil && hitLimit(f.Failed.Verdict):
		return false, fmt.Errorf("its stored formulas cannot be confirmed, because %s", f.Failed.Detail)
	case s.Verdict == compare.NoFormula:
		return f.Sum == "", nil
	case s.Audit == results.Proved && f.Audit == results.Faulty, s.Audit == results.Faulty && f.Audit == results.Proved:
		return false, nil // The comments that name the squares can do that to the same clauses.
	case s.Formula == "": // Format 2 has no sum, but it has the size.
		return s.Stats.Clauses == 0 || s.Stats.Clauses == f.Size.Clauses, nil
	}
	return s.Formula == f.Sum, nil
}

func hitLimit(v compare.Verdict) bool { return v == compare.Timeout || v == compare.OutOfMemory }
