package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

// maxListedChanges bounds each table of changed runs, unless all runs are asked for.
const maxListedChanges = 50

// A contrast is two studies held against each other.
type contrast struct {
	analysis.Changes
	before, after *analysis.Analysis
	origins       [2]results.Origin
	opts          Options
}

// WriteChanges writes the report on what changed from one experiment to another.
func WriteChanges(w io.Writer, before, after results.Experiment, f Format, opts Options) error {
	c, err := newContrast(before, after, opts)
	if err != nil {
		return err
	}
	return write(w, f, c.opts, c)
}

func newContrast(before, after results.Experiment, opts Options) (c contrast, err error) {
	c.origins = [2]results.Origin{before.Origin, after.Origin}
	if c.opts, err = opts.withDefaults(); err != nil {
		return c, err
	}
	if c.opts.View == Pivot || len(opts.Baselines) > 0 || len(opts.Scatter) > 0 {
		return c, errors.New("the pivot view, --baseline and --scatter are for one study; of two, the first is the baseline")
	}
	filter, err := opts.Filter.Resolve(before.Plan, after.Plan)
	if err != nil {
		return c, err
	}
	if c.before, err = analysis.New(before); err != nil {
		return c, err
	}
	if c.after, err = analysis.New(after); err != nil {
		return c, err
	}
	c.before, c.after = c.before.Select(filter), c.after.Select(filter)
	c.Changes, err = analysis.Compare(c.before, c.after, c.opts.Metric)
	return c, err
}

func (c contrast) document() document {
	d := document{Answers: c.answers(), Notes: c.notes()}
	d.Conclusion, d.Tone = c.conclusion()
	for i, a := range []*analysis.Analysis{c.before, c.after} {
		for _, f := range facts(a, c.origins[i]) {
			d.Origin = append(d.Origin, fact{f.Name + [...]string{" before", " after"}[i], f.Value})
		}
	}
	runs, verdicts := c.runsSection(), c.verdictsSection()
	if c.opts.View != Runs {
		d.Overview = append(d.Overview, c.meansSection())
		d.Notes = slices.Concat(verdicts.cut("changed verdict"), d.Notes)
	}
	if !c.listsAll() {
		d.Notes = slices.Concat(runs.cut("changed run"), d.Notes)
	}
	if d.Overview = append(d.Overview, verdicts); c.opts.View != Summary {
		d.Details = []section{runs}
	}
	var omissions []string
	d.Findings, omissions = findings(c.after, false)
	d.Notes = append(omissions, d.Notes...)
	return d.withoutEmptySections()
}

func (s *section) cut(noun string) (notes []string) {
	more := len(s.Rows) - maxListedChanges
	if more <= 0 {
		return nil
	}
	s.Rows, s.Tones = s.Rows[:maxListedChanges], s.Tones[:maxListedChanges]
	return []string{fmt.Sprintf("Not listed: %s. --view runs has all.", counted(more, "more "+noun))}
}

func (c contrast) listsAll() bool {
	return c.opts.View != Auto || len(c.Contenders[0].Runs) <= maxListedProblems
}

var changeTitles = []string{"before", "after", "ratio", "95% CI", "p", "change"}

func (c contrast) cells(change analysis.Change) []string {
	m, r := c.opts.Metric, change.Ratio
	figure := func(value float64, censored bool) string {
		if censored {
			return "≥" + figureCell(m, value)
		}
		return figureCell(m, value)
	}
	p := none
	if r.Tested && r.P < 0.001 {
		p = "<0.001"
	} else if r.Tested {
		p = fmt.Sprintf("%.3f", r.P)
	}
	return []string{figure(change.Before, r.AtMost), figure(change.After, r.AtLeast), ratioCell(r), intervalCell(r), p, c.direction(r)}
}

// direction says which way a figure went, or "~" as benchstat does if the samples do not show that.
func (c contrast) direction(r analysis.Ratio) string {
	words := [...]string{"less", "more"}
	if c.opts.Metric == analysis.Time {
		words = [...]string{"faster", "slower"}
	}
	switch {
	case !c.differs(r):
		return "~"
	case r.Value < 1:
		return words[0]
	}
	return words[1]
}

func (c contrast) differs(r analysis.Ratio) bool {
	return r.Significant() || c.opts.Metric.OfFormula() && r.Value > 0 && r.Value != 1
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

func (c contrast) meansSection() section {
	s := section{Title: fmt.Sprintf("Geometric mean of %s over %s", c.opts.Metric, counted(len(c.Contenders[0].Runs), "problem")), keys: 2}
	s.Columns = columns([]string{"engine", "encoding"}, changeTitles...)
	s.minor("95% CI", "p")
	byRatio := func(x, y analysis.ContenderChange) int { return cmp.Compare(x.Mean.Ratio.Value, y.Mean.Ratio.Value) }
	for _, contender := range slices.SortedStableFunc(slices.Values(c.Contenders), byRatio) {
		if contender.Mean.Known() {
			s.add(calm, slices.Concat(names(contender.Runs[0]), c.cells(contender.Mean))...)
		}
	}
	if len(s.Rows) > 1 {
		s.add(calm, slices.Concat([]string{"all", none}, c.cells(c.Mean))...)
	}
	s.drop("95% CI", "p")
	return s
}

func (c contrast) runsSection() section {
	s := byRun("Runs", nil, changeTitles...)
	s.minor("95% CI", "p")
	if !c.listsAll() {
		s.Title = "Runs that changed"
	}
	for _, r := range c.Runs() {
		if r.Known() && (c.listsAll() || c.differs(r.Ratio)) {
			s.add(calm, slices.Concat([]string{r.Problem.Name}, names(r), c.cells(r.Change))...)
		}
	}
	s.drop("95% CI", "p")
	return s
}

// verdictsSection has the new faults first.
func (c contrast) verdictsSection() section {
	s := byRun("Changed verdicts", []string{"before", "after"})
	for _, faults := range []bool{true, false} {
		for _, r := range c.Runs() {
			if !r.VerdictChanged() || r.NewFault() != faults {
				continue
			}
			old, current := string(r.Old.Worst.Verdict), string(r.New.Worst.Verdict)
			if old == current {
				old += ": " + answerCell(c.after.Plan.Goal, r.Old.Worst.Result)
				current += ": " + answerCell(c.after.Plan.Goal, r.New.Worst.Result)
			}
			s.add(toneOf(r.New.Verdict), slices.Concat([]string{r.Problem.Name}, names(r), []string{old, current})...)
		}
	}
	return s
}
