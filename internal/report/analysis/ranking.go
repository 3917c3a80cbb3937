package analysis

import (
	"cmp"
	"math"
	"slices"

	"queens.test/queens.git/internal/results"
)

// A Ranking orders contenders that share an engine or an encoding.
type Ranking struct {
	Dimension Dimension // in which they differ; empty if in both
	Within    string    // the engine or the encoding that they share
	Entries   []Entry   // best first, and those without a place last
}

// An Entry is a contender in a ranking.
type Entry struct {
	Contender    results.Contender
	Disqualified bool
	Censored     int     // samples without an answer
	Place        int     // from 1, or 0 for none
	Mean         float64 // geometric, over the samples for which all with a place have a figure
	Base         bool    // the ratios are to this one: the baseline, or else the best
	Ratio        Ratio
	Ties         []int // the places of those that the test cannot tell from this one

	observed [][]Observation // by problem and repeat
	logs     [][]float64     // the same, without what another lacks
}

// Name returns what tells e from the others of r.
func (r Ranking) Name(e Entry) string {
	if r.Dimension == "" {
		return e.Contender.String()
	}
	return cmp.Or(r.Dimension.OfContender(e.Contender), e.Contender.Engine)
}

// Rankings ranks the encodings on each engine and then the engines with each
// encoding, or all contenders together where no two share either.
func (a *Analysis) Rankings(m Metric, baselines []string) []Ranking {
	var rankings []Ranking
	add := func(r Ranking, members []int) {
		if r.Entries = a.rank(members, m, baselines); len(r.Entries) > 1 && r.Entries[0].Place > 0 {
			rankings = append(rankings, r)
		}
	}
	var everyone, guests []int // guests are baselines that use no encoding
	for c, contender := range a.Plan.Contenders {
		everyone = append(everyone, c)
		if contender.Encoding == "" && isNamed(contender, baselines) {
			guests = append(guests, c)
		}
	}
	for _, g := range a.Groups(Engine) {
		add(Ranking{Dimension: Encoding, Within: g.Name}, g.Contenders)
	}
	for _, g := range a.Groups(Encoding) {
		if g.Name != "" && !m.OfFormula() {
			add(Ranking{Dimension: Engine, Within: g.Name}, append(g.Contenders, guests...))
		}
	}
	if len(rankings) == 0 {
		add(Ranking{}, everyone)
	}
	return rankings
}

func (a *Analysis) rank(members []int, m Metric, baselines []string) []Entry {
	var placed, others []Entry
	for _, c := range members {
		switch e, measured := a.entry(c, m); {
		case measured && !e.Disqualified:
			placed = append(placed, e)
		case e.Disqualified || m == Time && e.Censored > 0:
			others = append(others, e)
		}
	}
	if len(placed) == 0 || !a.takeLogs(placed) {
		return nil
	}
	slices.SortStableFunc(placed, func(x, y Entry) int { return cmp.Compare(x.Mean, y.Mean) })
	base := max(0, slices.IndexFunc(placed, func(e Entry) bool { return isNamed(e.Contender, baselines) }))
	tests, byProblem := max(1, len(placed)*(len(placed)-1)/2), Instances(a.Problems)
	for i := range placed {
		e := &placed[i]
		e.Place, e.Base = i+1, i == base
		e.Ratio = e.over(placed[base], byProblem).ratio(tests)
		e.Ratio.Tested = e.Ratio.Tested && !m.OfFormula()
		if m == Time && !e.Base {
			e.Ratio.AtLeast, e.Ratio.AtMost = e.Censored > 0, placed[base].Censored > 0
		}
		for j, other := range placed {
			tied := e.Mean == other.Mean || !m.OfFormula() && e.over(other, byProblem).p(tests) >= alpha
			if tied && i != j {
				e.Ties = append(e.Ties, j+1)
			}
		}
	}
	return append(placed, others...)
}

// entry also reports whether any sample of the contender has the metric.
func (a *Analysis) entry(contender int, m Metric) (e Entry, measured bool) {
	e = Entry{Contender: a.Plan.Contenders[contender], Disqualified: a.Standings[contender].Disqualified}
	for _, p := range a.Problems {
		observed := a.Observe(p.Runs[contender], m)
		e.observed = append(e.observed, observed)
		for _, o := range observed {
			if o.Censored {
				e.Censored++
			} else if o.Known {
				measured = true
			}
		}
	}
	return e, measured
}

// takeLogs fills in the logs and the means, over the samples that all entries
// have a figure for. It reports whether there are any.
func (a *Analysis) takeLogs(entries []Entry) bool {
	for p := range a.Problems {
		var repeats []int
		for repeat := range entries[0].observed[p] {
			lacks := func(e Entry) bool { return repeat >= len(e.observed[p]) || !e.observed[p][repeat].Known }
			if !slices.ContainsFunc(entries, lacks) {
				repeats = append(repeats, repeat)
			}
		}
		if len(repeats) == 0 {
			continue
		}
		for i, e := range entries {
			entries[i].logs = append(e.logs, logsOf(pick(e.observed[p], repeats)))
		}
	}
	for i, e := range entries {
		var parts []estimate
		for _, logs := range e.logs {
			parts = append(parts, estimateOf(logs))
		}
		entries[i].Mean = math.Exp(pool(parts, Instances(a.Problems)).mean)
	}
	return len(entries[0].logs) > 0
}

// over estimates e's mean over the other's, pairing samples of the same problem and seed.
func (e Entry) over(other Entry, byProblem bool) estimate {
	parts := make([]estimate, len(e.logs))
	for p := range parts {
		parts[p] = paired(e.logs[p], other.logs[p])
	}
	return pool(parts, byProblem)
}
