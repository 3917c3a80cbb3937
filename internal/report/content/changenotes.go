package content

import (
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/text/phrase"
)

// answers names each contender that changed, in the mean or on some problem.
func (c Contrast) answers() []string {
	var lines []string
	for _, contender := range c.Contenders {
		changed := 0
		for _, r := range contender.Runs {
			if r.Differs {
				changed++
			}
		}
		name, mean := contender.Runs[0].New.Contender, contender.Mean.Ratio
		switch {
		case contender.Mean.Differs && c.Options.Metric == analysis.Time:
			lines = append(lines, fmt.Sprintf("Now %s is %s: it takes %s the time (%s).", name, c.direction(contender.Mean), ratioText(mean), intervalCell(mean)))
		case contender.Mean.Differs:
			lines = append(lines, fmt.Sprintf("Now %s takes %s the %s.", name, ratioText(mean), noun(c.Options.Metric)))
		case changed > 0:
			lines = append(lines, fmt.Sprintf("The %s of %s changed on %s, but not clearly in the mean.", noun(c.Options.Metric), name, phrase.Counted(changed, "problem")))
		}
	}
	switch mean := c.Mean.Ratio; {
	case len(lines) > 0:
		return lines
	case c.Mean.Differs:
		return []string{fmt.Sprintf("Together the runs take %s the %s (%s), though no contender shows it alone.", ratioText(mean), noun(c.Options.Metric), intervalCell(mean))}
	case !c.Mean.Known():
		return []string{fmt.Sprintf("No run has its %s in both studies.", noun(c.Options.Metric))}
	case !mean.Tested && !c.Options.Metric.OfFormula():
		return []string{fmt.Sprintf("Too few samples to tell a change in %s.", noun(c.Options.Metric))}
	}
	return []string{fmt.Sprintf("No change in %s is shown.", noun(c.Options.Metric))}
}

// Conclusion tells of the verdicts, and ends with that of the later study, which gives the exit code.
func (c Contrast) Conclusion() (string, Tone) {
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
	if c.After.Runs() < c.After.Whole.Runs() {
		text = "No verdict changed among the runs shown."
	}
	if faults > 0 {
		text = fmt.Sprintf("New fault in %s.", phrase.Counted(faults, "run"))
	} else if changed > 0 {
		text = phrase.Counted(changed, "verdict") + " changed."
	}
	own, t := Conclusion(c.After.Analysis)
	return text + " In the later study, " + strings.ToLower(own[:1]) + own[1:], t
}

// Label names the metric. If either study has encoder programs, time is solve time in both.
func (c Contrast) Label() string {
	if c.Before.SolveOnly {
		return c.Before.Label(c.Options.Metric)
	}
	return c.After.Label(c.Options.Metric)
}

func (c Contrast) methodNotes() []string {
	notes := []string{fmt.Sprintf("Figures are geometric means of %s, and a ratio is after over before. ~ marks that no change is shown.", c.Label())}
	test := "Welch's t-test on logarithms"
	if c.Paired {
		test = "a t-test on logarithms, paired by seed"
	}
	if c.Mean.Ratio.Tested {
		notes = append(notes, "The test is "+test+". Intervals and p-values allow for the number of tests, by Bonferroni's correction.")
	}
	if c.Mean.Ratio.AtLeast || c.Mean.Ratio.AtMost {
		notes = append(notes, boundsNote)
	}
	return notes
}

func (c Contrast) advice() []string {
	untested := func(r analysis.RunChange) bool { return r.Known() && !r.Ratio.Tested }
	if c.Options.Metric.OfFormula() || !slices.ContainsFunc(c.Runs(), untested) {
		return nil
	}
	return []string{fmt.Sprintf("To test single runs, both studies need --repeat %d or more.", analysis.MinTestSamples)}
}

// Warnings tell what else than the contenders differs between the studies.
func (c Contrast) Warnings() []string {
	var notes []string
	if c.OnlyBefore+c.OnlyAfter > 0 {
		notes = append(notes, fmt.Sprintf("Without a match, and left out: %s before and %d after.", phrase.Counted(c.OnlyBefore, "run"), c.OnlyAfter))
	}
	old, current := c.Before.Plan, c.After.Plan
	_, oldJobs := machines(c.Before.Analysis)
	_, jobs := machines(c.After.Analysis)
	for _, setting := range []struct {
		differs bool
		note    string
	}{
		{old.Timeout != current.Timeout, "The time limits differ, so all times are cut off at the lower."},
		{old.Memory != current.Memory, "The memory limits differ."},
		{old.Threads != current.Threads, "The numbers of threads differ."},
		{oldJobs != jobs, "The numbers of jobs differ, which changes timings."},
		{(len(old.Seeds) == 0) != (len(current.Seeds) == 0), "Only one study shuffled its formulas, which changes how hard they are."},
		{c.Before.CPU() != c.After.CPU(), "The CPU models differ, so timings may not be comparable."},
	} {
		if setting.differs {
			notes = append(notes, setting.note)
		}
	}
	return slices.Concat(notes, filterNotes(c.After.Analysis), c.After.lackingNotes())
}
