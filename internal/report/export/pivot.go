package export

import (
	"slices"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/table"
)

func pivotRecord(s content.Study) record {
	o, cells := s.Options, []record{}
	for _, p := range s.Pivots(o.Rows, o.Columns, o.Metric) {
		for i, row := range p.Rows {
			for j, c := range p.Cells[i] {
				if c.Samples == 0 {
					continue
				}
				median := unknown("median")
				if c.Finite() {
					median = inJSON("median", c.Median)
				}
				cells = append(cells, record{text("table", p.Within), text("row", row), text("column", p.Columns[j]), median,
					boolean("best", c.Best), text("verdict", c.Verdict), integer("samples", c.Samples), integer("unsolved", c.Censored)})
			}
		}
	}
	return record{text("rows", o.Rows), text("columns", o.Columns), inJSON("cells", cells)}
}

// pivotTable sets the tables under each other, with a first column that tells them apart.
func pivotTable(s content.Study) table.Table {
	o := s.Options
	pivots := s.Pivots(o.Rows, o.Columns, o.Metric)
	within := "table"
	var names []string
	for _, p := range pivots {
		within = string(p.Dimension)
		for _, name := range p.Columns {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	titles := append([]string{within, string(o.Rows)}, names...)
	t := table.Table{Columns: each(titles, func(title string) table.Column { return table.Column{Title: title} })}
	for _, p := range pivots {
		for i, row := range p.Rows {
			cells := make([]string, len(names))
			for j, c := range p.Cells[i] {
				if c.Finite() && !c.Disqualified {
					cells[slices.Index(names, p.Columns[j])] = cell(o.Metric.Definition().Unit, c.Median)
				}
			}
			t.Rows = append(t.Rows, append([]string{p.Within, row}, cells...))
		}
	}
	return t
}
