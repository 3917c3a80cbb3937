// Package draw shows boards: solutions in the formats of the solve command,
// and faulty boards with the fault marked.
//
// Start at [Solutions] and [Marked].
package draw

import (
	"fmt"
	"slices"
)

// A Format is a way to write solutions.
type Format string

// The formats.
const (
	Grid     Format = "grid"     // titled boards that read back as board files
	Classic  Format = "classic"  // numbered boards of Q and *, with a closing total
	LeetCode Format = "leetcode" // a JSON array of arrays of rows
	Columns  Format = "columns"  // one board a line, as the column of each row
	JSON     Format = "json"     // one object with the size, the boards and their count
	SVG      Format = "svg"      // one picture of all the boards
)

// Formats returns every format, the default first.
func Formats() []Format { return []Format{Grid, Classic, LeetCode, Columns, JSON, SVG} }

// The limits of the formats that draw every square.
const (
	// MaxTextSize is the largest board drawn in text, where it takes 50 MB.
	MaxTextSize = 5000
	// MaxSVGSize is the largest board drawn in SVG, where a square is a few pixels wide.
	MaxSVGSize = 1000
	// MaxSVGQueens bounds the queens of all the boards of one picture. Its
	// header gives its height, so the boards wait in memory for the last one.
	MaxSVGQueens = 50_000
)

// Fits returns an error if f is no format, or cannot show a board of size n.
func Fits(f Format, n int) error {
	if !slices.Contains(Formats(), f) {
		return fmt.Errorf("unknown format %q", f)
	}
	limit := MaxTextSize
	switch f {
	case Columns, JSON:
		return nil
	case SVG:
		limit = MaxSVGSize
	}
	if n > limit {
		return fmt.Errorf("a board of size %d is too large to draw as %s (the limit is %d): use --format columns", n, f, limit)
	}
	return nil
}
