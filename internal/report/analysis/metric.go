package analysis

import (
	"slices"

	"queens.test/queens.git/compare"
)

// A Metric is a figure of a sample. Less is better in all of them.
type Metric string

// The metrics that other code refers to. The table below has them all.
const (
	Time      Metric = "time"
	CPU       Metric = "cpu"
	Conflicts Metric = "conflicts"
	Decisions Metric = "decisions"
	Clauses   Metric = "clauses"
	Variables Metric = "variables"
	Memory    Metric = "memory"
	Proof     Metric = "proof"
)

// A Unit is what a metric is measured in.
type Unit int

// The units.
const (
	Number Unit = iota
	Nanoseconds
	Bytes
)

// A Definition says what a metric is.
type Definition struct {
	Metric    Metric
	Label     string // in sentences and on axes
	Unit      Unit
	OfFormula bool   // it is known before solving, and so has no noise and no engine
	Advice    string // what to do about an engine that lacks it

	// read returns the figure of a sample, and whether it was measured.
	read func(compare.Stats) (float64, bool)
}

// definitions has every metric, the default first. One more entry gives a new
// metric its value of --metric, its tables and plots, and its column in CSV and JSON.
var definitions = []Definition{
	{Metric: Time, Label: "encode plus solve time", Unit: Nanoseconds,
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(totalTime(s)) }},
	{Metric: CPU, Label: "CPU time", Unit: Nanoseconds,
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(s.CPUTime) }},
	{Metric: Memory, Label: "peak memory", Unit: Bytes,
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(s.PeakMemory) }},
	{Metric: Conflicts, Label: "conflicts",
		// Folders before format 3 lack CountsConflicts, but a solver that counts decisions counts conflicts too.
		read: func(s compare.Stats) (float64, bool) {
			return float64(s.Conflicts), s.CountsConflicts || s.Conflicts > 0 || s.Decisions > 0
		}},
	{Metric: Decisions, Label: "decisions",
		// It takes a decision to meet a second conflict, so zero beside several means "not counted".
		read: func(s compare.Stats) (float64, bool) {
			return float64(s.Decisions), s.Decisions > 0 || s.CountsConflicts && s.Conflicts <= 1
		}},
	{Metric: "propagations", Label: "propagations",
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(s.Propagations) }},
	{Metric: Proof, Label: "proof size", Unit: Bytes,
		Advice: "A proof takes an unsatisfiable formula, an engine that writes proofs, and compare --proofs.",
		read:   func(s compare.Stats) (float64, bool) { return ifMeasured(s.ProofBytes) }},
	{Metric: Variables, Label: "variables", OfFormula: true,
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(s.Variables) }},
	{Metric: Clauses, Label: "clauses", OfFormula: true,
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(s.Clauses) }},
	{Metric: "literals", Label: "literals", OfFormula: true,
		read: func(s compare.Stats) (float64, bool) { return ifMeasured(s.Literals) }},
}

func ifMeasured[T figure](value T) (float64, bool) { return float64(value), value > 0 }

// Metrics returns every metric, the default first.
func Metrics() []Metric {
	all := make([]Metric, len(definitions))
	for i, d := range definitions {
		all[i] = d.Metric
	}
	return all
}

// Definition returns what m is. It must be one of [Metrics].
func (m Metric) Definition() *Definition {
	return &definitions[slices.IndexFunc(definitions, func(d Definition) bool { return d.Metric == m })]
}

// OfFormula reports whether m depends on the formula alone.
func (m Metric) OfFormula() bool { return m.Definition().OfFormula }

// Label names the metric as this study measures it.
func (a *Analysis) Label(m Metric) string {
	if m == Time && a.SolveOnly {
		return "solve time"
	}
	return m.Definition().Label
}
