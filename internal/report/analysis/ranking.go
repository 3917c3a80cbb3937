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
	Within    string    // the engine or the encoding that they share; empty for a metric of the formula
	Entries   []Entry   // best first, and those without a place last
}

// An Entry is a contender in a ranking.
type Entry struct {
	Contender    results.Contender
	Disqualified bool
	Unjudged     bool
	Hidden       bool    // by a filter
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

// Shown returns the entries that no filter hides.
func (r Ranking) Shown() []Entry {
	return slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return e.Hidden })
}

// Rankings ranks the encodings on each engine, and then the engines with each
// encoding. Where no two contenders share either, it ranks them all together.
// A metric of the formula gives one ranking, of the encodings.
func (a *Analysis) Rankings(m Metric, baselines []string) []Ranking {
	var rankings []Ranking
	add := func(r Ranking, members []int) {
		r.Entries = a.everyone.rank(members, m, baselines)
		for i, e := range r.Entries {
			r.Entries[i].Hidden = !slices.ContainsFunc(a.Plan.Contenders, func(c results.Contender) bool {
				return c.Encoding == e.Contender.Encoding && (m.OfFormula() || c.Engine == e.Contender.Engine)
			})
		}
		if len(r.Shown()) > 1 && r.Entries[0].Place > 0 {
			rankings = append(rankings, r)
		}
	}
	if m.OfFormula() {
		add(Ranking{Dimension: Encoding}, a.everyone.oneForEachEncoding(m))
		return rankings
	}
	contenders := a.everyone.Plan.Contenders
	// A baseline that uses no encoding, such as the reference, joins each ranking of engines.
	guests := indices(contenders, func(c results.Contender) bool { return c.Encoding == "" && isNamed(c, baselines) })
	for _, g := range a.everyone.Groups(Engine) {
		add(Ranking{Dimension: Encoding, Within: g.Name}, g.Contenders)
	}
	for _, g := range a.everyone.Encodings() {
		add(Ranking{Dimension: Engine, Within: g.Name}, append(g.Contenders, guests...))
	}
	if len(rankings) == 0 {
		add(Ranking{}, indices(contenders, func(results.Contender) bool { return true }))
	}
	return rankings
}

// oneForEachEncoding returns, for each encoding, the contender that has a figure on most problems.
func (a *Analysis) oneForEachEncoding(m Metric) (contenders []int) {
	measured := func(c int) int {
		return len(indices(a.Problems, func(p Problem) bool { return a.Cell(p.Runs[c:c+1], m).Finite() }))
	}
	for _, g := range a.Encodings() {
		contenders = append(contenders, slices.MaxFunc(g.Contenders, func(x, y int) int { return cmp.Compare(measured(x), measured(y)) }))
	}
	return contenders
}

func (a *Analysis) rank(members []int, m Metric, baselines []string) []Entry {
	var placed, others []Entry
	for _, c := range members {
		e, measured := a.entry(c, m)
		switch {
		case e.Disqualified || e.Unjudged:
			others = append(others, e)
		case measured:
			placed = append(placed, e)
		case m == Time && e.Censored > 0:
			others = append(others, e)
		}
	}
	if len(placed) == 0 {
		return nil
	}
	a.takeLogs(placed)
	if len(placed[0].logs) == 0 {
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
	e = Entry{Contender: a.Plan.Contenders[contender], Unjudged: a.Standings[contender].Unjudged}
	for _, p := range a.Problems {
		e.Disqualified = p.Runs[contender].DisqualifiedIn(m)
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
// have a figure for.
func (a *Analysis) takeLogs(entries []Entry) {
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
}

// over estimates e's mean over the other's, pairing samples of the same problem and seed.
func (e Entry) over(other Entry, byProblem bool) estimate {
	parts := make([]estimate, len(e.logs))
	for p := range parts {
		parts[p] = paired(e.logs[p], other.logs[p])
	}
	return pool(parts, byProblem)
}
