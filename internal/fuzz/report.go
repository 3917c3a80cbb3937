package fuzz

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

// A Verdict is the conclusion of a campaign.
type Verdict string

// The verdicts.
const (
	Clear        Verdict = "clear"
	Faulty       Verdict = "fault"
	Inconclusive Verdict = "inconclusive"
)

// A Report is what a campaign covered and found.
type Report struct {
	Engine        string   `json:"engine"`
	EngineVersion string   `json:"engine_version"`
	Seed          uint64   `json:"seed,string"`
	Verdict       Verdict  `json:"verdict"`
	Faults        []Found  `json:"faults"`
	Total         Tally    `json:"total,omitzero"`
	Families      []Tally  `json:"families,omitempty"`
	Unchecked     []string `json:"unchecked,omitempty"` // what the verdict does not cover

	time time.Duration
}

// Report returns the report of a single input, on which the engine has these faults.
func (t Trial) Report(ctx context.Context, faults ...Found) Report {
	r := Report{Engine: t.Engine.Name, EngineVersion: t.Engine.Version(ctx), Verdict: Clear, Faults: append([]Found{}, faults...)}
	if len(faults) > 0 {
		r.Verdict, r.Seed = Faulty, faults[0].Seed
	}
	return r
}

// Report returns the report of the campaign so far, which has found these faults.
func (c *Campaign) Report(ctx context.Context, faults ...Found) Report {
	r := c.Trial.Report(ctx, faults...)
	r.Seed, r.time, r.Families, r.Total = c.Seed, c.Time, c.tallies, total(c.tallies)
	r.Unchecked = c.unchecked(r.Total)
	conclusive := r.Total.conclusive() && !c.Stuck()
	if !c.onlyClosedFrom(c.next) && r.Total.Cases < c.leastCases() {
		conclusive = false
		r.Unchecked = append(r.Unchecked, fmt.Sprintf("It answered %d cases, and a pass takes %d. A longer --time lets it try more.", r.Total.Cases, c.leastCases()))
	}
	if slices.ContainsFunc(c.tallies, func(t Tally) bool { return t.Unsupported }) {
		if err := c.incremental().SolveTwice(ctx); err != nil {
			conclusive = conclusive && judge.RefusesSecondSolve(run.Of(err))
			r.Unchecked = append(r.Unchecked, printable.Line("The reason: "+err.Error()))
		}
	}
	if r.Verdict == Clear && !conclusive {
		r.Verdict = Inconclusive
	}
	return r
}

// leastCases is the number of right answers that clear an engine, unless the campaign has no more cases.
func (c *Campaign) leastCases() int64 { return int64(10 + 5*len(c.Families)) }

func (c *Campaign) unchecked(sum Tally) (notes []string) {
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
	for _, oddity := range c.refused {
		note(true, "It refuses a file with %s. That is no fault, since the SAT Competition's format has no such files.", oddity)
	}
	note(sum.NoModel > 0, "It printed no model with %d SAT answers. Only their verdicts were checked, so a false model would go unseen.", sum.NoModel)
	note(sum.NoProof > 0, "It wrote no proof for %d UNSAT answers. Leave {proof} out of the command to check it without.", sum.NoProof)
	note(sum.GaveUp > 0, "It gave up on %d more problems, which are not counted.", sum.GaveUp)
	note(sum.TooSlow > 0, "It passed the limit of %v on %d more problems. That may be slowness, so it is not called a hang.", c.Timeout, sum.TooSlow)
	note(len(capped) > 0, "It was too slow for the higher levels of: %s. A longer --timeout lets it try them.", strings.Join(capped, ", "))
	note(len(unsupported) > 0, "It cannot solve twice, which rules out: %s.", strings.Join(unsupported, ", "))
	note(c.Stuck(), "A call could not be stopped, so the campaign ended early.")
	return notes
}

// JSON writes r for a program.
func (r Report) JSON(w io.Writer) error { return writeJSON(w, r) }

// Text writes the verdict of a campaign and what it covered. The faults have their own text.
func (r Report) Text(w io.Writer) error {
	finding := "No fault found"
	switch {
	case r.Verdict == Inconclusive:
		finding = "Too little could be checked"
	case len(r.Faults) == 1:
		finding = "1 fault found"
	case len(r.Faults) > 1:
		finding = fmt.Sprintf("%d distinct faults found", len(r.Faults))
	}
	answers := fmt.Sprintf("%d boards and %d UNSAT answers", r.Total.Boards, r.Total.Unsatisfiable)
	if r.Total.Proofs > 0 {
		answers += fmt.Sprintf(", with %d proofs", r.Total.Proofs)
	}
	checked := fmt.Sprintf("Checked %d problems up to N=%d: %s.", r.Total.Cases, r.Total.LargestBoard, answers)
	if r.Total.LargestBoard == 0 {
		checked = fmt.Sprintf("Checked %d problems.", r.Total.Cases)
	}
	if r.Verdict == Clear {
		checked += " That is no proof that it is right."
	}
	lines := []string{fmt.Sprintf("%s in %s (seed %d, %v).", finding, printable.Line(r.Engine), r.Seed, r.time), checked, ""}
	if lines = append(lines, r.coverage().Lines()...); len(r.Unchecked) > 0 {
		lines = append(append(lines, ""), r.Unchecked...)
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

// coverage has a row for each family, and a column for each count that is not always zero.
func (r Report) coverage() table.Table {
	counts := []struct {
		title  string
		always bool
		of     func(Tally) int64
	}{
		{"cases", true, func(t Tally) int64 { return t.Cases }},
		{"SAT", true, func(t Tally) int64 { return t.Satisfiable }},
		{"UNSAT", true, func(t Tally) int64 { return t.Unsatisfiable }},
		{"faulty", false, func(t Tally) int64 { return t.Faulty }},
		{"refused", false, func(t Tally) int64 { return t.Refused }},
		{"gave up", false, func(t Tally) int64 { return t.GaveUp }},
		{"too slow", false, func(t Tally) int64 { return t.TooSlow }},
		{"most clauses", false, func(t Tally) int64 { return int64(t.MostClauses) }},
	}
	covered := table.Table{Columns: []table.Column{{Title: "family"}, {Title: "level"}}}
	for _, t := range r.Families {
		covered.Rows = append(covered.Rows, []string{t.Family, fmt.Sprintf("%d of %d", t.Level, t.Levels)})
	}
	for _, count := range counts {
		if count.always || count.of(r.Total) > 0 {
			covered.Columns = append(covered.Columns, table.Column{Title: count.title, Right: true})
			for i, t := range r.Families {
				covered.Rows[i] = append(covered.Rows[i], fmt.Sprint(count.of(t)))
			}
		}
	}
	return covered
}
