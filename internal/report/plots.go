package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/chart"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// A Plot is one picture.
type Plot struct {
	Name string // a metric, "cactus", "size", "scatter" or "satisfiable"
	SVG  func() ([]byte, error)
	PDF  func() ([]byte, error) // for pdflatex, which reads no SVG
}

type namedChart struct {
	name string
	chart.Chart
}

// Plots returns the plots that the data of e supports.
func Plots(e results.Experiment, opts Options) ([]Plot, error) {
	s, err := newStudy(e, opts)
	if err != nil {
		return nil, err
	}
	return plotsOf(s), nil
}

// ChangePlots returns the plot of one experiment against another, if they have figures for it.
func ChangePlots(before, after results.Experiment, opts Options) ([]Plot, error) {
	c, err := newContrast(before, after, opts)
	if err != nil {
		return nil, err
	}
	return plotsOf(c), nil
}

func plotsOf(s subject) []Plot {
	var plots []Plot
	for _, c := range s.charts() {
		plots = append(plots, Plot{c.name, func() ([]byte, error) { return c.SVG(chart.Wide) }, c.PDF})
	}
	return plots
}

func (s study) charts() []namedChart {
	a, m := s.Analysis, s.opts.Metric
	return withoutEmpty(
		namedChart{string(m), metricChart(a, m)},
		namedChart{"cactus", cactusChart(a, m)},
		namedChart{"scatter", scatterChart(a, m, s.opts.Scatter)},
		namedChart{"size", sizeChart(a)},
		namedChart{"satisfiable", satisfiableChart(a)},
	)
}

func withoutEmpty(charts ...namedChart) []namedChart {
	return slices.DeleteFunc(charts, func(c namedChart) bool { return c.Empty() })
}

func metricChart(a *analysis.Analysis, m analysis.Metric) chart.Chart {
	sizes := a.Sizes()
	if len(sizes) < 2 {
		return chart.Chart{}
	}
	c := chart.Chart{Title: "Median " + string(m) + " against board size", X: sizeAxis(sizes), Y: metricAxis(a, m)}
	var banded, gaps bool
	addPanels(&c, a, func(contender int) (s chart.Series) {
		runs := runsBySize(a, contender)
		for _, size := range sizes {
			x, cell := float64(size), a.Cell(runs[size], m)
			s.Points = append(s.Points, chart.Point{X: x, Y: shown(cell.Median, cell)})
			if m == analysis.Time && cell.Timeouts {
				s.Stopped, c.Limit = append(s.Stopped, x), float64(a.Limit)
				cell.High = min(cell.High, c.Limit)
			}
			if cell.Samples > 1 && !m.OfFormula() {
				s.Band, banded = append(s.Band, chart.Span{X: x, Low: shown(cell.Low, cell), High: shown(cell.High, cell)}), true
			}
			gaps = gaps || cell.Samples > 0 && !cell.Finite()
		}
		return s
	})
	if banded {
		c.Notes = append(c.Notes, "A band holds the middle half of the samples.")
	}
	if c.Limit > 0 {
		c.Notes = append(c.Notes, "× marks timeouts, at the limit of "+a.Limit.String()+".")
	}
	if gaps {
		c.Notes = append(c.Notes, "No point where half or more are unsolved.")
	}
	return c
}

// shown puts a measured zero at 1, where a log axis can show it.
func shown(value float64, of analysis.Cell) float64 {
	if of.Samples == 0 {
		return math.NaN()
	}
	return max(1, value)
}

func runsBySize(a *analysis.Analysis, contenders ...int) map[int][]analysis.Run {
	runs := make(map[int][]analysis.Run)
	for _, p := range a.Problems {
		for _, c := range contenders {
			runs[p.Board.Size()] = append(runs[p.Board.Size()], p.Runs[c])
		}
	}
	return runs
}

func cactusChart(a *analysis.Analysis, m analysis.Metric) chart.Chart {
	if len(a.Problems) < 2 || m.OfFormula() {
		return chart.Chart{}
	}
	c := chart.Chart{Title: "Solved problems, from easiest to hardest", Y: metricAxis(a, m)}
	c.X = chart.Axis{Label: fmt.Sprintf("problems solved, of %d", len(a.Problems)), Covers: []float64{0, float64(len(a.Problems))}}
	addPanels(&c, a, func(contender int) (s chart.Series) {
		for _, p := range a.Problems {
			if cell := a.Cell(p.Runs[contender:contender+1], m); p.Runs[contender].Solved && cell.Finite() {
				s.Points = append(s.Points, chart.Point{Y: shown(cell.Median, cell)})
			}
		}
		slices.SortFunc(s.Points, func(p, q chart.Point) int { return cmp.Compare(p.Y, q.Y) })
		for i := range s.Points {
			s.Points[i].X = float64(i + 1)
		}
		return s
	})
	return c
}

