package fuzz

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
)

// A Report is what a campaign or a replay has covered and found.
type Report struct {
	Engine        string `json:"engine"`
	EngineVersion string `json:"engine_version"`
	Seed          Seed   `json:"seed,omitempty"`
	// Verdict is Agree if the solver is cleared, a fault, or Unchecked if too little was checked.
	Verdict   run.Verdict `json:"-"`
	Faults    []Found     `json:"faults"`
	Total     Tally       `json:"total,omitzero"`
	Families  []Tally     `json:"families,omitempty"`
	Replays   []Replayed  `json:"-"`
	Unchecked []string    `json:"unchecked,omitempty"` // what the verdict does not cover

	length string // of the campaign, as a time or a number of cases
}

func (f *Fuzzer) newReport(ctx context.Context, faults []Found) Report {
	engine := f.judge.Engine
	r := Report{Engine: engine.Name, EngineVersion: engine.Version(ctx), Verdict: run.Agree, Faults: append([]Found{}, faults...)}
	if len(faults) > 0 {
		r.Verdict, r.Seed = faults[0].Kind.Verdict(), faults[0].Seed
	}
	return r
}

func (c *campaign) report(ctx context.Context, faults []Found) Report {
	r := c.newReport(ctx, faults)
	r.Seed, r.Families, r.Total = c.Seed, c.tallies, total(c.tallies)
	r.length = c.Time.String()
	if c.Cases > 0 {
		r.length = plural(int64(c.Cases), "case")
	}
	r.Unchecked = c.caveats(r.Total)
	conclusive := r.Total.conclusive() && !c.judge.Stuck()

	// A campaign that has run all its cases is as thorough as the user asked for.
	leastCases := int64(10 + 5*len(c.families))
	if len(faults) == 0 && c.hasCase(c.next) && r.Total.Cases < leastCases {
		conclusive = false
		r.Unchecked = append(r.Unchecked, fmt.Sprintf("It answered %s, and a pass takes %d. A longer --time lets it try more.", plural(r.Total.Cases, "case"), leastCases))
	}
	if slices.ContainsFunc(c.tallies, func(t Tally) bool { return t.Unsupported }) && takesAssumptions(c.judge) {
		refusal := incrementalSolver(c.judge, c.judge.Timeout).SolveTwice(ctx)
		if refusal != nil {
			conclusive = conclusive && fault.RefusesSecondSolve(run.Of(refusal))
			r.Unchecked = append(r.Unchecked, "The reason: "+refusal.Error())
		}
	}
	if r.Verdict == run.Agree && !conclusive {
		r.Verdict = run.Unchecked
	}
	return r
}

// caveats returns a sentence or two for each thing that the campaign did not check.
func (c *campaign) caveats(sum Tally) []string {
	notes := slices.Clone(c.refusals)
	note := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	var capped, unsupported []string
	for i, t := range c.tallies {
		if t.Unsupported {
			unsupported = append(unsupported, t.Family)
		} else if c.ceilings[i] < t.Levels-1 {
			capped = append(capped, t.Family)
		}
	}
	note(len(c.Skip) > 0, "Left out by --skip: %s.", strings.Join(c.Skip, ", "))
	note(sum.NoModel > 0, "It printed no model with %s. Only the verdict was checked there, so a false model would go unseen.", plural(sum.NoModel, "SAT answer"))
	note(sum.NoProof > 0, "It wrote no proof for %s. Leave {proof} out of the command to check it without.", plural(sum.NoProof, "UNSAT answer"))
	note(sum.GaveUp > 0, "It gave no answer that counts to %s. One reason: %s", plural(sum.GaveUp, "case"), sum.whyGaveUp)
	note(sum.TooSlow > 0, "It passed the limit of %v on %s. That may be slowness, so it is not called a hang.", c.judge.Timeout, plural(sum.TooSlow, "case"))
	note(len(capped) > 0, "It was too slow for the higher levels of: %s. A longer --timeout lets it try them.", strings.Join(capped, ", "))
	note(len(unsupported) > 0, "It cannot solve twice, which rules out: %s.", strings.Join(unsupported, ", "))
	note(c.judge.Stuck(), "A call could not be stopped, so the campaign ended early.")
	return notes
}

func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// JSON writes r for a program.
func (r Report) JSON(w io.Writer) error {
	type replay struct {
		Replayed
		Verdict string `json:"verdict"`
	}
	out := struct {
		Verdict string `json:"verdict"`
		Report
		Replays []replay `json:"replays,omitempty"`
	}{Verdict: verdictWord(r.Verdict), Report: r}
	for _, replayed := range r.Replays {
		out.Replays = append(out.Replays, replay{replayed, verdictWord(replayed.Verdict)})
	}
	return writeJSON(w, out)
}

// verdictWord returns one of the four words that JSON has for a verdict. Each goes with one exit code.
func verdictWord(v run.Verdict) string {
	switch {
	case v == run.Agree:
		return "clear"
	case v.Fault():
		return "fault"
	case v == run.Setup:
		return "error"
	}
	return "inconclusive"
}
