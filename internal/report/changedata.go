package report

import (
	"slices"
	"strconv"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
)

type jsonContrast struct {
	Format     int                   `json:"format"`
	Conclusion string                `json:"conclusion"`
	Warnings   []string              `json:"warnings"`
	Metric     analysis.Metric       `json:"metric"`
	Paired     bool                  `json:"paired"`
	Mean       jsonChange            `json:"mean"`
	Contenders []jsonContenderChange `json:"contenders"`
	Runs       []jsonRunChange       `json:"runs,omitzero"`
}

type jsonChange struct {
	Before *float64 `json:"before"`
	After  *float64 `json:"after"`
	jsonRatio
	Significant bool `json:"significant"`
}

type jsonContenderChange struct {
	jsonContender
	Formerly jsonContender `json:"formerly"`
	jsonChange
}

type jsonRunChange struct {
	Problem jsonText `json:"problem"`
	Size    int      `json:"size"`
	jsonContender
	VerdictBefore compare.Verdict `json:"verdict_before"`
	VerdictAfter  compare.Verdict `json:"verdict_after"`
	NewFault      bool            `json:"new_fault"`
	jsonChange
}

func (c contrast) json() ([]byte, error) {
	change := func(of analysis.Change) jsonChange {
		return jsonChange{orNull(of.Before), orNull(of.After), newJSONRatio(of.Ratio), c.differs(of.Ratio)}
	}
	report := jsonContrast{Format: jsonFormat, Warnings: orEmpty(c.warnings()), Metric: c.opts.Metric, Paired: c.Paired, Mean: change(c.Mean)}
	report.Conclusion, _ = c.conclusion()
	for _, contender := range c.Contenders {
		r := contender.Runs[0]
		report.Contenders = append(report.Contenders,
			jsonContenderChange{newJSONContender(r.New.Contender), newJSONContender(r.Old.Contender), change(contender.Mean)})
	}
	if c.opts.View != Summary {
		for _, r := range c.Runs() {
			report.Runs = append(report.Runs, jsonRunChange{jsonText(r.Problem.Name), r.Problem.Board.Size(),
				newJSONContender(r.New.Contender), r.Old.Verdict, r.New.Verdict, r.NewFault(), change(r.Change)})
		}
	}
	return marshal(report)
}

func (c contrast) csv() table.Table {
	m := c.opts.Metric
	titles := []string{"engine", "encoding", "before" + unitSuffix(m), "after" + unitSuffix(m), "ratio", "low", "high", "p", "bound", "significant"}
	cells := func(of analysis.Run, change analysis.Change) []string {
		r, p, before, after := change.Ratio, "", "", ""
		if r.Tested {
			p = strconv.FormatFloat(r.P, 'g', 4, 64)
		}
		if change.Known() {
			before, after = bareFigure(m, change.Before), bareFigure(m, change.After)
		}
		return []string{of.Contender.Engine, of.Contender.Encoding, before, after,
			decimal(r.Value, 4), decimal(r.Low, 4), decimal(r.High, 4), p, boundOf(r), strconv.FormatBool(c.differs(r))}
	}
	if c.opts.View == Summary {
		t := table.Table{Columns: columns(titles)}
		for _, contender := range c.Contenders {
			t.Rows = append(t.Rows, cells(contender.Runs[0].New, contender.Mean))
		}
		return t
	}
	t := table.Table{Columns: columns(slices.Concat([]string{"problem", "size"}, titles, []string{"verdict_before", "verdict_after"}))}
	for _, r := range c.Runs() {
		t.Rows = append(t.Rows, slices.Concat([]string{r.Problem.Name, strconv.Itoa(r.Problem.Board.Size())},
			cells(r.New, r.Change), []string{string(r.Old.Verdict), string(r.New.Verdict)}))
	}
	return t
}
