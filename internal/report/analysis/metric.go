package analysis

import (
	"math"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/results"
)

// A Metric is a figure of a sample. Less is better in all of them.
type Metric string

// The metrics.
const (
	Time      Metric = "time" // in nanoseconds
	Conflicts Metric = "conflicts"
	Decisions Metric = "decisions"
	Clauses   Metric = "clauses"
	Variables Metric = "variables"
	Memory    Metric = "memory" // in bytes
)

// Metrics returns every metric, the default first.
func Metrics() []Metric { return []Metric{Time, Conflicts, Decisions, Clauses, Variables, Memory} }

// OfFormula reports that m is known before solving, and has no noise.
func (m Metric) OfFormula() bool { return m == Clauses || m == Variables }

// An Observation is one metric of one sample.
type Observation struct {
	Value float64
	Known bool
	// Censored reports a sample without an answer, whose true figure is higher
	// than any that it reached. Its time is known as the limit.
	Censored bool
}

// Observe returns the metric of each sample of r.
func (a *Analysis) Observe(r Run, m Metric) []Observation {
	all := make([]Observation, len(r.Samples))
	for i, s := range r.Samples {
		switch {
		case r.Constructed:
		case !m.OfFormula() && (r.disputed || !answered(s.Verdict)):
			all[i] = Observation{Censored: true}
			if m == Time {
				all[i].Value, all[i].Known = float64(a.Limit), true
			}
		default:
			all[i].Value, all[i].Known = a.figure(s, m)
		}
	}
	return all
}

func (a *Analysis) figure(s *results.Sample, m Metric) (value float64, known bool) {
	switch m {
	case Conflicts: // a solver that counts its decisions has really met no conflict
		return float64(s.Stats.Conflicts), s.Stats.Conflicts > 0 || s.Stats.Decisions > 0
	case Decisions:
		value = float64(s.Stats.Decisions)
	case Clauses:
		value = float64(s.Stats.Clauses)
	case Variables:
		value = float64(s.Stats.Variables)
	case Memory:
		value = float64(s.Stats.PeakMemory)
	default:
		value = float64(a.timeOf(s.Stats))
	}
	return value, value > 0
}

// logsOf counts no conflict as one, to keep a geometric mean above zero.
func logsOf(observed []Observation) []float64 {
	logs := make([]float64, len(observed))
	for i, o := range observed {
		logs[i] = math.Log(max(1, o.Value))
	}
	return logs
}

// A Cell sums up one metric over the samples of some runs. A censored sample
// counts as infinite: leaving it out would flatter whoever solves least.
type Cell struct {
	Median    float64
	Low, High float64 // the quartiles
	Samples   int     // 0 if the metric was not measured
	Censored  int
	Timeouts  bool
	Verdict   compare.Verdict // the worst of the runs
}

// Finite reports whether the cell has a median.
func (c Cell) Finite() bool { return c.Samples > 0 && !math.IsInf(c.Median, 1) }

// Cell sums up the metric over the runs.
func (a *Analysis) Cell(runs []Run, m Metric) Cell {
	cell := Cell{Verdict: compare.Agree}
	var values []float64
	for _, r := range runs {
		cell.Verdict = worse(cell.Verdict, r.Verdict)
		cell.Timeouts = cell.Timeouts || r.Verdict == compare.Timeout
		for _, o := range a.Observe(r, m) {
			if o.Censored {
				values = append(values, math.Inf(1))
				cell.Censored++
			} else if o.Known {
				values = append(values, o.Value)
			}
		}
	}
	if cell.Samples = len(values); cell.Samples > 0 {
		slices.Sort(values)
		quarter := len(values) / 4
		cell.Low, cell.Median, cell.High = values[quarter], Median(values), values[len(values)-1-quarter]
	}
	return cell
}
