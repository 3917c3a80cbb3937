package content

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// maxListedChanges bounds each table of changed runs, unless all runs are asked for.
const maxListedChanges = 50

// A Contrast is two studies held against each other.
type Contrast struct {
	analysis.Changes
	Before, After Study
	Options       Options
}

// NewContrast finds what changed from one experiment to another.
func NewContrast(before, after results.Experiment, o Options) (Contrast, error) {
	o, err := o.withDefaults()
	if err != nil {
		return Contrast{}, err
	}
	if o.View == Pivot || len(o.Baselines) > 0 || len(o.Scatter) > 0 {
		return Contrast{}, errors.New("the pivot view, --baseline and --scatter are for one study; of two, the first is the baseline")
	}
	filter, err := o.Filter.Resolve(before.Plan, after.Plan)
	if err != nil {
		return Contrast{}, err
	}
	old, errOld := analysis.New(before)
	current, errCurrent := analysis.New(after)
	if err := cmp.Or(errOld, errCurrent); err != nil {
		return Contrast{}, err
	}
	c := Contrast{Before: Study{old.Select(filter), before.Origin, o}, After: Study{current.Select(filter), after.Origin, o}, Options: o}
	c.Changes, err = analysis.Compare(c.Before.Analysis, c.After.Analysis, o.Metric)
	return c, err
}

// Document returns the report on the changes, which is the same in every medium.
func (c Contrast) Document(Medium) Document {
	d := Document{Answers: c.answers()}
	d.Conclusion, d.Tone = c.Conclusion()
	for _, f := range c.Before.facts() {
		d.Origin = append(d.Origin, Fact{f.Name + " before", f.Value})
	}
	for _, f := range c.After.facts() {
		d.Origin = append(d.Origin, Fact{f.Name + " after", f.Value})
	}
	runs, verdicts := c.runsSection(), c.verdictsSection()
	if !c.listsAll() {
		runs.shorten("changed run")
	}
	if c.Options.View == Runs {
		d.Overview = withoutEmpty(verdicts)
	} else {
		verdicts.shorten("changed verdict")
		d.Overview = withoutEmpty(c.meansSection(), verdicts)
	}
	if c.Options.View != Summary {
		d.Details = withoutEmpty(runs)
	}
	d.Findings, d.Notes = findings(c.After.Analysis, false)
	d.Notes = slices.Concat(d.Notes, c.advice(), c.Warnings())
	return d
}

func (s *Section) shorten(noun string) {
	if more := len(s.Rows) - maxListedChanges; more > 0 {
		s.Rows, s.Tones = s.Rows[:maxListedChanges], s.Tones[:maxListedChanges]
		s.note(fmt.Sprintf("Not listed: %s. --view runs has all.", phrase.Counted(more, "more "+noun)))
	}
}

func (c Contrast) listsAll() bool {
	return c.Options.View != Auto || len(c.Contenders[0].Runs) <= maxListedProblems
}

// A changeRow is a change with the cells that say whose it is.
type changeRow struct {
	names []string
	analysis.Change
}

// fill adds the columns of a change to s, and then the rows.
func (c Contrast) fill(s *Section, rows []changeRow) {
	var means, values []float64
	for _, row := range rows {
		means, values = append(means, row.Before, row.After), append(values, row.Ratio.Value)
	}
	figures, ratios := newScale(c.Options.Metric.Definition().Unit, means), ratioScale(values)
	figure := func(value float64, censored bool) string {
		if censored {
			return "≥" + figures.format(value)
		}
		return figures.format(value)
	}
	s.Columns = append(s.Columns, columns(nil, figures.heading("before"), figures.heading("after"), "ratio", "95% CI", "p", "change")...)
	s.Notes = c.methodNotes()
	for _, row := range rows {
		r := row.Ratio
		s.add(Calm, append(row.names, figure(row.Before, r.AtMost), figure(row.After, r.AtLeast),
			ratioCell(ratios, r), intervalCell(r), pCell(r), c.direction(row.Change))...)
	}
	s.dropIdle("95% CI", "p")
}

func pCell(r analysis.Ratio) string {
	switch {
	case !r.Tested:
		return none
	case r.P < 0.001:
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", r.P)
}

// direction says which way a figure went, or "~" as benchstat does if the samples do not show that.
func (c Contrast) direction(change analysis.Change) string {
	down, up := "less", "more"
	if c.Options.Metric == analysis.Time {
		down, up = "faster", "slower"
	}
	switch {
	case !change.Differs:
		return "~"
	case change.Ratio.Value < 1:
		return down
	}
	return up
}

// names returns the engine and the encoding, with what they were called before.
func names(r analysis.RunChange) []string {
	both := func(old, current string) string {
		if old != current {
			return old + " → " + current
		}
		return cmp.Or(current, none)
	}
	return []string{both(r.Old.Contender.Engine, r.New.Contender.Engine), both(r.Old.Contender.Encoding, r.New.Contender.Encoding)}
}

func (c Contrast) meansSection() Section {
	var rows []changeRow
	for _, contender := range c.Contenders {
		if contender.Mean.Known() {
			rows = append(rows, changeRow{names(contender.Runs[0]), contender.Mean})
		}
	}
	slices.SortStableFunc(rows, func(x, y changeRow) int { return cmp.Compare(x.Ratio.Value, y.Ratio.Value) })
	if len(rows) > 1 {
		rows = append(rows, changeRow{[]string{"all", none}, c.Mean})
	}
	s := Section{Title: fmt.Sprintf("Geometric mean of %s over %s", noun(c.Options.Metric), phrase.Counted(len(c.Contenders[0].Runs), "problem")), Keys: 2}
	s.Columns = columns([]string{"engine", "encoding"})
	c.fill(&s, rows)
	return s
}

func (c Contrast) runsSection() Section {
	var rows []changeRow
	for _, r := range c.Runs() {
		if r.Known() && (c.listsAll() || r.Differs) {
			rows = append(rows, changeRow{append([]string{r.Problem.Name}, names(r)...), r.Change})
		}
	}
	s := byRun("Runs", nil)
	if !c.listsAll() {
		s.Title = "Runs that changed"
	}
	c.fill(&s, rows)
	return s
}

// verdictsSection has the new faults first.
func (c Contrast) verdictsSection() Section {
	s := byRun("Changed verdicts", []string{"before", "after"})
	for _, faults := range []bool{true, false} {
		for _, r := range c.Runs() {
			if !r.VerdictChanged() || r.NewFault() != faults {
				continue
			}
			old, current := string(r.Old.Worst.Verdict), string(r.New.Worst.Verdict)
			if old == current {
				old += ": " + answerCell(c.After.Plan.Goal, r.Old.Worst.Result)
				current += ": " + answerCell(c.After.Plan.Goal, r.New.Worst.Result)
			}
			s.add(toneOf(r.New.Verdict), slices.Concat([]string{r.Problem.Name}, names(r), []string{old, current})...)
		}
	}
	return s
}
