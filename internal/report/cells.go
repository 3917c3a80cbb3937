package report

import (
	"fmt"
	"strconv"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/table"
)

// none is the cell of a figure that was not measured or does not apply.
const none = "-"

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

func solveCell(r analysis.Run) string {
	if r.Stats.SolveTime == 0 || len(r.Samples) == 1 {
		return timeCell(r.Stats.SolveTime)
	}
	return fmt.Sprintf("%s ±%.0f%%", table.Duration(r.Stats.SolveTime), 100*r.Spread)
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
