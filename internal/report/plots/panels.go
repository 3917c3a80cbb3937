package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"queens.test/queens.git/internal/table"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/plots/chart"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// addPanels gives each engine a panel, with a line for each encoding. There is
// only one panel if there is only one encoding, or the metric is of the formula.
// series returns the points of some contenders that share a line.
func addPanels(c *chart.Chart, a *analysis.Analysis, m analysis.Metric, series func(contenders []int) chart.Series) {
	var short table.Abbreviations
	var disqualified []string
	addLine := func(panel *chart.Panel, contenders []int, by analysis.Dimension) {
		first := a.Problems[0].Runs[contenders[0]]
		name := cmp.Or(by.OfContender(first.Contender), first.Contender.Engine)
		if first.DisqualifiedIn(m) {
			culprit := first.Contender.String()
			if first.BadEncoding {
				culprit = first.Contender.Encoding
			}
			disqualified = append(disqualified, short.Of(culprit, chart.MaxNameWidth))
			return
		}
		s := series(contenders)
		if len(s.Stopped) > 0 || slices.ContainsFunc(s.Points, func(p chart.Point) bool { return !math.IsNaN(p.Y) }) {
			s.Name, s.Style = short.Of(name, chart.MaxNameWidth), styleOf(a, by, first.Contender)
			panel.Series = append(panel.Series, s)
		}
	}
	switch {
	case m.OfFormula():
		c.Panels = make([]chart.Panel, 1)
		for _, g := range a.Encodings() {
			addLine(&c.Panels[0], g.Contenders, analysis.Encoding)
		}
	case len(a.Encodings()) <= 1:
		c.Panels = make([]chart.Panel, 1)
		for i := range a.Plan.Contenders {
			addLine(&c.Panels[0], []int{i}, analysis.Engine)
		}
	default:
		for _, g := range a.Groups(analysis.Engine) {
			if !a.Competes(a.Problems[0].Runs[g.Contenders[0]]) {
				continue
			}
			panel := chart.Panel{Title: short.Of(g.Name, chart.MaxNameWidth)}
			for _, i := range g.Contenders {
				addLine(&panel, []int{i}, analysis.Encoding)
			}
			c.Panels = append(c.Panels, panel)
		}
	}
	c.Panels = slices.DeleteFunc(c.Panels, func(p chart.Panel) bool { return len(p.Series) == 0 })
	slices.Sort(disqualified)
	if len(disqualified) > 0 {
		c.Notes = append(c.Notes, "Disqualified, and not shown: "+phrase.List(slices.Compact(disqualified))+".")
	}
	if lacking := a.Lacking(m); len(lacking) > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("There are no figures of %s for %s.", a.Label(m), short.Of(phrase.List(lacking), 2*chart.MaxNameWidth)))
	}
	c.Notes = append(c.Notes, short.Legend()...)
}

// styleOf gives an engine or an encoding one look in every plot of a study, whatever the filter.
func styleOf(a *analysis.Analysis, d analysis.Dimension, c results.Contender) int {
	return slices.IndexFunc(a.Whole.Groups(d), func(g analysis.Group) bool { return g.Name == d.OfContender(c) })
}

func metricAxis(m analysis.Metric, label string) chart.Axis {
	axis := chart.Axis{Label: label, Log: true, Format: countTick}
	switch m.Definition().Unit {
	case analysis.Nanoseconds:
		axis.Format = timeTick
	case analysis.Bytes:
		axis.Format = func(bytes float64) string { return countTick(bytes) + "B" }
	}
	return axis
}

func timeTick(nanoseconds float64) string {
	if nanoseconds >= float64(time.Second) {
		return fmt.Sprintf("%.0fs", nanoseconds/float64(time.Second)) // 100s, not 1m40s
	}
	return time.Duration(nanoseconds).String()
}

// countTick writes a round number as in "20k".
func countTick(value float64) string {
	prefixes := []string{"", "k", "M", "G", "T", "P", "E"}
	for value >= 1000 {
		value, prefixes = value/1000, prefixes[1:]
	}
	return strconv.FormatFloat(value, 'f', -1, 64) + prefixes[0]
}
