package analysis

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/results"
)

// A Run is one contender on one problem, with all its repeats.
type Run struct {
	Contender results.Contender
	Samples   []*results.Sample
	Worst     *results.Sample // the first sample with the worst verdict
	Verdict   compare.Verdict // of Worst

	// These are medians. SolveTime and SplitTime are 0 unless every sample gave an answer.
	EncodeTime, SolveTime, SplitTime time.Duration
	Parts                            int64
	PeakMemory                       int64 // the highest of any sample

	// Time is the median of encoding and solving together, or 0 without an answer.
	Time time.Duration
	// Spread is how far the solve times reach from their median, as a share of it.
	Spread float64
	// Low and High are the ends of that reach, or 0 for a single sample.
	Low, High time.Duration

	Solved   bool    // every sample gave an answer that nothing contradicts
	Relative float64 // Time over that of the fastest on the problem; 0 unless solved

	Disqualified bool // the contender or its formula was at fault, here or on another problem
	Reference    bool
	// Constructed is set if the reference built its board without a search, as it
	// can on an empty board. Its time is then no measure for the others.
	Constructed bool

	BadEncoding bool // its encoder failed, here or on another problem

	disputed bool // as its problem
}

func newRun(contender results.Contender, samples []*results.Sample) Run {
	worst := slices.MaxFunc(samples, func(a, b *results.Sample) int {
		return cmp.Compare(severity(a.Verdict), severity(b.Verdict))
	})
	r := Run{Contender: contender, Samples: samples, Worst: worst, Verdict: worst.Verdict}
	r.Parts = measuredMedian(samples, func(s compare.Stats) int64 { return s.Parts })
	r.EncodeTime = measuredMedian(samples, func(s compare.Stats) time.Duration { return s.EncodeTime })
	for _, s := range samples {
		r.PeakMemory = max(r.PeakMemory, s.Stats.PeakMemory)
	}
	if answered(r.Verdict) {
		r.SolveTime = measuredMedian(samples, solveTime)
		r.SplitTime = measuredMedian(samples, func(s compare.Stats) time.Duration { return s.SplitTime })
		r.Time = measuredMedian(samples, totalTime)
		if times := measured(samples, solveTime); len(times) > 1 {
			low, median, high := interval(times)
			r.Low, r.High, r.Spread = time.Duration(low), time.Duration(high), max(high-median, median-low)/median
		}
	}
	return r
}

// DisqualifiedIn reports whether a fault takes the run out of a comparison by m.
// A solver's wrong answer says nothing against the size of its formula.
func (r Run) DisqualifiedIn(m Metric) bool {
	return r.BadEncoding || r.Disqualified && !m.OfFormula()
}

// Median returns the median of the metric over the samples that have it, and
// whether any has. A run that was stopped has no times.
func (r Run) Median(m Metric) (float64, bool) {
	d := m.Definition()
	if d.Unit == Nanoseconds && !answered(r.Verdict) {
		return 0, false
	}
	var values []float64
	for _, s := range r.Samples {
		if value, known := d.read(s.Stats); known {
			values = append(values, value)
		}
	}
	return Median(values), len(values) > 0
}

func solveTime(s compare.Stats) time.Duration { return s.SolveTime }

func totalTime(s compare.Stats) time.Duration { return s.EncodeTime + s.SolveTime }

// BlamesFormula reports a fault of an encoder or a preprocessor, and not of the engine.
func BlamesFormula(v compare.Verdict) bool {
	return v == compare.WrongFormula || v == compare.NoFormula
}

func answered(v compare.Verdict) bool { return v == compare.Agree || v == compare.Unchecked }

// severity counts a verdict that is unknown here as unsupported: it is no answer either.
func severity(v compare.Verdict) int {
	order := []compare.Verdict{compare.Agree, compare.Unchecked, compare.Unsupported,
		compare.Timeout, compare.OutOfMemory, compare.NoFormula, compare.Unreadable, compare.Crashed, compare.WrongFormula, compare.Wrong}
	if !slices.Contains(order, v) {
		v = compare.Unsupported
	}
	return slices.Index(order, v)
}

// disputed reports whether unchecked samples differ in their counts.
func (p *Problem) disputed() bool {
	var all, unique *big.Int
	for _, r := range p.Runs {
		for _, s := range r.Samples {
			if s.Verdict != compare.Unchecked || s.Count == nil || s.UpToSymmetry && s.Count.Sign() > 0 {
				continue
			}
			seen := &all
			if s.Unique {
				seen = &unique
			}
			if *seen != nil && (*seen).Cmp(s.Count) != 0 {
				return true
			}
			*seen = s.Count
		}
	}
	return all != nil && unique != nil && all.Sign() != unique.Sign()
}

// Verdict returns the worst verdict of the samples, or agree if there are none.
func Verdict(samples []results.Sample) compare.Verdict {
	worst := compare.Agree
	for _, s := range samples {
		worst = worse(worst, s.Verdict)
	}
	return worst
}

func worse(a, b compare.Verdict) compare.Verdict {
	if severity(b) > severity(a) {
		return b
	}
	return a
}
