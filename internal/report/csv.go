package report

import (
	"math"
	"slices"
	"strconv"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
)

// csv returns one table of bare numbers, with empty cells for what is not known.
func (s study) csv() table.Table {
	switch s.opts.View {
	case Summary:
		return summaryCSV(s.Analysis)
	case Pivot:
		return pivotCSV(s.Analysis, s.opts)
	}
	return runsCSV(s.Analysis)
}

// pivotCSV sets the tables under each other, with a first column that tells them apart.
func pivotCSV(a *analysis.Analysis, opts Options) table.Table {
	pivots := a.Pivots(opts.Rows, opts.Columns, opts.Metric)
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
	t := table.Table{Columns: columns([]string{within, string(opts.Rows)}, names...)}
	for _, p := range pivots {
		for i, row := range p.Rows {
			cells := make([]string, len(names))
			for j, cell := range p.Cells[i] {
				if cell.Finite() && !cell.Disqualified {
					cells[slices.Index(names, p.Columns[j])] = bareFigure(opts.Metric, cell.Median)
				}
			}
			t.Rows = append(t.Rows, append([]string{p.Within, row}, cells...))
		}
	}
	return t
}

func runsCSV(a *analysis.Analysis) table.Table {
	t := table.Table{Columns: columns(nil, "problem", "size", "engine", "encoding", "version", "verdict", "count", "unique",
		"missing", "extra", "duplicate", "invalid", "variables", "clauses", "parts", "conflicts", "decisions", "repeats",
		"encode_s", "split_s", "solve_s", "solve_spread", "total_s", "cpu_s", "peak_bytes", "relative", "rank", "detail")}
	if a.SolveOnly {
		t.Columns = append(t.Columns, columns(nil, "audit", "encoder_s")...)
	}
	boards := func(b compare.Boards) string { return strconv.FormatInt(b.Count, 10) }
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			count, worst, stats := "", r.Worst, r.Stats
			if worst.Count != nil {
				count = worst.Count.String()
			}
			t.Rows = append(t.Rows, []string{
				p.Name, strconv.Itoa(p.Board.Size()), r.Contender.Engine, r.Contender.Encoding, r.Contender.Version,
				string(r.Verdict), count, strconv.FormatBool(worst.Unique),
				boards(worst.Missing), boards(worst.Extra), boards(worst.Duplicate), boards(worst.Invalid),
				integer(stats.Variables), integer(stats.Clauses), integer(stats.Parts), integer(stats.Conflicts), integer(stats.Decisions),
				strconv.Itoa(len(r.Samples)), seconds(stats.EncodeTime), seconds(stats.SplitTime), seconds(stats.SolveTime),
				decimal(r.Spread, 4), seconds(r.Time), seconds(stats.CPUTime), integer(stats.PeakMemory),
				decimal(r.Relative, 3), integer(int64(r.Rank.Place)), worst.Detail,
				string(worst.Audit), seconds(worst.EncoderTime),
			})
		}
	}
	return t
}

func summaryCSV(a *analysis.Analysis) table.Table {
	t := table.Table{Columns: columns(nil, "engine", "encoding", "version", "problems", "solved", "unchecked", "timeouts",
		"out_of_memory", "unsupported", "faults", "disqualified", "par2_s", "rank", "beats")}
	for _, s := range bestFirst(a.Standings) {
		runs := func(v compare.Verdict) string { return strconv.Itoa(s.Verdicts[v]) }
		t.Rows = append(t.Rows, []string{
			s.Contender.Engine, s.Contender.Encoding, s.Contender.Version, strconv.Itoa(len(a.Problems)), strconv.Itoa(s.Solved),
			runs(compare.Unchecked), runs(compare.Timeout), runs(compare.OutOfMemory), runs(compare.Unsupported),
			strconv.Itoa(s.Faults()), strconv.FormatBool(s.Disqualified), seconds(s.PAR2), integer(int64(s.Rank.Place)), strconv.Itoa(s.Beats),
		})
	}
	return t
}

func integer(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

func bareFigure(m analysis.Metric, value float64) string {
	if m == analysis.Time {
		return seconds(time.Duration(math.Round(value)))
	}
	return strconv.FormatFloat(math.Round(10*value)/10, 'f', -1, 64)
}

func unitSuffix(m analysis.Metric) string {
	return map[analysis.Metric]string{analysis.Time: "_s", analysis.Memory: "_bytes"}[m]
}

func seconds(d time.Duration) string { return decimal(d.Seconds(), 9) }

func decimal(x float64, places int) string {
	if x == 0 {
		return ""
	}
	return strconv.FormatFloat(x, 'f', places, 64)
}
