package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
)

// none is the cell of a figure that was not measured or does not apply.
const none = "-"

const (
	disqualified = "disqualified"
	unsolved     = "unsolved"
)

func answerCell(goal compare.Goal, r compare.Result) string {
	switch {
	case r.Count == nil && (goal == compare.First || r.Valid.Count == 0):
		return none
	case r.Count == nil:
		return fmt.Sprintf("≥ %d", r.Valid.Count)
	case goal != compare.First:
		return r.Count.String()
	case r.Count.Sign() == 0:
		return "UNSAT"
	}
	return "SAT"
}

func numberCell(n int64) string {
	if n == 0 {
		return none
	}
	return strconv.FormatInt(n, 10)
}

func timeCell(d time.Duration) string {
	if d == 0 {
		return none
	}
	return table.Duration(d)
}

// rangeCell names a unit that both ends share once, as in "41.3–47.5ms".
func rangeCell(low, high time.Duration) string {
	if high == 0 {
		return none
	}
	from, to := table.Duration(low), table.Duration(high)
	const number = "0123456789."
	if unit := strings.TrimLeft(to, number); strings.TrimLeft(from, number) == unit {
		from = strings.TrimSuffix(from, unit)
	}
	return from + "–" + to
}

func figureCell(m analysis.Metric, value float64) string {
	switch m {
	case analysis.Time:
		return table.Duration(time.Duration(math.Round(value)))
	case analysis.Memory:
		return table.Bytes(int64(value))
	}
	return fmt.Sprintf("%.0f", value)
}

func metricName(a *analysis.Analysis, m analysis.Metric) string {
	switch {
	case m == analysis.Memory:
		return "peak memory"
	case m != analysis.Time:
		return string(m)
	case a.SolveOnly:
		return "solve time"
	}
	return "encode plus solve time"
}

func ratioCell(r analysis.Ratio) string { return boundMark(r) + table.Ratio(r.Value) + "×" }

func boundMark(r analysis.Ratio) string {
	switch {
	case r.AtLeast && r.AtMost:
		return "≈"
	case r.AtLeast:
		return "≥"
	case r.AtMost:
		return "≤"
	}
	return ""
}

func intervalCell(r analysis.Ratio) string {
	if !r.Tested {
		return none
	}
	return table.Ratio(r.Low) + "–" + table.Ratio(r.High)
}

func memoryCell(bytes int64) string {
	if bytes == 0 {
		return none
	}
	return table.Bytes(bytes)
}

func relativeCell(ratio float64) string {
	switch {
	case ratio == 0:
		return none
	case ratio < 99.95:
		return fmt.Sprintf("%.1f×", ratio)
	}
	return fmt.Sprintf("%.0f×", ratio)
}

func rankCell(r analysis.Rank) string {
	if r.Tied {
		return "=" + strconv.Itoa(r.Place)
	}
	return numberCell(int64(r.Place))
}

// counted returns, for example, "1 run" or "2 runs".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// inWords joins one or more items as in "a, b and c".
func inWords(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
