package content

import (
	"fmt"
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
	unjudged     = "not judged"
	unsolved     = "unsolved"

	disqualifiedNote = "A disqualified contender gave a wrong answer, or its encoder made a wrong formula or none."
	unjudgedNote     = "An encoder is not judged, and has no rank, if one of its formulas could not be audited."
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

// rangeCell names a unit that both ends share once, as in "41.3–47.5ms".
func rangeCell(times scale, low, high time.Duration) string {
	if high == 0 {
		return none
	}
	from, to := times.format(float64(low)), times.format(float64(high))
	const number = "0123456789."
	if unit := strings.TrimLeft(to, number); strings.TrimLeft(from, number) == unit {
		from = strings.TrimSuffix(from, unit)
	}
	return from + "–" + to
}

// ratioText writes a ratio in a sentence.
func ratioText(r analysis.Ratio) string { return boundMark(r) + table.Ratio(r.Value) + "×" }

func ratioCell(ratios scale, r analysis.Ratio) string {
	return boundMark(r) + ratios.format(r.Value) + "×"
}

const boundsNote = "An unsolved sample counts as the time limit. So ≥ and ≤ mark bounds, and ≈ marks the ratio of two bounds."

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

func relativeCell(ratio float64) string {
	if ratio == 0 {
		return none
	}
	return fmt.Sprintf("%.1f×", ratio)
}
