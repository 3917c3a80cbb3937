package content

import (
	"cmp"
	"fmt"
	"slices"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
)

// byRun returns a section whose rows start with a problem, an engine and an encoding.
func byRun(title string, words []string, figures ...string) Section {
	s := Section{Title: title, Keys: 3, Grouped: true, Prefix: "Problem "}
	s.Columns = columns(append([]string{"problem", "engine", "encoding"}, words...), figures...)
	return s
}

func (s *Section) addRun(t Tone, p analysis.Problem, r analysis.Run, cells ...string) {
	s.add(t, append([]string{p.Name, r.Contender.Engine, cmp.Or(r.Contender.Encoding, none)}, cells...)...)
}

// scaleOfRuns returns the scale for some figures of every run.
func (s Study) scaleOfRuns(of analysis.Unit, figures func(analysis.Run) []float64) scale {
	var values []float64
	for _, p := range s.Problems {
		for _, r := range p.Runs {
			values = append(values, figures(r)...)
		}
	}
	return newScale(of, values)
}

func medianCell(figures scale, r analysis.Run, m analysis.Metric) string {
	median, known := r.Median(m)
	if !known {
		return none
	}
	return figures.format(median)
}

func (s Study) runsSection(withReference bool, medium Medium) Section {
	times, bytes, numbers := mixedTimes, mixedBytes, newScale(analysis.Number, nil)
	if medium == Paper {
		times = s.scaleOfRuns(analysis.Nanoseconds, func(r analysis.Run) []float64 { return []float64{float64(r.EncodeTime), float64(r.SolveTime)} })
		bytes = s.scaleOfRuns(analysis.Bytes, func(r analysis.Run) []float64 { return []float64{float64(r.PeakMemory)} })
	}
	answer := "solutions"
	if s.Plan.Goal == compare.First {
		answer = "answer"
	}
	section := byRun("Runs", []string{"verdict"}, answer, "vars", "clauses",
		times.heading("encode"), times.heading("solve"), times.heading("range"), bytes.heading("memory"), "relative")
	for _, p := range s.Problems {
		for _, r := range p.Runs {
			if r.Reference && !withReference {
				continue
			}
			section.addRun(toneOf(r.Verdict), p, r, string(r.Verdict), answerCell(s.Plan.Goal, r.Worst.Result),
				medianCell(numbers, r, analysis.Variables), medianCell(numbers, r, analysis.Clauses),
				times.measured(float64(r.EncodeTime)), times.measured(float64(r.SolveTime)), rangeCell(times, r.Low, r.High),
				bytes.measured(float64(r.PeakMemory)), relativeCell(r.Relative))
			if r.Constructed {
				section.note("The reference constructs one solution of an empty board without a search, so it has no relative time there.")
			}
			if r.Worst.Count == nil && r.Worst.Valid.Count > 0 && s.Plan.Goal != compare.First {
				section.note("≥ marks the boards that a run had listed when it was stopped.")
			}
		}
	}
	section.dropIdle(times.heading("range"), bytes.heading("memory"))
	if s.Plan.Repeat > 1 {
		section.note(s.rangeNote())
	}
	return section
}

func (s Study) rangeNote() string {
	meaning := "The range is the 95% confidence interval of the solve time."
	if s.Plan.Repeat < analysis.MinIntervalSamples {
		meaning = "The range is from the least solve time to the most."
	}
	return fmt.Sprintf("The times of a run are medians of %d repeats. %s", s.Plan.Repeat, meaning)
}

// searchSection lists the runs that were split, or whose solver counts its work.
func (s Study) searchSection() Section {
	times := s.scaleOfRuns(analysis.Nanoseconds, func(r analysis.Run) []float64 { return []float64{float64(r.SplitTime)} })
	titles := []string{"parts", times.heading("split")}
	var counters []analysis.Metric
	for _, m := range analysis.Metrics() {
		if d := m.Definition(); d.Unit == analysis.Number && !d.OfFormula {
			counters, titles = append(counters, m), append(titles, string(m))
		}
	}
	section := byRun("Search", nil, titles...)
	for _, p := range s.Problems {
		for _, r := range p.Runs {
			var counts []string
			for _, m := range counters {
				counts = append(counts, medianCell(newScale(analysis.Number, nil), r, m))
			}
			if r.Parts > 1 || slices.ContainsFunc(counts, func(cell string) bool { return cell != none }) {
				section.addRun(Calm, p, r, append([]string{numberCell(r.Parts), times.measured(float64(r.SplitTime))}, counts...)...)
			}
		}
	}
	section.dropIdle(times.heading("split"))
	if len(section.Rows) > 0 {
		section.note("A formula with many solutions is split into parts, and each part gets a solver of its own.")
	}
	return section
}
