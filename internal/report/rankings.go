package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/text/phrase"
)

// rankingSections returns a table for each kind of ranking.
func rankingSections(rankings []analysis.Ranking, m analysis.Metric) []section {
	var sections []section
	for _, kind := range []struct {
		dimension, within analysis.Dimension
		title             string
	}{
		{analysis.Encoding, analysis.Engine, "Encodings on each engine"},
		{analysis.Engine, analysis.Encoding, "Engines with each encoding"},
		{"", "", "Ranking"},
	} {
		s := section{Title: kind.title, keys: 3, grouped: true, sparse: true}
		s.Columns = columns([]string{string(kind.within), "rank", cmp.Or(string(kind.dimension), "contender")},
			string(m), "ratio", "95% CI", "ties", unsolved)
		s.Columns[1].Right = true
		s.minor(unsolved)
		for _, r := range rankings {
			if r.Dimension == kind.dimension {
				s.addRanking(r, m)
			}
		}
		if s.drop("95% CI", "ties", unsolved); kind.dimension == "" {
			s = s.headed()
			s.Headings = nil
		}
		sections = append(sections, s)
	}
	return sections
}

func (s *section) addRanking(r analysis.Ranking, m analysis.Metric) {
	for _, e := range r.Entries {
		t, figure, ratio, interval := calm, none, none, none
		switch {
		case e.Disqualified:
			t, figure, e.Censored = failure, disqualified, 0
		case e.Place > 0:
			figure, ratio = figureCell(m, e.Mean), ratioCell(e.Ratio)
			if e.Censored > 0 && m == analysis.Time {
				figure = "≥" + figure
			}
			if !e.Base {
				interval = intervalCell(e.Ratio)
			}
		}
		if e.Place == 1 {
			s.embolden(len(s.Rows), 2)
			s.embolden(len(s.Rows), 3)
		}
		s.add(t, r.Within, numberCell(int64(e.Place)), r.Name(e), figure, ratio, interval, placesCell(e.Ties), numberCell(int64(e.Censored)))
	}
}

// placesCell writes rising numbers as in "1, 3–5".
func placesCell(places []int) string {
	return cmp.Or(strings.Join(phrase.Ranges(places, "–"), ", "), none)
}

// answers says of each ranking of the first kind who is best, and by how much.
func answers(rankings []analysis.Ranking, m analysis.Metric) []string {
	var lines []string
	for _, r := range rankings {
		if r.Dimension != rankings[0].Dimension {
			break
		}
		where := map[analysis.Dimension]string{analysis.Encoding: "On " + r.Within, analysis.Engine: "With " + r.Within, "": "Overall"}
		lines = append(lines, where[r.Dimension]+", "+answer(r, m)+".")
	}
	return lines
}

func answer(r analysis.Ranking, m analysis.Metric) string {
	const mostNamed = 3
	best := r.Entries[0]
	behind := func(e analysis.Entry) string {
		timed := m == analysis.Time
		return ratioCell(analysis.Ratio{Value: e.Mean / best.Mean, AtLeast: timed && e.Censored > 0, AtMost: timed && best.Censored > 0})
	}
	var tied []string
	for _, place := range best.Ties {
		e := r.Entries[place-1]
		tied = append(tied, fmt.Sprintf("%s (%s)", r.Name(e), behind(e)))
	}
	if len(tied) > mostNamed {
		tied = []string{counted(len(tied), "other")}
	}
	text := r.Name(best) + " is best"
	switch {
	case r.Entries[1].Place == 0:
		return "only " + r.Name(best) + " can be ranked"
	case len(tied) > 0 && !best.Ratio.Tested && !m.OfFormula():
		return fmt.Sprintf("%s leads %s, on too few samples to tell", r.Name(best), inWords(tied))
	case len(tied) > 0:
		text = fmt.Sprintf("%s leads but ties with %s", r.Name(best), inWords(tied))
	}
	if i := slices.IndexFunc(r.Entries, func(e analysis.Entry) bool { return e.Place > 1 && !slices.Contains(best.Ties, e.Place) }); i > 0 {
		text += fmt.Sprintf("; %s takes %s the %s", r.Name(r.Entries[i]), behind(r.Entries[i]), m)
	}
	return text
}

// rankingNotes explain the statistics of the rankings.
func rankingNotes(a *analysis.Analysis, rankings []analysis.Ranking, opts Options) []string {
	if len(rankings) == 0 {
		return nil
	}
	var tested, tied, censored bool
	for _, r := range rankings {
		for _, e := range r.Entries {
			tied = tied || len(e.Ties) > 0
			tested, censored = tested || e.Ratio.Tested, censored || e.Place > 0 && e.Censored > 0
		}
	}
	base := "the best"
	if len(opts.Baselines) > 0 {
		base = strings.Join(opts.Baselines, " or ") + " where that is ranked, or else the best"
	}
	note := fmt.Sprintf("Rankings go by the geometric mean of %s, and ratios are to %s.", metricName(a, opts.Metric), base)
	switch {
	case tested:
		note += " A tie is a difference that the samples cannot show; the ties and intervals of a ranking hold together at 95%."
	case tied && !opts.Metric.OfFormula():
		note += fmt.Sprintf(" All tie, as a test needs %d samples of each: use --repeat.", analysis.MinTestSamples)
	}
	notes := []string{note}
	if censored && opts.Metric == analysis.Time {
		notes = append(notes, censoredNote)
	} else if censored {
		notes = append(notes, "A ranking leaves out for all its contenders the samples that one of them did not solve.")
	}
	if tested && len(a.Plan.Seeds) == 0 && a.Plan.Repeat > 1 && !analysis.Instances(a.Problems) {
		notes = append(notes, "Without --shuffle the repeats solve one formula, so a lead may be the luck of its variable order.")
	}
	return notes
}

const censoredNote = "An unsolved sample counts as the time limit, so ≥ and ≤ mark bounds, and ≈ a ratio of two bounds."
