package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

// byRun returns a section whose rows start with a problem, an engine and an encoding.
func byRun(title string, words []string, figures ...string) section {
	s := section{Title: title, keys: 3, grouped: true, prefix: "Problem "}
	s.Columns = columns(append([]string{"problem", "engine", "encoding"}, words...), figures...)
	return s
}

func (s *section) addRun(t tone, p analysis.Problem, r analysis.Run, cells ...string) {
	s.add(t, append([]string{p.Name, r.Contender.Engine, cmp.Or(r.Contender.Encoding, none)}, cells...)...)
}

func runsSection(a *analysis.Analysis, ranked bool) section {
	answer := "solutions"
	if a.Plan.Goal == compare.First {
		answer = "answer"
	}
	s := byRun("Runs", []string{"verdict"}, answer, "vars", "clauses", "encode", "solve", "range", "memory", "relative", "rank")
	s.minor(answer, "vars", "clauses", "encode", "range", "memory", "rank")
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			rank := none
			if ranked {
				rank = rankCell(r.Rank)
			}
			s.addRun(toneOf(r.Verdict), p, r, string(r.Worst.Verdict), answerCell(a.Plan.Goal, r.Worst.Result),
				numberCell(r.Stats.Variables), numberCell(r.Stats.Clauses), timeCell(r.Stats.EncodeTime),
				timeCell(r.Stats.SolveTime), rangeCell(r.Low, r.High), memoryCell(r.Stats.PeakMemory), relativeCell(r.Relative), rank)
		}
	}
	s.drop("range", "memory", "rank")
	return s
}

// searchSection lists the runs that were split, or whose solver keeps statistics.
func searchSection(a *analysis.Analysis) section {
	figures := []string{"parts", "split", "conflicts", "decisions"}
	s := byRun("Search", nil, figures...)
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			if stats := r.Stats; stats.Parts > 1 || stats.Conflicts > 0 || stats.Decisions > 0 {
				s.addRun(calm, p, r, numberCell(stats.Parts), timeCell(stats.SplitTime), numberCell(stats.Conflicts), numberCell(stats.Decisions))
			}
		}
	}
	s.drop(figures...)
	return s
}

// foreignRuns returns one run on p for each formula that another program made.
func foreignRuns(p analysis.Problem) []analysis.Run {
	var runs []analysis.Run
	for _, r := range p.Runs {
		seen := slices.ContainsFunc(runs, func(other analysis.Run) bool { return other.Contender.Encoding == r.Contender.Encoding })
		if !seen && r.Worst.Audit != "" {
			runs = append(runs, r)
		}
	}
	return runs
}

// encodersSection has a row for each foreign formula, or unless listed for each encoder.
func encodersSection(a *analysis.Analysis, listed bool) section {
	s := section{Title: "Encoder programs", keys: 2, grouped: true, prefix: "Problem "}
	s.Columns = columns([]string{"problem", "encoding", "audit"}, "encoder time")
	audits, times := make(map[string][]results.Audit), make(map[string][]float64)
	for _, p := range a.Problems {
		for _, r := range foreignRuns(p) {
			name := r.Contender.Encoding
			audits[name], times[name] = append(audits[name], r.Worst.Audit), append(times[name], float64(r.Worst.EncoderTime))
			s.add(auditTone(r.Worst.Audit), p.Name, name, string(r.Worst.Audit), timeCell(r.Worst.EncoderTime))
		}
	}
	if listed {
		return s
	}
	s = section{Title: s.Title, keys: 1}
	s.Columns = columns([]string{"encoding"}, "proved", "unproved", "faulty", "median encoder time")
	for _, g := range a.Groups(analysis.Encoding) {
		counts := make(map[results.Audit]int)
		for _, audit := range audits[g.Name] {
			counts[audit]++
		}
		if len(counts) > 0 {
			s.add(calm, g.Name, strconv.Itoa(counts[results.Proved]), strconv.Itoa(counts[results.Unproved]),
				strconv.Itoa(counts[results.Faulty]), timeCell(time.Duration(analysis.Median(times[g.Name]))))
		}
	}
	s.drop("unproved", "faulty")
	return s
}

func auditTone(audit results.Audit) tone {
	switch audit {
	case results.Proved:
		return calm
	case results.Faulty:
		return failure
	}
	return doubt
}

func summarySection(a *analysis.Analysis) section {
	s := section{Title: "Summary of " + counted(len(a.Problems), "problem"), keys: 2}
	s.Columns = columns([]string{"engine", "encoding"},
		"solved", "unchecked", "timeouts", "out-of-memory", "unsupported", "faults", "bad formulas", "PAR-2")
	s.minor("unchecked", "timeouts", "out-of-memory", "unsupported", "faults", "bad formulas")
	for _, standing := range bestFirst(a.Standings) {
		t, score := calm, timeCell(standing.PAR2)
		if standing.Faults()+standing.FormulaFaults() > 0 {
			t = failure
		}
		if standing.Disqualified {
			score = disqualified
		}
		runs := func(v compare.Verdict) string { return strconv.Itoa(standing.Verdicts[v]) }
		s.add(t, standing.Contender.Engine, cmp.Or(standing.Contender.Encoding, none), strconv.Itoa(standing.Solved),
			runs(compare.Unchecked), runs(compare.Timeout), runs(compare.OutOfMemory), runs(compare.Unsupported),
			strconv.Itoa(standing.Faults()), strconv.Itoa(standing.FormulaFaults()), score)
	}
	s.drop("unchecked", "out-of-memory", "unsupported", "bad formulas")
	return s
}

// bestFirst sorts by PAR-2. After those with a score come those without, the
// disqualified, and a reference that did not compete.
func bestFirst(standings []analysis.Standing) []analysis.Standing {
	class := func(s analysis.Standing) int {
		switch {
		case !s.Searched:
			return 3
		case s.Disqualified:
			return 2
		case s.PAR2 == 0:
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(standings), func(x, y analysis.Standing) int {
		return cmp.Or(cmp.Compare(class(x), class(y)), cmp.Compare(x.PAR2, y.PAR2))
	})
}

func sharesSection(a *analysis.Analysis) section {
	s := section{Title: "Satisfiable instances"}
	s.Columns = columns(nil, "size", "kind", "constraints", "instances", "satisfiable", "undecided")
	s.Columns[1].Right = false
	for _, share := range a.Shares {
		s.add(calm, fmt.Sprint(share.Size), share.Kind, fmt.Sprint(share.Constraints),
			fmt.Sprint(share.Instances), fmt.Sprint(share.Satisfiable), fmt.Sprint(share.Undecided))
	}
	s.drop("undecided")
	return s
}
