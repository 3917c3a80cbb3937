package experiment

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/proc"
)

// A Request is what the user asks to compare.
type Request struct {
	Settings  results.Plan    // the goal, the limits and the repeats
	Engines   []engines.Entry // the reference comes first
	Encodings []results.Encoding
	Problems  []results.Problem
	Shuffle   *uint64 // the first seed, if the formulas are shuffled
}

// Plan returns the comparison of every engine, with every encoding, on every problem.
func (r Request) Plan(ctx context.Context) (c Comparison, err error) {
	if r.Settings.UpToSymmetry && r.Settings.Goal == compare.Count {
		return c, errors.New("--up-to-symmetry needs the boards, so it does not go with --goal count")
	}
	// The files are watched from before their versions are taken, so that no change falls in between.
	c.watches = make(map[string]*watch)
	for _, e := range r.Engines {
		c.watches[results.Name(e.Name)] = newWatch(e.Files)
	}
	var encoders proc.Files
	for _, e := range r.Encodings {
		if e.Encoder != nil {
			encoders.Code = append(encoders.Code, encoder.CodeFiles(e.Encoder)...)
		}
	}
	c.encoderCode = newWatch(encoders)

	c.Plan = r.Settings
	c.Plan.Problems = r.Problems
	if r.Shuffle != nil {
		c.Plan.Seeds = seeds(*r.Shuffle, c.Plan.Repeat)
	}
	c.Plan.Contenders, err = engines.Contenders(ctx, r.Engines, r.Encodings)
	if err != nil {
		return c, err
	}
	return c, checkSize(c.Plan)
}

const maxSamples = 500_000

// checkSize refuses a plan that has no runs, or more than a report can hold.
func checkSize(plan results.Plan) error {
	if runs := plan.Samples(); runs < 1 || runs > maxSamples {
		return fmt.Errorf("the comparison has %d runs, repeats included; it must have from 1 to %d", runs, maxSamples)
	}
	return nil
}

// seeds returns a shuffle seed for each repeat. The first is seed itself, so
// that "encode --shuffle" with any of them writes the formula of that repeat.
func seeds(seed uint64, repeats int) []uint64 {
	rng := rand.New(rand.NewPCG(seed, 1))
	all := []uint64{seed}
	for len(all) < repeats {
		all = append(all, rng.Uint64()>>16) // small enough for any JSON reader
	}
	return all
}
