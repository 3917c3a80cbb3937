package plots

import (
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/plots/chart"
	"queens.test/queens.git/internal/table"
)

// scatter holds the named contenders against each other, or else the only two that there are.
func scatter(a *analysis.Analysis, m analysis.Metric, names []string) chart.Chart {
	if len(names) == 0 && len(a.Problems)*a.Plan.Repeat > 1 {
		for _, r := range a.Problems[0].Runs {
			if a.Competes(r) {
				names = append(names, r.Contender.String())
			}
		}
	}
	duels := a.Duels(names)
	if len(duels) == 0 {
		return chart.Chart{}
	}
	var short table.Abbreviations
	c := newScatter(m, a.Label(m), short.Of(names[0], chart.MaxNameWidth), short.Of(names[1], chart.MaxNameWidth))
	for _, d := range duels {
		if a.Standings[d.X].Disqualified || a.Standings[d.Y].Disqualified {
			continue
		}
		s := chart.Series{Name: "a sample: one problem and repeat", Style: 1}
		if contender := a.Plan.Contenders[d.X]; d.Shared != "" {
			s.Name, s.Style = short.Of(d.Shared.OfContender(contender), chart.MaxNameWidth), styleOf(a, d.Shared, contender)
		}
		for _, p := range a.Problems {
			xs, ys := a.Observe(p.Runs[d.X], m), a.Observe(p.Runs[d.Y], m)
			for i := range min(len(xs), len(ys)) {
				x, y := xs[i], ys[i]
				if !x.Known || !y.Known {
					continue
				}
				s.Points = append(s.Points, chart.Point{X: max(1, x.Value), Y: max(1, y.Value)})
				if x.Censored || y.Censored {
					c.Limit = float64(a.Limit)
				}
			}
		}
		c.Panels[0].Series = append(c.Panels[0].Series, s)
	}
	if c.Limit > 0 {
		c.Notes = append(c.Notes, "Unsolved samples lie on the dashed limit.")
	}
	c.Notes = append(c.Notes, short.Legend()...)
	return c
}

func newScatter(m analysis.Metric, label, x, y string) chart.Chart {
	return chart.Chart{
		Title: "Head to head: " + label, X: metricAxis(m, x), Y: metricAxis(m, y), Scatter: true,
		Panels: make([]chart.Panel, 1), Notes: []string{"Below the diagonal, " + y + " is better."},
	}
}

// OfChanges returns a scatter plot with a point for each run, if the studies have figures for it.
func OfChanges(changes content.Contrast) []Plot {
	var short table.Abbreviations
	c := newScatter(changes.Options.Metric, changes.Label(), "before", "after")
	for i, contender := range changes.Contenders {
		s := chart.Series{Name: short.Of(contender.Runs[0].New.Contender.String(), chart.MaxNameWidth), Style: i}
		for _, r := range contender.Runs {
			if r.Known() {
				s.Points = append(s.Points, chart.Point{X: r.Before, Y: r.After})
			}
		}
		if len(s.Points) > 0 {
			c.Panels[0].Series = append(c.Panels[0].Series, s)
		}
	}
	if changes.Mean.Ratio.AtLeast || changes.Mean.Ratio.AtMost {
		c.Notes = append(c.Notes, "An unsolved sample counts as the time limit.")
	}
	c.Notes = append(c.Notes, short.Legend()...)
	return withoutEmpty([]Plot{{"scatter", c}})
}
