package analysis

import (
	"cmp"
	"slices"
	"strconv"
)

// A Pivot is a table of one metric.
type Pivot struct {
	Dimension     Dimension // the one that is neither its rows nor its columns
	Within        string    // where its runs lie in that; empty if it holds for every engine
	Rows, Columns []string
	Cells         [][]PivotCell // by row and column
}

// A PivotCell has no samples where there is no such run.
type PivotCell struct {
	Cell
	Disqualified bool
	Best         bool // of two or more rivals on the same problems
}

// Pivots returns a table for each value of the remaining dimensions. With
// engines against encodings, that is one for each size. A metric of the formula
// has one table for all engines.
func (a *Analysis) Pivots(rows, columns Dimension, m Metric) []Pivot {
	others := slices.DeleteFunc([]Dimension{Size, Engine, Encoding}, func(d Dimension) bool {
		return d == rows || d == columns || d == Size && (rows.OfProblems() || columns.OfProblems())
	})
	other := others[0] // two dimensions of three are taken
	type place struct{ table, row, column string }
	var places []place
	runs := make(map[place][]Run)
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			at := place{other.Of(p, r), rows.Of(p, r), columns.Of(p, r)}
			if m.OfFormula() && other == Engine {
				at.table = ""
			}
			if a.Competes(r) && (!m.OfFormula() || r.Contender.Encoding != "") {
				places, runs[at] = append(places, at), append(runs[at], r)
			}
		}
	}
	var pivots []Pivot
	for _, name := range labels(other, places, func(at place) (string, bool) { return at.table, true }) {
		p := Pivot{
			Dimension: other, Within: name,
			Rows:    labels(rows, places, func(at place) (string, bool) { return at.row, at.table == name }),
			Columns: labels(columns, places, func(at place) (string, bool) { return at.column, at.table == name }),
		}
		measured := m == Time
		for _, row := range p.Rows {
			var cells []PivotCell
			for _, column := range p.Columns {
				here := runs[place{name, row, column}]
				cell := PivotCell{Cell: a.Cell(here, m), Disqualified: len(here) > 0 && here[0].DisqualifiedIn(m)}
				cells, measured = append(cells, cell), measured || cell.Samples > cell.Censored
			}
			p.Cells = append(p.Cells, cells)
		}
		p.markBest(columns.OfProblems())
		if measured {
			pivots = append(pivots, p)
		}
	}
	return pivots
}

// labels returns the distinct labels in the order of their coming, or sizes rising.
func labels[T any](d Dimension, items []T, of func(T) (string, bool)) []string {
	var found []string
	seen := make(map[string]bool)
	for _, item := range items {
		if label, ok := of(item); ok && !seen[label] {
			found, seen[label] = append(found, label), true
		}
	}
	if d == Size {
		number := func(text string) int {
			n, _ := strconv.Atoi(text)
			return n
		}
		slices.SortFunc(found, func(x, y string) int { return cmp.Compare(number(x), number(y)) })
	}
	return found
}

// markBest marks the least of each row, or of each column where that is where the rivals are.
func (p Pivot) markBest(byColumn bool) {
	rivals := make(map[int][]*PivotCell)
	for i, row := range p.Cells {
		for j := range row {
			line := i
			if byColumn {
				line = j
			}
			if row[j].Samples > 0 && !row[j].Disqualified {
				rivals[line] = append(rivals[line], &row[j])
			}
		}
	}
	for _, cells := range rivals {
		least := slices.MinFunc(cells, func(x, y *PivotCell) int { return cmp.Compare(x.Median, y.Median) })
		for _, cell := range cells {
			cell.Best = len(cells) > 1 && cell.Finite() && cell.Median == least.Median
		}
	}
}
