package analysis

import (
	"math"
	"slices"

	"queens.test/queens.git/compare"
)

// An Observation is one metric of one sample.
type Observation struct {
	Value float64
	Known bool
	// Censored marks a sample without an answer. Its true figure is higher than
	// any that it reached. For time, the limit stands in for it.
	Censored bool
}

// Observe returns the metric of each sample of r.
func (a *Analysis) Observe(r Run, m Metric) []Observation {
	d := m.Definition()
	all := make([]Observation, len(r.Samples))
	for i, s := range r.Samples {
		unsolved := !d.OfFormula && (r.disputed || !answered(s.Verdict))
		switch o := &all[i]; {
		case r.Constructed:
		case unsolved && m == Time:
			*o = Observation{Value: float64(a.Limit), Known: true, Censored: true}
		case unsolved:
			o.Censored = true
		case m == Time:
			o.Value, o.Known = ifMeasured(a.timeOf(s.Stats))
		default:
			o.Value, o.Known = d.read(s.Stats)
		}
	}
	return all
}

// logsOf counts zero as one, because a geometric mean with a zero in it is zero.
func logsOf(observed []Observation) []float64 {
	logs := make([]float64, len(observed))
	for i, o := range observed {
		logs[i] = math.Log(max(1, o.Value))
	}
	return logs
}

// A Cell sums up one metric over the samples of some runs. A censored sample
// counts as infinite, since leaving it out would flatter whoever solves least.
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
	cell.Samples = len(values)
	if cell.Samples > 0 {
		slices.Sort(values)
		quarter := len(values) / 4
		cell.Low, cell.Median, cell.High = values[quarter], Median(values), values[len(values)-1-quarter]
	}
	return cell
}

// Lacking returns the competing engines that gave answers, but no figure of the metric.
func (a *Analysis) Lacking(m Metric) (engines []string) {
	for _, g := range a.Groups(Engine) {
		var runs []Run
		for _, p := range a.Problems {
			runs = append(runs, pick(p.Runs, g.Contenders)...)
		}
		runs = slices.DeleteFunc(runs, func(r Run) bool { return !a.Competes(r) || !r.Solved || r.Constructed })
		if len(runs) > 0 && a.Cell(runs, m).Samples == 0 {
			engines = append(engines, g.Name)
		}
	}
	return engines
}
