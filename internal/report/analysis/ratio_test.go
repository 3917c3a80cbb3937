package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/results"
)

// A noise is a kind of run time: the factor on a problem's typical one.
type noise func(*rand.Rand) float64

var noises = map[string]noise{
	"steady":      func(rng *rand.Rand) float64 { return 1 + 0.1*rng.Float64() },
	"log-normal":  func(rng *rand.Rand) float64 { return math.Exp(rng.NormFloat64()) },
	"heavy tails": func(rng *rand.Rand) float64 { return math.Pow(rng.Float64(), -2) }, // some time out
	"two levels":  func(rng *rand.Rand) float64 { return float64(1+rng.IntN(2)) + 0.02*rng.Float64() },
}

// simulated has the reference, and an encoding on one engine for each slowness.
func simulated(t *testing.T, rng *rand.Rand, of noise, problems, repeat int, slowness ...float64) results.Experiment {
	plan := results.Plan{Timeout: 100 * time.Second, Repeat: repeat, Contenders: []results.Contender{{Engine: "native"}}}
	for c := range slowness {
		plan.Contenders = append(plan.Contenders, results.Contender{Engine: "solver", Encoding: string(rune('a' + c))})
	}
	var samples []results.Sample
	for p := range problems {
		plan.Problems = append(plan.Problems, results.Problem{Board: testkit.Empty(t, p+1)})
		for r := range repeat {
			for c, factor := range append([]float64{1}, slowness...) {
				s := results.Sample{Problem: p, Repeat: r, Contender: c}
				seconds := min(float64(p+1)*factor*of(rng), plan.Timeout.Seconds())
				s.Verdict, s.Stats.SolveTime = compare.Agree, time.Duration(seconds*1e9)
				if s.Stats.SolveTime == plan.Timeout {
					s.Verdict = compare.Timeout
				}
				samples = append(samples, s)
			}
		}
	}
	return results.Experiment{Plan: plan, Samples: samples}
}

// falseRate fails if chance finds a difference clearly more often than alpha.
func falseRate(t *testing.T, differs func(rng *rand.Rand, of noise, problems, repeat int) bool) {
	const trials = 200
	most := alpha*trials + 2.5*math.Sqrt(alpha*(1-alpha)*trials)
	for name, of := range noises {
		for _, shape := range [][2]int{{1, MinTestSamples}, {3, 2}, {8, 1}, {4, 7}} {
			rng, found := rand.New(rand.NewPCG(3, 4)), 0
			for range trials {
				if differs(rng, of, shape[0], shape[1]) {
					found++
				}
			}
			t.Logf("%s, %v: %.1f%%", name, shape, 100*float64(found)/trials)
			if float64(found) > most {
				t.Errorf("%s, %v problems and repeats: a difference in %d of %d studies of equals", name, shape, found, trials)
			}
		}
	}
}

func TestEqualContendersTie(t *testing.T) {
	falseRate(t, func(rng *rand.Rand, of noise, problems, repeat int) bool {
		entries := analysed(t, simulated(t, rng, of, problems, repeat, 1, 1, 1, 1)).Rankings(Time, nil)[0].Entries
		return slices.ContainsFunc(entries, func(e Entry) bool { return len(e.Ties) < len(entries)-1 })
	})
}

