package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/table"
)

// columns returns columns of words followed by columns of figures.
func columns(words []string, figures ...string) []table.Column {
	var all []table.Column
	for i, title := range slices.Concat(words, figures) {
		all = append(all, table.Column{Title: title, Right: i >= len(words)})
	}
	return all
}

func runsSection(a *analysis.Analysis) section {
	answer := "solutions"
	if a.Plan.Goal == compare.First {
		answer = "answer"
	}
	s := section{Title: "Runs", byProblem: true, byContender: true}
	s.Columns = columns([]string{"problem", "engine", "encoding", "verdict"},
		answer, "vars", "clauses", "encode", "solve", "memory", "relative", "rank")
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			s.add(toneOf(r.Verdict), p.Name, r.Contender.Engine, cmp.Or(r.Contender.Encoding, none), string(r.Verdict),
				answerCell(a.Plan.Goal, r.Worst.Result), numberCell(r.Stats.Variables), numberCell(r.Stats.Clauses),
				timeCell(r.Stats.EncodeTime), solveCell(r), memoryCell(r.Stats.PeakMemory), relativeCell(r.Relative), rankCell(r.Rank))
		}
	}
	s.drop("rank")
	return s
}

// searchSection lists the runs that were split, or whose solver keeps statistics.
func searchSection(a *analysis.Analysis) section {
	s := section{Title: "Search", byProblem: true, byContender: true}
	figures := []string{"parts", "split", "conflicts", "decisions"}
	s.Columns = columns([]string{"problem", "engine", "encoding"}, figures...)
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			if stats := r.Stats; stats.Parts > 1 || stats.Conflicts > 0 || stats.Decisions > 0 {
				s.add(calm, p.Name, r.Contender.Engine, cmp.Or(r.Contender.Encoding, none),
					numberCell(stats.Parts), timeCell(stats.SplitTime), numberCell(stats.Conflicts), numberCell(stats.Decisions))
			}
		}
	}
	for _, title := range figures {
		s.drop(title)
	}
	return s
}

func summarySection(a *analysis.Analysis) section {
	s := section{Title: "Summary of " + counted(len(a.Problems), "problem"), byContender: true}
	s.Columns = columns([]string{"engine", "encoding"},
		"solved", "unchecked", "timeouts", "out-of-memory", "unsupported", "faults", "PAR-2", "rank", "beats")
	showBeats := tiesHideWins(a.Standings)
	for _, standing := range bestFirst(a.Standings) {
		t, rank := calm, rankCell(standing.Rank)
		if standing.Faults() > 0 {
			t = failure
		}
		if standing.Disqualified() {
			rank = "disqualified"
		}
		beats := none
		if showBeats && standing.Rank.Place > 0 {
			beats = strconv.Itoa(standing.Beats)
		}
		runs := func(v compare.Verdict) string { return strconv.Itoa(standing.Verdicts[v]) }
		s.add(t, standing.Contender.Engine, cmp.Or(standing.Contender.Encoding, none), strconv.Itoa(standing.Solved),
			runs(compare.Unchecked), runs(compare.Timeout), runs(compare.OutOfMemory), runs(compare.Unsupported),
			strconv.Itoa(standing.Faults()), timeCell(standing.PAR2), rank, beats)
	}
	for _, title := range []string{"unchecked", "out-of-memory", "unsupported", "beats"} {
		s.drop(title)
	}
	return s
}

// tiesHideWins reports whether two contenders share a place, though not their number of wins.
func tiesHideWins(standings []analysis.Standing) bool {
	return slices.ContainsFunc(standings, func(x analysis.Standing) bool {
		return slices.ContainsFunc(standings, func(y analysis.Standing) bool { return x.Rank == y.Rank && x.Beats != y.Beats })
	})
}

// bestFirst sorts by what the tests have shown: an order by PAR-2 would look like a ranking.
func bestFirst(standings []analysis.Standing) []analysis.Standing {
	place := func(s analysis.Standing) int {
		if s.Disqualified() {
			return len(standings) + 2
		}
		return cmp.Or(s.Rank.Place, len(standings)+1)
	}
	return slices.SortedStableFunc(slices.Values(standings), func(x, y analysis.Standing) int {
		return cmp.Or(cmp.Compare(place(x), place(y)), cmp.Compare(y.Beats, x.Beats))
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
