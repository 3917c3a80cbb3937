package chart

import (
	"bytes"
	"fmt"
	"math"
	"testing"
)

func TestValuesThatALogAxisCannotShowAreGaps(t *testing.T) {
	series := []Series{{Points: []Point{{X: 1, Y: 1}, {X: 2}, {X: 3, Y: 1}, {X: 4, Y: 1}, {X: 5, Y: math.Inf(1)}}}}
	c := Chart{Y: Axis{Log: true}, Panels: []Panel{{Series: series}}}
	if got := fmt.Sprint(c.stretches(series[0])); got != "[[{1 1}] [{3 1} {4 1}]]" {
		t.Errorf("got %s", got)
	}
	for _, points := range [][]Point{series[0].Points, {{X: 1, Y: 1}}} {
		series[0].Points = points
		if svg, err := c.SVG(Screen); err != nil || bytes.Contains(svg, []byte("NaN")) || !bytes.Contains(svg, []byte("sans-serif")) {
			t.Errorf("got %s, %v", svg, err)
		}
	}
	series[0].Points = []Point{{X: 1}}
	if !c.Empty() {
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
