package report

import (
	"cmp"
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
)

// partly marks a median of which some samples have no answer.
const partly = "†"

func pivotSections(a *analysis.Analysis, opts Options) (sections []section, notes []string) {
	var anyPartly, anyDisqualified bool
	for _, p := range a.Pivots(opts.Rows, opts.Columns, opts.Metric) {
		s := section{Title: fmt.Sprintf("%s: median %s", pivotTitle(p), opts.Metric), keys: 1}
		s.Caption = s.Title
		s.Columns = columns([]string{heading(opts.Rows)})
		s.Columns[0].Right = opts.Rows == analysis.Size
		for _, name := range p.Columns {
			s.Columns = append(s.Columns, columns(nil, label(opts.Columns, name))...)
		}
		for i, name := range p.Rows {
			row := []string{cmp.Or(name, none)}
			for j, cell := range p.Cells[i] {
				row = append(row, pivotCell(cell, opts.Metric)+againstBaseline(p, i, j, opts.Baselines))
				if cell.Best {
					s.embolden(i, 1+j)
				}
				anyPartly = anyPartly || cell.Finite() && cell.Censored > 0
				anyDisqualified = anyDisqualified || cell.Disqualified
			}
			s.add(calm, row...)
		}
		sections = append(sections, s)
	}
	if len(sections) == 0 {
		return nil, nil
	}
	notes = []string{fmt.Sprintf("A cell is the median of %s over its samples. --view summary tests the differences.", metricName(a, opts.Metric))}
	if anyPartly {
		notes = append(notes, "With "+partly+", some samples are unsolved, and count as the highest. If half are, the verdict stands in the cell.")
	}
	if anyDisqualified {
		notes = append(notes, "A figure in brackets is that of a disqualified contender.")
	}
	return sections, notes
}

func pivotTitle(p analysis.Pivot) string {
	return label(p.Dimension, cmp.Or(p.Within, "no encoding"))
}

func heading(d analysis.Dimension) string {
	if d == analysis.Size {
		return "N"
	}
	return string(d)
}

func label(d analysis.Dimension, name string) string {
	if d == analysis.Size {
		return "N=" + name
	}
	return cmp.Or(name, none)
}

func pivotCell(c analysis.PivotCell, m analysis.Metric) string {
	switch {
	case c.Verdict.Fault() && (!m.OfFormula() || analysis.BlamesFormula(c.Verdict)):
		return string(c.Verdict)
	case c.Samples == 0:
		return none
	case !c.Finite() && c.Verdict == compare.Unchecked:
		return "disputed"
	case !c.Finite():
		return string(c.Verdict)
	case c.Disqualified:
		return "(" + figureCell(m, c.Median) + ")"
	case c.Censored > 0:
		return partly + figureCell(m, c.Median)
	}
	return figureCell(m, c.Median)
}

// againstBaseline returns the ratio of a cell to that of a baseline among the columns or the rows.
func againstBaseline(p analysis.Pivot, row, column int, baselines []string) string {
	isBaseline := func(name string) bool {
		spellings := []string{name, p.Within + " " + name, name + " " + p.Within}
		return slices.ContainsFunc(baselines, func(baseline string) bool { return slices.Contains(spellings, baseline) })
	}
	i, j := row, slices.IndexFunc(p.Columns, isBaseline)
	if j < 0 {
		i, j = slices.IndexFunc(p.Rows, isBaseline), column
	}
	if i < 0 || i == row && j == column {
		return ""
	}
	cell, base := p.Cells[row][column], p.Cells[i][j]
	if !cell.Finite() || !base.Finite() || base.Median == 0 || cell.Verdict.Fault() || base.Verdict.Fault() {
		return ""
	}
	return " (" + ratioCell(analysis.Ratio{Value: cell.Median / base.Median}) + ")"
}
