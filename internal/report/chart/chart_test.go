package chart

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestValuesThatALogAxisCannotShowAreGaps(t *testing.T) {
	c := Chart{Y: Axis{Log: true}, Series: []Series{{Points: []Point{{1, 1}, {2, 0}, {3, 1}, {4, 1}, {5, math.Inf(1)}}}}}
	if got := fmt.Sprint(c.lines()[0].stretches); got != "[[{1 1}] [{3 1} {4 1}]]" {
		t.Errorf("got %s", got)
	}
	for _, points := range [][]Point{c.Series[0].Points, {{1, 1}}} {
		c.Series[0].Points = points
		if svg, err := c.SVG(); err != nil || bytes.Contains(svg, []byte("NaN")) || !bytes.Contains(svg, []byte("sans-serif")) {
			t.Errorf("got %s, %v", svg, err)
		}
	}
	c.Series[0].Points = []Point{{1, 0}}
	if _, err := c.SVG(); !errors.Is(err, ErrEmpty) {
		t.Errorf("got %v", err)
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
