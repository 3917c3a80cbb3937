package chart

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestValuesThatALogAxisCannotShowAreGaps(t *testing.T) {
	series := []Series{{Points: []Point{{1, 1}, {2, 0}, {3, 1}, {4, 1}, {5, math.Inf(1)}}}}
	c := Chart{Y: Axis{Log: true}, Panels: []Panel{{Series: series}}}
	if got := fmt.Sprint(c.lines(c.Panels[0])[0].stretches); got != "[[{1 1}] [{3 1} {4 1}]]" {
		t.Errorf("got %s", got)
	}
	for _, points := range [][]Point{series[0].Points, {{1, 1}}} {
		series[0].Points = points
		if svg, err := c.SVG(Wide); err != nil || bytes.Contains(svg, []byte("NaN")) || !bytes.Contains(svg, []byte("sans-serif")) {
			t.Errorf("got %s, %v", svg, err)
		}
	}
	if series[0].Points = []Point{{1, 0}}; !c.Empty() {
		t.Error("a chart of gaps is not empty")
	}
}

func TestLogAxesEndOnRoundValues(t *testing.T) {
	for _, c := range [][4]float64{{3, 470, 2, 500}, {1, 1, 1, 2}, {20, 100, 20, 100}, {9.9, 10.1, 5, 20}} {
		if from, to := roundOut(c[0], c[1]); from != c[2] || to != c[3] {
			t.Errorf("%v: got %v to %v", c, from, to)
		}
	}
}

func TestThinningKeepsEndsAndPeaks(t *testing.T) {
	points := make([]vg.Point, 10_000)
	for i := range points {
		points[i].X = vg.Length(i) / 100
	}
	points[4321].Y = 50
	got := thin(points)
	if len(got) > 100 || got[0] != points[0] || got[len(got)-1] != points[9999] || !slices.Contains(got, points[4321]) {
		t.Errorf("got %v", got)
	}
}

func TestStylesDifferWithoutColor(t *testing.T) {
	seen := make(map[string]bool)
	for i := range 60 {
		s := styleOf(i)
		seen[fmt.Sprint(s.line.Dashes, s.corners, s.hollow)] = true
	}
	if len(seen) != 60 {
		t.Errorf("60 styles have %d looks", len(seen))
	}
}
