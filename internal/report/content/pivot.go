package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
)

// pivotSections returns the pivot tables, which share one scale. Each is
// followed by its ratios to a baseline, if it has one.
func (s Study) pivotSections() (sections []Section) {
	o := s.Options
	if o.View != Pivot && len(s.Encodings()) == 1 && !o.Metric.OfFormula() { // It is a study of engines.
		o.Columns = analysis.Engine
	}
	pivots := s.Pivots(o.Rows, o.Columns, o.Metric)
	var medians []float64
	for _, p := range pivots {
		for _, cell := range slices.Concat(p.Cells...) {
			medians = append(medians, cell.Median)
		}
	}
	figures := newScale(o.Metric.Definition().Unit, medians)
	for _, p := range pivots {
		section := newPivotSection(p, o, figures.heading("median "+noun(o.Metric)))
		section.note(fmt.Sprintf("A cell is the median of %s over its samples.", s.Label(o.Metric)))
		for i, name := range p.Rows {
			row := []string{cmp.Or(name, none)}
			for _, cell := range p.Cells[i] {
				row = append(row, section.pivotCell(cell, o.Metric, figures))
			}
			section.add(Calm, row...)
			for j, cell := range p.Cells[i] {
				if cell.Best {
					section.emboldenLast(1 + j)
					section.note(BoldNote)
				}
			}
		}
		section.Notes = append(section.Notes, s.lackingNotes()...)
		sections = append(sections, section, baselineSection(p, o))
	}
	return sections
}

func newPivotSection(p analysis.Pivot, o Options, figure string) Section {
	s := Section{Title: strings.ToUpper(figure[:1]) + figure[1:], Keys: 1}
	switch {
	case p.Dimension == analysis.Size:
		s.Title += " for N=" + p.Within
	case p.Dimension == analysis.Encoding:
		s.Title += " with " + cmp.Or(p.Within, "no encoding")
	case p.Within != "":
		s.Title += " on " + p.Within
	}
	s.Span, s.Columns = figure, []table.Column{{Title: string(o.Rows)}}
	if o.Rows == analysis.Size {
		s.Columns[0] = table.Column{Title: "N", Right: true}
	}
	for _, name := range p.Columns {
		s.Columns = append(s.Columns, table.Column{Title: label(o.Columns, name), Right: true})
	}
	return s
}

func label(d analysis.Dimension, name string) string {
	if d == analysis.Size {
		return "N=" + name
	}
	return cmp.Or(name, none)
}

// pivotCell returns the text of a cell, and explains any mark in it.
func (s *Section) pivotCell(c analysis.PivotCell, m analysis.Metric, figures scale) string {
	switch {
	case c.Verdict.Fault() && (!m.OfFormula() || analysis.BlamesFormula(c.Verdict)):
		return string(c.Verdict)
	case c.Samples == 0:
		return none
	case !c.Finite() && c.Verdict == compare.Unchecked:
		return "disputed"
	case !c.Finite():
		s.note("Where half or more of the samples are unsolved, the cell has their verdict.")
		return string(c.Verdict)
	case c.Disqualified:
		s.note("‡ marks a contender that is disqualified by a fault on another problem.")
		return "‡" + figures.format(c.Median)
	case c.Censored > 0:
		s.note("† marks a median with unsolved samples, which count as the highest.")
		return "†" + figures.format(c.Median)
	}
	return figures.format(c.Median)
}

// baselineSection has the ratio of each cell to that of a baseline among the
// columns or the rows. It has no rows if there is no such baseline.
func baselineSection(p analysis.Pivot, o Options) Section {
	isBaseline := func(name string) bool {
		spellings := []string{name, p.Within + " " + name, name + " " + p.Within}
		return slices.ContainsFunc(o.Baselines, func(baseline string) bool { return slices.Contains(spellings, baseline) })
	}
	var name string
	var base func(row, column int) analysis.PivotCell
	if j := slices.IndexFunc(p.Columns, isBaseline); j >= 0 {
		name, base = p.Columns[j], func(row, _ int) analysis.PivotCell { return p.Cells[row][j] }
	} else if i := slices.IndexFunc(p.Rows, isBaseline); i >= 0 {
		name, base = p.Rows[i], func(_, column int) analysis.PivotCell { return p.Cells[i][column] }
	} else {
		return Section{}
	}
	usable := func(c analysis.PivotCell) bool {
		return c.Finite() && c.Median > 0 && !c.Disqualified && !c.Verdict.Fault()
	}
	ratios := make([][]float64, len(p.Rows))
	for i, cells := range p.Cells {
		ratios[i] = make([]float64, len(cells))
		for j, cell := range cells {
			if usable(cell) && usable(base(i, j)) {
				ratios[i][j] = cell.Median / base(i, j).Median
			}
		}
	}
	s := newPivotSection(p, o, fmt.Sprintf("median %s relative to %s", noun(o.Metric), name))
	figures := ratioScale(slices.Concat(ratios...))
	for i, name := range p.Rows {
		row := []string{cmp.Or(name, none)}
		for _, ratio := range ratios[i] {
			row = append(row, figures.measured(ratio))
		}
		s.add(Calm, row...)
	}
	return s
}

// BoldNote explains the bold cells of a pivot table. Plain text has no bold, and leaves it out.
const BoldNote = "Bold marks the least figure among the rivals. That is no test of significance."
