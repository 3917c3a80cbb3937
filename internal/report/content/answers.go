package content

import (
	"fmt"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/text/phrase"
)

// answers says of each ranking of the first kind who is best, and by how much.
func answers(rankings []analysis.Ranking, m analysis.Metric) (lines []string) {
	for _, r := range rankings {
		if r.Dimension != rankings[0].Dimension {
			break
		}
		where := "On " + r.Within
		if r.Within == "" {
			where = "Overall"
		} else if r.Dimension == analysis.Engine {
			where = "With " + r.Within
		}
		lines = append(lines, where+", "+answer(r, m)+".")
	}
	return lines
}

// answer speaks of the whole ranking, so that hiding a rival makes nobody the best.
func answer(r analysis.Ranking, m analysis.Metric) string {
	best := r.Entries[0]
	leader := r.Name(best)
	if best.Hidden {
		leader = "a contender that is not shown"
	}
	behind := func(e analysis.Entry) string {
		timed := m == analysis.Time
		return ratioText(analysis.Ratio{Value: e.Mean / best.Mean, AtLeast: timed && e.Censored > 0, AtMost: timed && best.Censored > 0})
	}
	const mostNamed = 3
	var tied []string
	for _, place := range best.Ties {
		if e := r.Entries[place-1]; !e.Hidden {
			tied = append(tied, fmt.Sprintf("%s (%s)", r.Name(e), behind(e)))
		}
	}
	if hidden := len(best.Ties) - len(tied); len(tied) > mostNamed {
		tied = []string{phrase.Counted(len(best.Ties), "other")}
	} else if hidden > 0 {
		tied = append(tied, phrase.Counted(hidden, "contender")+" not shown")
	}
	text := leader + " is best"
	switch {
	case r.Entries[1].Place == 0:
		return "only " + leader + " can be ranked"
	case len(tied) > 0 && !best.Ratio.Tested && !m.OfFormula():
		return fmt.Sprintf("%s leads %s, on too few samples to tell", leader, phrase.List(tied))
	case len(tied) > 0:
		text = fmt.Sprintf("%s ties with %s for first place", leader, phrase.List(tied))
	}
	for _, e := range r.Shown() {
		if e.Place > 1 && !slices.Contains(best.Ties, e.Place) {
			return text + fmt.Sprintf("; %s takes %s the %s", r.Name(e), behind(e), noun(m))
		}
	}
	return text
}

// noun names a metric briefly, as in "twice the time".
func noun(m analysis.Metric) string {
	if m == analysis.Time {
		return "time"
	}
	return m.Definition().Label
}