func compared(t *testing.T, before, after results.Experiment) Changes {
	t.Helper()
	changes, err := Compare(analysed(t, before), analysed(t, after), Time)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func TestEqualStudiesShowNoChange(t *testing.T) {
	falseRate(t, func(rng *rand.Rand, of noise, problems, repeat int) bool {
		before, after := simulated(t, rng, of, problems, repeat, 1, 1), simulated(t, rng, of, problems, repeat, 1, 1)
		if rng.IntN(2) == 0 {
			before.Plan.Seeds, after.Plan.Seeds = make([]uint64, repeat), make([]uint64, repeat)
		}
		c := compared(t, before, after)
		return c.Mean.Ratio.Significant() ||
			slices.ContainsFunc(c.Contenders, func(c ContenderChange) bool { return c.Mean.Ratio.Significant() }) ||
			slices.ContainsFunc(c.Runs(), func(r RunChange) bool { return r.Ratio.Significant() })
	})
}

func TestASolverSlowedByHalfIsFound(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	c := compared(t, simulated(t, rng, noises["steady"], 4, 5, 1, 1), simulated(t, rng, noises["steady"], 4, 6, 1, 1.5))
	same, slower := c.Contenders[1], c.Contenders[2]
	if r := slower.Mean.Ratio; !r.Significant() || r.Low > 1.5 || r.High < 1.5 || r.Low < 1.4 || same.Mean.Ratio.Significant() {
		t.Errorf("got %+v and %+v", r, same.Mean.Ratio)
	}
	if slices.ContainsFunc(slower.Runs, func(r RunChange) bool { return !r.Ratio.Significant() }) {
		t.Errorf("got %+v", slower.Runs)
	}
}

func TestSeedsPairTheSamples(t *testing.T) {
	before, after := experiment(6, []int{1, 10, 2, 40, 4, 20}), experiment(6, []int{2, 21, 4, 79, 8, 41})
	if compared(t, before, after).Mean.Ratio.Significant() {
		t.Error("without seeds, the luck of the shuffles should hide the change")
	}
	before.Plan.Seeds, after.Plan.Seeds = []uint64{1, 2, 3, 4, 5, 6}, []uint64{1, 2, 3, 4, 5, 6}
	if !compared(t, before, after).Mean.Ratio.Significant() {
		t.Error("with the same seeds, the change is not found")
	}
}

func TestAHigherLimitIsNoSlowdown(t *testing.T) {
	before, after := experiment(5, []int{5, timeout, timeout, timeout, timeout}), experiment(5, []int{5, 90, 91, 92, timeout})
	before.Plan.Timeout = 10 * time.Second
	if r := compared(t, before, after).Mean.Ratio; math.Abs(r.Value-1) > 1e-9 || !r.AtLeast || !r.AtMost {
		t.Errorf("got %+v", r)
	}
}

func TestANoisyContenderHidesNothing(t *testing.T) {
	e := experiment(6, []int{9, 9, 10, 9, 9, 10}, []int{1, timeout, 1, 50, 2, 1}, []int{3, 3, 3, 4, 3, 3}, []int{1, 1, 1, 1, 1, wrong})
	var places []int
	entries := analysed(t, e).Rankings(Time, nil)[0].Entries
	for _, e := range entries {
		places = append(places, e.Place)
	}
	best, noisy, last := entries[0], entries[1], entries[2]
	if !slices.Equal(places, []int{1, 2, 3, 0}) || !slices.Equal(best.Ties, []int{2}) || !slices.Equal(noisy.Ties, []int{1, 3}) {
		t.Errorf("got %+v", entries)
	}
	if want := math.Pow(100*50*2, 1.0/6) * 1e9; math.Abs(noisy.Mean/want-1) > 1e-9 || !noisy.Ratio.AtLeast || last.Ratio.AtLeast || last.Ratio.Low <= 1 {
		t.Errorf("got %+v and %+v", noisy, last)
	}
}

// The values are those of Student's tables: t(0.975, 4) = 2.776 and t(0.995, 4) = 4.604.
func TestIntervals(t *testing.T) {
	e := estimateOf([]float64{1, 2, 3, 4, 5})
	for tests, critical := range map[int]float64{1: 2.776, 5: 4.604} {
		r := e.ratio(tests)
		if got := (math.Log(r.High) - 3) / math.Sqrt(0.5); math.Abs(got-critical) > 1e-3 || r.Significant() != (r.Low > 1) {
			t.Errorf("%d tests: got %+v, which is t = %v", tests, r, got)
		}
	}
	if pooled := pool([]estimate{estimateOf([]float64{1, 4}), estimateOf([]float64{2, 3, 5})}, false); math.Abs(pooled.variance-e.variance) > 1e-12 || pooled.freedom != 4 {
		t.Errorf("got %+v, want %+v", pooled, e)
	}
}

func TestRepeatsOfInstancesAreNoEvidence(t *testing.T) {
	luck := func(times ...int) (all []int) {
		for _, seconds := range times {
			all = append(all, slices.Repeat([]int{seconds}, 20)...)
		}
		return all
	}
	if best := analysed(t, experiment(20, luck(5, 5, 5, 5, 5), luck(9, 9, 9, 3, 9))).Rankings(Time, nil)[0].Entries[0]; len(best.Ties) != 1 {
		t.Errorf("four wins in five instances are taken for a difference: %+v", best.Ratio)
	}
}

func TestAFilterChangesNoFigure(t *testing.T) {
	rng, two := rand.New(rand.NewPCG(8, 9)), Filter{Encodings: []string{"a", "b"}}
	for range 50 {
		study := func(b float64) *Analysis {
			return analysed(t, simulated(t, rng, noises["log-normal"], 3, 5, 1, b, 1, 2, 3))
		}
		before, after := study(2), study(5)
		whole, shown := before.Rankings(Time, nil)[0], before.Select(two).Rankings(Time, nil)[0].Shown()
		for _, e := range shown {
			if was := whole.Entries[e.Place-1]; len(shown) != 2 || was.Contender != e.Contender || was.Ratio != e.Ratio || !slices.Equal(was.Ties, e.Ties) {
				t.Fatalf("%+v became %+v", was, e)
			}
		}
		all, errAll := Compare(before, after, Time)
		some, errSome := Compare(before.Select(two), after.Select(two), Time)
		if errAll != nil || errSome != nil || all.Contenders[2].Mean != some.Contenders[1].Mean {
			t.Fatalf("%+v became %+v: %v, %v", all.Contenders[2].Mean, some.Contenders[1].Mean, errAll, errSome)
		}
	}
}
