package report

import (
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/chart"
	"queens.test/queens.git/internal/text/phrase"
)

// A duel is two contenders of a scatter plot.
type duel struct {
	x, y   int
	shared analysis.Dimension // what they have in common, if there are several duels
}

// duels returns the pairs that two names mean. Two engines meet with each
// encoding, and two encodings on each engine.
func duels(a *analysis.Analysis, names []string) []duel {
	if len(names) != 2 {
		return nil
	}
	xs, ys := a.Named(names[0]), a.Named(names[1])
	var all []duel
	for _, x := range xs {
		for _, y := range ys {
			first, second := a.Plan.Contenders[x], a.Plan.Contenders[y]
			switch {
			case slices.Contains(xs, y) || slices.Contains(ys, x):
			case len(xs) == 1 && len(ys) == 1:
				all = append(all, duel{x: x, y: y})
			case first.Engine == second.Engine:
				all = append(all, duel{x, y, analysis.Engine})
			case first.Encoding == second.Encoding:
				all = append(all, duel{x, y, analysis.Encoding})
			}
		}
	}
	return all
}

// scatterChart holds the named contenders against each other, or else the two that there are.
func scatterChart(a *analysis.Analysis, m analysis.Metric, names []string) chart.Chart {
	if len(names) == 0 && len(a.Problems)*a.Plan.Repeat > 1 {
		for _, r := range a.Problems[0].Runs {
			if a.Competes(r) {
				names = append(names, r.Contender.String())
			}
		}
	}
	all := duels(a, names)
	if len(all) == 0 {
		return chart.Chart{}
	}
	var short phrase.Abbreviations
	c := newScatter(a, m, short.Of(names[0], chart.MaxNameWidth), short.Of(names[1], chart.MaxNameWidth))
	for _, d := range all {
		s := chart.Series{Name: "a sample: one problem and repeat", Style: 1}
		if contender := a.Plan.Contenders[d.x]; d.shared != "" {
			s.Name, s.Style = short.Of(d.shared.OfContender(contender), chart.MaxNameWidth), styleOf(a, d.shared, contender)
		}
		if a.Standings[d.x].Disqualified || a.Standings[d.y].Disqualified {
			continue
		}
		for _, p := range a.Problems {
			xs, ys := a.Observe(p.Runs[d.x], m), a.Observe(p.Runs[d.y], m)
			for i := range min(len(xs), len(ys)) {
				if x, y := xs[i], ys[i]; x.Known && y.Known {
					s.Points = append(s.Points, chart.Point{X: max(1, x.Value), Y: max(1, y.Value)})
					if x.Censored || y.Censored {
						c.Limit = float64(a.Limit)
					}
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

func newScatter(a *analysis.Analysis, m analysis.Metric, x, y string) chart.Chart {
	c := chart.Chart{Title: "Head to head: " + metricName(a, m), X: metricAxis(a, m), Y: metricAxis(a, m), Scatter: true}
	c.X.Label, c.Y.Label, c.Panels = x, y, []chart.Panel{{}}
	c.Notes = []string{"Below the diagonal, " + y + " is better."}
	return c
}

// charts has a point for each run.
func (c contrast) charts() []namedChart {
	var short phrase.Abbreviations
	plot := newScatter(c.after, c.opts.Metric, "before", "after")
	for i, contender := range c.Contenders {
		s := chart.Series{Name: short.Of(contender.Runs[0].New.Contender.String(), chart.MaxNameWidth), Style: i}
		for _, r := range contender.Runs {
			if r.Known() {
				s.Points = append(s.Points, chart.Point{X: r.Before, Y: r.After})
			}
		}
		if len(s.Points) > 0 {
			plot.Panels[0].Series = append(plot.Panels[0].Series, s)
		}
	}
	if c.Mean.Ratio.AtLeast || c.Mean.Ratio.AtMost {
		plot.Notes = append(plot.Notes, "An unsolved sample counts as the time limit.")
	}
	plot.Notes = append(plot.Notes, short.Legend()...)
	return withoutEmpty(namedChart{"scatter", plot})
}
