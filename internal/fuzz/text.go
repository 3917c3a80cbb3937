package fuzz

import (
	"fmt"
	"io"
	"strings"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

// Text writes the verdict of a campaign and what it covered. Each fault has a text of its own.
func (r Report) Text(w io.Writer) error {
	lines := []string{printable.Line(fmt.Sprintf("%s in %s (seed %s, %s).", r.finding(), r.Engine, r.Seed, r.length))}
	lines = append(lines, r.Total.summary()...)
	if r.Verdict == run.Agree {
		lines = append(lines, "That is no proof that it is always right.")
	}
	lines = append(lines, "")
	lines = append(lines, r.coverage().Lines()...)
	if len(r.Unchecked) > 0 {
		lines = append(lines, "")
	}
	for _, caveat := range r.Unchecked {
		lines = append(lines, printable.Line(caveat))
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

func (r Report) finding() string {
	switch {
	case len(r.Faults) > 1:
		return fmt.Sprintf("%d distinct faults found", len(r.Faults))
	case len(r.Faults) == 1:
		return "1 fault found"
	case r.Verdict != run.Agree:
		return "Too little could be checked"
	}
	return "No fault found"
}

// summary says in sentences how many cases were answered, and what was checked.
func (t Tally) summary() []string {
	if t.Cases == 0 {
		return []string{"No case was answered rightly."}
	}
	answered := fmt.Sprintf("It answered %s rightly, with %d SAT and %d UNSAT answers.", plural(t.Cases, "case"), t.Satisfiable, t.Unsatisfiable)
	checked := []string{"every answer against the known one"}
	if t.Models > 0 {
		checked = append(checked, plural(t.Models, "model")+" against the clauses")
	}
	if t.Counts > 0 {
		checked = append(checked, plural(t.Counts, "count")+" of solutions")
	}
	if t.Proofs > 0 {
		checked = append(checked, plural(t.Proofs, "proof"))
	}
	sentences := []string{answered, "Checked: " + strings.Join(checked, ", ") + "."}
	if t.MostClauses > 0 {
		sentences = append(sentences, fmt.Sprintf("The formulas had up to %s and %s.", plural(int64(t.MostVariables), "variable"), plural(int64(t.MostClauses), "clause")))
	}
	return sentences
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

// Line says how the solver did on one stored input.
func (r Replayed) Line() string {
	if r.alone {
		return printable.Line(r.Detail)
	}
	return printable.Line(r.Name + ": " + r.Detail)
}

// ReplaySummary writes the totals of a replay of several inputs, and nothing for one.
func (r Report) ReplaySummary(w io.Writer) error {
	if len(r.Replays) < 2 {
		return nil
	}
	count := map[string]int{}
	for _, replayed := range r.Replays {
		count[verdictWord(replayed.Verdict)]++
	}
	line := fmt.Sprintf("\nReplayed %d inputs: %d right, %d with a fault", len(r.Replays), count["clear"], count["fault"])
	if n := count["inconclusive"]; n > 0 {
		line += fmt.Sprintf(", %d without a conclusion", n)
	}
	if n := count["error"]; n > 0 {
		line += fmt.Sprintf(", %d that could not be used", n)
	}
	_, err := fmt.Fprintln(w, line+".")
	return err
}
