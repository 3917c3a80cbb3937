package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"queens.test/queens.git/internal/harness/results"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/chart"
)

// A Plot is one picture.
type Plot struct {
	Name string // "time", "cactus", "size" or "satisfiable"
	SVG  []byte
	// PDF draws it again, for pdflatex, which reads no SVG.
	PDF func() ([]byte, error)
}

// Plots returns the plots that the data of e supports.
func Plots(e results.Experiment) ([]Plot, error) {
	a, err := analysis.New(e)
	if err != nil {
		return nil, err
	}
	return plotsOf(a)
}

func plotsOf(a *analysis.Analysis) ([]Plot, error) {
	var plots []Plot
	for _, c := range []struct {
		name string
		chart.Chart
	}{{"time", timeChart(a)}, {"cactus", cactusChart(a)}, {"size", sizeChart(a)}, {"satisfiable", satisfiableChart(a)}} {
		svg, err := c.SVG()
		if errors.Is(err, chart.ErrEmpty) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s plot: %w", c.name, err)
		}
		plots = append(plots, Plot{c.name, svg, c.PDF})
	}
	return plots, nil
}

// timeChart takes an unsolved problem as infinitely slow. Leaving it out would
// make a contender look the faster the less it solves.
func timeChart(a *analysis.Analysis) chart.Chart {
	sizes := sizesOf(a)
	if len(sizes) < 2 {
		return chart.Chart{}
	}
	c := chart.Chart{Title: "Time against board size", X: sizeAxis(sizes), Y: timeAxis()}
	addContenders(&c, a, func(contender int) []chart.Point {
		times := make(map[int][]float64)
		for _, p := range a.Problems {
			t := math.Inf(1)
			if r := p.Runs[contender]; r.Solved {
				t = float64(r.Time)
			}
			times[p.Board.Size()] = append(times[p.Board.Size()], t)
		}
		return medians(sizes, times)
	})
	if len(sizes) < len(a.Problems) {
		c.Notes = append(c.Notes, "Medians over the problems of a size; no point where half or more are unsolved.")
	} else if slices.ContainsFunc(a.Standings, func(s analysis.Standing) bool { return s.Solved < len(a.Problems) && !s.Disqualified() }) {
		c.Notes = append(c.Notes, "A run without an answer has no point.")
	}
	return c
}

func cactusChart(a *analysis.Analysis) chart.Chart {
	if len(a.Problems) < 2 {
		return chart.Chart{}
	}
	c := chart.Chart{Title: "Solved problems, from fastest to slowest", Y: timeAxis()}
	c.X = chart.Axis{Label: fmt.Sprintf("problems solved, of %d", len(a.Problems)), Covers: []float64{0, float64(len(a.Problems))}}
	addContenders(&c, a, func(contender int) []chart.Point {
		var points []chart.Point
		for _, p := range a.Problems {
			if r := p.Runs[contender]; r.Solved {
				points = append(points, chart.Point{Y: float64(r.Time)})
			}
		}
		slices.SortFunc(points, func(p, q chart.Point) int { return cmp.Compare(p.Y, q.Y) })
		for i := range points {
			points[i].X = float64(i + 1)
		}
		return points
	})
	return c
}

// addContenders gives a line to each contender that was never wrong.
func addContenders(c *chart.Chart, a *analysis.Analysis, points func(contender int) []chart.Point) {
	var short abbreviations
	for i, s := range a.Standings {
		name := short.of(s.Contender.String(), chart.MaxNameWidth)
		switch {
		case s.Disqualified():
			c.Notes = append(c.Notes, "Disqualified: "+name)
		case i == 0 && a.OnlyConstructed(): // its line would only squeeze the others
			c.Notes = append(c.Notes, "Left out: "+name+", which constructs its board without a search.")
		default:
			c.Series = append(c.Series, chart.Series{Name: name, Style: i, Points: points(i)})
		}
	}
	c.Notes = append(c.Notes, short.legend(chart.MaxNameWidth)...)
}

func sizeChart(a *analysis.Analysis) chart.Chart {
	sizes := sizesOf(a)
	if len(sizes) < 2 {
		return chart.Chart{}
	}
	var encodings []string
	clauses := make(map[string]map[int][]float64) // by encoding and size
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			encoding, size := r.Contender.Encoding, p.Board.Size()
			if encoding == "" || r.Stats.Clauses == 0 {
				continue
			}
			if clauses[encoding] == nil {
				encodings, clauses[encoding] = append(encodings, encoding), make(map[int][]float64)
			}
			clauses[encoding][size] = append(clauses[encoding][size], float64(r.Stats.Clauses))
		}
	}
	c := chart.Chart{Title: "Formula size", X: sizeAxis(sizes), Y: chart.Axis{Label: "clauses", Log: true}}
	var short abbreviations
	for i, encoding := range encodings {
		c.Series = append(c.Series, chart.Series{Name: short.of(encoding, chart.MaxNameWidth), Style: i + 1, Points: medians(sizes, clauses[encoding])})
	}
	c.Notes = short.legend(chart.MaxNameWidth)
	return c
}

func satisfiableChart(a *analysis.Analysis) chart.Chart {
	c := chart.Chart{
		Title: "Satisfiable share",
		X:     chart.Axis{Label: "number of constraints"},
		Y:     chart.Axis{Label: "satisfiable instances (%)", Covers: []float64{0, 100}},
	}
	undecided := 0
	for _, share := range a.Shares {
		name := fmt.Sprintf("N=%d, %s", share.Size, share.Kind)
		if len(c.Series) == 0 || c.Series[len(c.Series)-1].Name != name {
			c.Series = append(c.Series, chart.Series{Name: name, Style: len(c.Series) + 1})
		}
		series := &c.Series[len(c.Series)-1]
		percent := 100 * float64(share.Satisfiable) / float64(share.Instances-share.Undecided) // a gap if none is decided
		series.Points = append(series.Points, chart.Point{X: float64(share.Constraints), Y: percent})
		undecided += share.Undecided
	}
	if undecided > 0 {
		c.Notes = []string{fmt.Sprintf("Left out, which may bias the shares: %s.", counted(undecided, "undecided instance"))}
	}
	return c
}

func sizesOf(a *analysis.Analysis) []int {
	seen := make(map[int]bool)
	for _, p := range a.Problems {
		seen[p.Board.Size()] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// medians returns a point for each size. One without values is 0, a gap on a log axis.
func medians(sizes []int, values map[int][]float64) []chart.Point {
	points := make([]chart.Point, len(sizes))
	for i, size := range sizes {
		points[i] = chart.Point{X: float64(size), Y: analysis.Median(values[size])}
	}
	return points
}

func sizeAxis(sizes []int) chart.Axis {
	const widestLinearRatio = 100
	low, high := float64(sizes[0]), float64(sizes[len(sizes)-1])
	return chart.Axis{Label: "board size N", Log: high/low > widestLinearRatio, Covers: []float64{low, high}}
}

func timeAxis() chart.Axis {
	return chart.Axis{Label: "encode + solve time", Log: true, Format: func(nanoseconds float64) string {
		if nanoseconds >= float64(time.Second) {
			return fmt.Sprintf("%.0fs", nanoseconds/float64(time.Second)) // 100s, not 1m40s
		}
		return time.Duration(nanoseconds).String()
	}}
}
