// Package plots decides which plots a study has, and what each one shows.
// Package chart draws them. Start with [OfStudy].
package plots

import (
	"fmt"
	"math"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/plots/chart"
	"queens.test/queens.git/internal/text/phrase"
)

// A Plot is a chart with the name of its file.
type Plot struct {
	Name string // a metric, "cactus", "scatter", "size" or "satisfiable"
	chart.Chart
}

// OfStudy returns the plots that the data of s supports.
func OfStudy(s content.Study) []Plot {
	a, m := s.Analysis, s.Options.Metric
	all := []Plot{{string(m), bySize(a, m)}, {"cactus", cactus(a, m)}, {"scatter", scatter(a, m, s.Options.Scatter)}}
	if m != analysis.Clauses {
		all = append(all, Plot{"size", bySize(a, analysis.Clauses)})
	}
	return withoutEmpty(append(all, Plot{"satisfiable", satisfiable(a)}))
}

func withoutEmpty(plots []Plot) []Plot {
	return slices.DeleteFunc(plots, func(p Plot) bool { return p.Empty() })
}

// bySize shows the median of a metric against N.
func bySize(a *analysis.Analysis, m analysis.Metric) chart.Chart {
	sizes := a.Sizes()
	if len(sizes) < 2 {
		return chart.Chart{}
	}
	const widestLinearRatio = 100
	low, high := float64(sizes[0]), float64(sizes[len(sizes)-1])
	c := chart.Chart{Title: "Median " + a.Label(m) + " against board size", Y: metricAxis(m, a.Label(m))}
	c.X = chart.Axis{Label: "board size N", Log: high/low > widestLinearRatio, Covers: []float64{low, high}}
	if m.OfFormula() {
		c.Title = "Number of " + a.Label(m) + " against board size"
	}
	var banded, gaps bool
	addPanels(&c, a, m, func(contenders []int) (s chart.Series) {
		runs := runsBySize(a, contenders)
		for _, size := range sizes {
			x, cell := float64(size), a.Cell(runs[size], m)
			s.Points = append(s.Points, chart.Point{X: x, Y: onLogAxis(cell.Median, cell)})
			if m == analysis.Time && cell.Timeouts {
				s.Stopped, c.Limit = append(s.Stopped, x), float64(a.Limit)
				cell.High = min(cell.High, c.Limit)
			}
			if cell.Samples > 1 && !m.OfFormula() {
				s.Band = append(s.Band, chart.Span{X: x, Low: onLogAxis(cell.Low, cell), High: onLogAxis(cell.High, cell)})
				banded = true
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
		c.Notes = append(c.Notes, "There is no point where half or more of the samples are unsolved.")
	}
	return c
}

// onLogAxis puts a measured zero at 1, where a logarithmic axis can show it.
func onLogAxis(value float64, of analysis.Cell) float64 {
	if of.Samples == 0 {
		return math.NaN()
	}
	return max(1, value)
}

func runsBySize(a *analysis.Analysis, contenders []int) map[int][]analysis.Run {
	runs := make(map[int][]analysis.Run)
	for _, p := range a.Problems {
		for _, c := range contenders {
			runs[p.Board.Size()] = append(runs[p.Board.Size()], p.Runs[c])
		}
	}
	return runs
}

// cactus shows the solved problems of each contender, from easiest to hardest.
func cactus(a *analysis.Analysis, m analysis.Metric) chart.Chart {
	if len(a.Problems) < 2 || m.OfFormula() {
		return chart.Chart{}
	}
	c := chart.Chart{Title: "Solved problems, from easiest to hardest", Y: metricAxis(m, a.Label(m))}
	c.X = chart.Axis{Label: fmt.Sprintf("problems solved, of %d", len(a.Problems)), Covers: []float64{0, float64(len(a.Problems))}}
	addPanels(&c, a, m, func(contenders []int) (s chart.Series) {
		var figures []float64
		for _, p := range a.Problems {
			r := p.Runs[contenders[0]]
			if cell := a.Cell([]analysis.Run{r}, m); r.Solved && cell.Finite() {
				figures = append(figures, onLogAxis(cell.Median, cell))
			}
		}
		slices.Sort(figures)
		// The curve only rises, so a few hundred of its points show all that a picture can.
		step := 1 + len(figures)/200
		for i, figure := range figures {
			if i%step == 0 || i == len(figures)-1 {
				s.Points = append(s.Points, chart.Point{X: float64(i + 1), Y: figure})
			}
		}
		return s
	})
	return c
}

func satisfiable(a *analysis.Analysis) chart.Chart {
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
	c.Panels = []chart.Panel{{Series: all}}
	if undecided > 0 {
		c.Notes = []string{fmt.Sprintf("Left out, which may bias the shares: %s.", phrase.Counted(undecided, "undecided instance"))}
	}
	return c
}
