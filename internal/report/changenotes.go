package report

import (
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/report/analysis"
)

// answers names each contender that changed, in the mean or on some problem.
func (c contrast) answers() []string {
	var lines []string
	for _, contender := range c.Contenders {
		changed := 0
		for _, r := range contender.Runs {
			if c.differs(r.Ratio) {
				changed++
			}
		}
		name, mean := contender.Runs[0].New.Contender, contender.Mean.Ratio
		switch {
		case c.differs(mean) && c.opts.Metric == analysis.Time:
			lines = append(lines, fmt.Sprintf("Now %s is %s: it takes %s the time (%s).", name, c.direction(mean), ratioCell(mean), intervalCell(mean)))
		case c.differs(mean):
			lines = append(lines, fmt.Sprintf("Now %s takes %s the %s.", name, ratioCell(mean), c.opts.Metric))
		case changed > 0:
			lines = append(lines, fmt.Sprintf("The %s of %s changed on %s, but not clearly in the mean.", c.opts.Metric, name, counted(changed, "problem")))
		}
	}
	switch mean := c.Mean.Ratio; {
	case len(lines) > 0:
		return lines
	case c.differs(mean):
		return []string{fmt.Sprintf("Together the runs take %s the %s (%s), though no contender shows it alone.", ratioCell(mean), c.opts.Metric, intervalCell(mean))}
	case !c.Mean.Known():
		return []string{fmt.Sprintf("No run has its %s in both studies.", c.opts.Metric)}
	case !mean.Tested && !c.opts.Metric.OfFormula():
		return []string{fmt.Sprintf("Too few samples to tell a change in %s.", c.opts.Metric)}
	}
	return []string{fmt.Sprintf("No change in %s is shown.", c.opts.Metric)}
}

// conclusion tells of the verdicts, and ends with that of the later study, which gives the exit code.
func (c contrast) conclusion() (string, tone) {
	var changed, faults int
	for _, r := range c.Runs() {
		if r.VerdictChanged() {
			changed++
		}
		if r.NewFault() {
			faults++
		}
	}
	text := "No verdict changed."
	if c.after.Runs() < c.after.Whole.Runs() {
		text = "No verdict changed among the runs shown."
	}
	if faults > 0 {
		text = fmt.Sprintf("New fault in %s.", counted(faults, "run"))
	} else if changed > 0 {
		text = counted(changed, "verdict") + " changed."
	}
	own, t := conclusion(c.after)
	return text + " In the later study, " + strings.ToLower(own[:1]) + own[1:], t
}

func (c contrast) notes() []string {
	m, runs := c.opts.Metric, c.Runs()
	terms := c.after
	if c.before.SolveOnly {
		terms = c.before
	}
	note := fmt.Sprintf("Figures are geometric means of %s, and a ratio is after over before.", metricName(terms, m))
	if c.Mean.Ratio.Tested {
		note += " ~ marks no shown change; all intervals and p-values hold together at 95%."
	}
	if c.Mean.Ratio.Tested && c.Paired {
		note += " Samples are paired by seed."
	}
	notes := []string{note}
	if !m.OfFormula() && slices.ContainsFunc(runs, func(r analysis.RunChange) bool { return r.Known() && !r.Ratio.Tested }) {
		notes = append(notes, fmt.Sprintf("To test single runs, both studies need --repeat %d or more.", analysis.MinTestSamples))
	}
	if c.Mean.Ratio.AtLeast || c.Mean.Ratio.AtMost {
		notes = append(notes, censoredNote)
	}
	return append(notes, c.warnings()...)
}

// warnings tell what else than the contenders differs between the studies.
func (c contrast) warnings() []string {
	var notes []string
	if c.OnlyBefore+c.OnlyAfter > 0 {
		notes = append(notes, fmt.Sprintf("Without a match, and left out: %s before and %d after.", counted(c.OnlyBefore, "run"), c.OnlyAfter))
	}
	old, current := c.before.Plan, c.after.Plan
	_, oldJobs := machines(c.before)
	_, jobs := machines(c.after)
	for _, setting := range []struct {
		differs bool
		note    string
	}{
		{old.Timeout != current.Timeout, "The time limits differ, so all times are cut off at the lower."},
		{old.Memory != current.Memory, "The memory limits differ."},
		{old.Threads != current.Threads, "The numbers of threads differ."},
		{oldJobs != jobs, "The numbers of jobs differ, which changes timings."},
		{(len(old.Seeds) == 0) != (len(current.Seeds) == 0), "Only one study shuffled its formulas, which changes how hard they are."},
		{cpuOf(c.before, c.origins[0]) != cpuOf(c.after, c.origins[1]), "The CPU models differ, so timings may not be comparable."},
	} {
		if setting.differs {
			notes = append(notes, setting.note)
		}
	}
	return append(notes, filterNotes(c.after)...)
}
