package export

import (
	"bytes"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/content"
)

// ChangesCSV writes the change of each run, or in the summary view of each contender.
func ChangesCSV(out *bytes.Buffer, c content.Contrast) error {
	if c.Options.View == content.Summary {
		return writeCSV(out, contenderChanges(c))
	}
	return writeCSV(out, runChanges(c))
}

// ChangesJSON writes all changes from one study to another.
func ChangesJSON(out *bytes.Buffer, c content.Contrast) error {
	conclusion, _ := c.Conclusion()
	report := record{
		inJSON("format", jsonFormat), text("conclusion", conclusion), inJSON("warnings", userTexts(c.Warnings())),
		text("metric", c.Options.Metric), boolean("paired", c.Paired),
		inJSON("mean", changeRecord(c.Mean, c.Options.Metric)), inJSON("contenders", contenderChanges(c)),
	}
	if c.Options.View != content.Summary {
		report = append(report, inJSON("runs", runChanges(c)))
	}
	return writeJSON(out, report)
}

func contenderChanges(c content.Contrast) []record {
	return each(c.Contenders, func(contender analysis.ContenderChange) record {
		r := contender.Runs[0]
		return slices.Concat(laterContender(r), record{inJSON("formerly", contenderRecord(r.Old.Contender))}, changeRecord(contender.Mean, c.Options.Metric))
	})
}

func runChanges(c content.Contrast) []record {
	return each(c.Runs(), func(r analysis.RunChange) record {
		return slices.Concat(record{text("problem", r.Problem.Name), integer("size", r.Problem.Board.Size())},
			laterContender(r), changeRecord(r.Change, c.Options.Metric),
			record{text("verdict_before", r.Old.Verdict), text("verdict_after", r.New.Verdict), inJSON("new_fault", r.NewFault())})
	})
}

func laterContender(r analysis.RunChange) record {
	c := r.New.Contender
	return record{text("engine", c.Engine), text("encoding", c.Encoding), inJSON("version", c.Version)}
}

func changeRecord(c analysis.Change, m analysis.Metric) record {
	unit := m.Definition().Unit
	mean := func(name string, value float64) field {
		f := unknown(name)
		if c.Known() {
			f = inBoth(name, value, cell(unit, value))
		}
		f.csvName += csvSuffixes[unit]
		return f
	}
	return slices.Concat(record{mean("before", c.Before), mean("after", c.After)}, ratioRecord(c.Ratio), record{boolean("significant", c.Differs)})
}
