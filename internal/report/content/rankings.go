package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// wantedRankings leaves the ranking of engines out of a study of encodings,
// unless the full view or a baseline that is an engine asks for it.
func (s Study) wantedRankings() []analysis.Ranking {
	rankings := s.Rankings(s.Options.Metric, s.Options.Baselines)
	engineIsBaseline := slices.ContainsFunc(s.Whole.Plan.Contenders, func(c results.Contender) bool {
		return slices.Contains(s.Options.Baselines, c.Engine)
	})
	if len(rankings) == 0 || s.Options.View == Full || engineIsBaseline {
		return rankings
	}
	first := rankings[0].Dimension
	return slices.DeleteFunc(rankings, func(r analysis.Ranking) bool { return r.Dimension != first })
}

// rankingSections returns a table for each kind of ranking.
func (s Study) rankingSections(rankings []analysis.Ranking) (sections []Section) {
	for _, kind := range []analysis.Dimension{analysis.Encoding, analysis.Engine, ""} {
		ofKind := slices.DeleteFunc(slices.Clone(rankings), func(r analysis.Ranking) bool { return r.Dimension != kind })
		if len(ofKind) > 0 {
			sections = append(sections, s.rankingSection(ofKind))
		}
	}
	return sections
}

// rankingSection returns the table of some rankings of one kind.
func (s Study) rankingSection(rankings []analysis.Ranking) Section {
	m, ranked := s.Options.Metric, rankings[0].Dimension
	var means, ratios []float64
	for _, r := range rankings {
		for _, e := range r.Shown() {
			means, ratios = append(means, e.Mean), append(ratios, e.Ratio.Value)
		}
	}
	figures := newScale(m.Definition().Unit, means)
	section := Section{Title: "Encodings on each engine", Keys: 3, Grouped: true, Sparse: true, Notes: s.rankingNotes(rankings)}
	within := analysis.Engine
	if ranked == analysis.Engine {
		section.Title, within = "Engines with each encoding", analysis.Encoding
	}
	section.Columns = columns([]string{string(within), "rank", cmp.Or(string(ranked), "contender")},
		figures.heading(string(m)), "ratio", "95% CI", "ties", unsolved)
	section.Columns[1].Right = true
	for _, r := range rankings {
		for _, e := range r.Shown() {
			section.addEntry(r, e, m, figures, ratioScale(ratios))
		}
	}
	section.dropIdle("95% CI", "ties", unsolved)
	if rankings[0].Within == "" { // There is one ranking, so no column has to tell them apart.
		section.Table = section.Where(func(j int) bool { return j > 0 })
		section.Title, section.Keys, section.Grouped, section.Sparse = "Ranking by "+s.Label(m), 2, false, false
	}
	return section
}

func (s *Section) addEntry(r analysis.Ranking, e analysis.Entry, m analysis.Metric, figures, ratios scale) {
	t, figure, ratio, interval := Calm, none, none, none
	switch {
	case e.Disqualified:
		t, figure, e.Censored = Failure, s.exclusion(true), 0
	case e.Unjudged:
		t, figure, e.Censored = Doubt, s.exclusion(false), 0
	case e.Place > 0:
		figure, ratio = figures.format(e.Mean), ratioCell(ratios, e.Ratio)
		if e.Censored > 0 && m == analysis.Time {
			figure = "≥" + figure
			s.note(boundsNote)
		} else if e.Censored > 0 {
			s.note("A sample that one contender did not solve is left out for all of them.")
		}
		if boundMark(e.Ratio) != "" {
			s.note(boundsNote)
		}
		if !e.Base {
			interval = intervalCell(e.Ratio)
		}
	}
	ties := cmp.Or(strings.Join(phrase.Ranges(e.Ties, "–"), ", "), none)
	s.add(t, r.Within, numberCell(int64(e.Place)), r.Name(e), figure, ratio, interval, ties, numberCell(int64(e.Censored)))
	if e.Place == 1 {
		s.emboldenLast(2, 3)
		s.note(BoldNote)
	}
}

func anyEntry(rankings []analysis.Ranking, is func(analysis.Entry) bool) bool {
	return slices.ContainsFunc(rankings, func(r analysis.Ranking) bool { return slices.ContainsFunc(r.Entries, is) })
}

func tested(e analysis.Entry) bool { return e.Ratio.Tested }

// taskNote says what was measured, because a table in a paper stands without its command.
func (s Study) taskNote() string {
	goal := map[compare.Goal]string{
		compare.All: "list all solutions", compare.Count: "count the solutions", compare.First: "find one solution, or that there is none",
	}[s.Plan.Goal]
	note := fmt.Sprintf("The task is to %s. Each run has %s", goal, phrase.Counted(s.Plan.Repeat, "sample"))
	if len(s.Plan.Seeds) > 0 {
		return note + ", on shuffled formulas."
	}
	return note + "."
}

// rankingNotes explain the statistics of the rankings.
func (s Study) rankingNotes(rankings []analysis.Ranking) []string {
	base := "the best"
	if len(s.Options.Baselines) > 0 {
		base = strings.Join(s.Options.Baselines, " or ") + " where that is ranked, and otherwise to the best"
	}
	notes := []string{s.taskNote(), fmt.Sprintf("Ranks go by the geometric mean of %s. Ratios are to %s.", s.Label(s.Options.Metric), base)}
	switch {
	case anyEntry(rankings, tested):
		notes = append(notes, "Ties are the ranks that a paired t-test on logarithms cannot tell apart from this one. "+
			"Ties and intervals allow for all pairs in a ranking, by Bonferroni's correction at 5%.")
	case !s.Options.Metric.OfFormula():
		notes = append(notes, fmt.Sprintf("All ranks tie, because a test needs %d samples of each contender.", analysis.MinTestSamples))
	}
	if anyEntry(rankings, func(e analysis.Entry) bool { return e.Hidden }) {
		notes = append(notes, "Ranks, ratios and ties include the contenders that are not shown.")
	}
	return append(notes, s.lackingNotes()...)
}

// advice tells how to make the rankings say more.
func (s Study) advice(rankings []analysis.Ranking) []string {
	switch {
	case len(rankings) == 0 || s.Options.Metric.OfFormula():
	case !anyEntry(rankings, tested):
		return []string{"Use --repeat to get more samples."}
	case len(s.Plan.Seeds) == 0 && s.Plan.Repeat > 1 && !analysis.Instances(s.Problems):
		return []string{"Without --shuffle the repeats solve one formula, so a lead may be the luck of its variable order."}
	}
	return nil
}