// addPanels gives each engine a panel, with a line for each encoding that was
// never wrong. With only one encoding, the engines share a panel instead.
func addPanels(c *chart.Chart, a *analysis.Analysis, series func(contender int) chart.Series) {
	var short phrase.Abbreviations
	encodings := encodingsOf(a)
	for _, engine := range a.Groups(analysis.Engine) {
		panel := chart.Panel{Title: short.Of(engine.Name, chart.MaxNameWidth)}
		for _, i := range engine.Contenders {
			standing := a.Standings[i]
			name := func() string { return short.Of(standing.Contender.String(), chart.MaxNameWidth) }
			if standing.Disqualified {
				c.Notes = append(c.Notes, "Disqualified: "+name())
				continue
			}
			s := series(i)
			if !standing.Searched || len(s.Stopped) == 0 && !slices.ContainsFunc(s.Points, func(p chart.Point) bool { return !math.IsNaN(p.Y) }) {
				continue
			}
			if len(encodings) > 1 {
				s.Name = short.Of(cmp.Or(standing.Contender.Encoding, "no encoding"), chart.MaxNameWidth)
				s.Style = styleOf(a, analysis.Encoding, standing.Contender)
			} else {
				s.Name, s.Style = name(), styleOf(a, analysis.Engine, standing.Contender)
			}
			panel.Series = append(panel.Series, s)
		}
		switch {
		case len(panel.Series) == 0:
		case len(encodings) > 1:
			c.Panels = append(c.Panels, panel)
		case len(c.Panels) == 0:
			c.Panels = []chart.Panel{{Series: panel.Series}}
		default:
			c.Panels[0].Series = append(c.Panels[0].Series, panel.Series...)
		}
	}
	c.Notes = append(c.Notes, short.Legend()...)
}

func encodingsOf(a *analysis.Analysis) []analysis.Group {
	return slices.DeleteFunc(a.Groups(analysis.Encoding), func(g analysis.Group) bool { return g.Name == "" })
}

// styleOf gives an engine or an encoding one look in every plot of a study, whatever the filter.
func styleOf(a *analysis.Analysis, d analysis.Dimension, c results.Contender) int {
	return slices.IndexFunc(a.Whole.Groups(d), func(g analysis.Group) bool { return g.Name == d.OfContender(c) })
}

func sizeChart(a *analysis.Analysis) chart.Chart {
	sizes := a.Sizes()
	if len(sizes) < 2 {
		return chart.Chart{}
	}
	var short phrase.Abbreviations
	var panel chart.Panel
	for _, g := range encodingsOf(a) {
		s := chart.Series{Name: short.Of(g.Name, chart.MaxNameWidth), Style: styleOf(a, analysis.Encoding, a.Plan.Contenders[g.Contenders[0]])}
		runs := runsBySize(a, g.Contenders...)
		for _, size := range sizes {
			s.Points = append(s.Points, chart.Point{X: float64(size), Y: a.Cell(runs[size], analysis.Clauses).Median})
		}
		panel.Series = append(panel.Series, s)
	}
	return chart.Chart{Title: "Formula size", X: sizeAxis(sizes), Y: metricAxis(a, analysis.Clauses),
		Panels: []chart.Panel{panel}, Notes: short.Legend()}
}

func satisfiableChart(a *analysis.Analysis) chart.Chart {
	c := chart.Chart{
		Title: "Satisfiable share",
		X:     chart.Axis{Label: "number of constraints"},
		Y:     chart.Axis{Label: "satisfiable instances (%)", Covers: []float64{0, 100}},
	}
	var all []chart.Series
	undecided := 0
	for _, share := range a.Shares {
		name := fmt.Sprintf("N=%d, %s", share.Size, share.Kind)
		if len(all) == 0 || all[len(all)-1].Name != name {
			all = append(all, chart.Series{Name: name, Style: len(all) + 1})
		}
		series := &all[len(all)-1]
		percent := 100 * float64(share.Satisfiable) / float64(share.Instances-share.Undecided) // a gap if none is decided
		series.Points = append(series.Points, chart.Point{X: float64(share.Constraints), Y: percent})
		undecided += share.Undecided
	}
	if c.Panels = []chart.Panel{{Series: all}}; undecided > 0 {
		c.Notes = []string{fmt.Sprintf("Left out, which may bias the shares: %s.", counted(undecided, "undecided instance"))}
	}
	return c
}
