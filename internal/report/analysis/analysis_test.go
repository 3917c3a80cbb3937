package analysis

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/results"
)

// Outcomes that stand among solve times in seconds.
const (
	timeout = -1 - iota
	crashed
	wrong
	unchecked
)

// experiment has a limit of 100 s. Each contender lists its samples by problem and then repeat.
func experiment(repeat int, contenders ...[]int) results.Experiment {
	e := results.Experiment{Plan: results.Plan{
		Problems:   make([]results.Problem, len(contenders[0])/repeat),
		Contenders: make([]results.Contender, len(contenders)),
		Timeout:    100 * time.Second,
		Repeat:     repeat,
	}}
	verdicts := map[int]compare.Verdict{timeout: compare.Timeout, crashed: compare.Crashed, wrong: compare.Wrong, unchecked: compare.Unchecked}
	for i := range contenders[0] {
		for c, outcomes := range contenders {
			s := results.Sample{Problem: i / repeat, Repeat: i % repeat, Contender: c}
			s.Verdict, s.Count, s.Stats.SolveTime = compare.Agree, big.NewInt(1), time.Duration(outcomes[i])*time.Second
			if outcomes[i] < 0 {
				s.Verdict, s.Stats.SolveTime = verdicts[outcomes[i]], time.Millisecond // faster than any answer
			}
			e.Samples = append(e.Samples, s)
		}
	}
	return e
}

func analysed(t *testing.T, e results.Experiment) *Analysis {
	t.Helper()
	a, err := New(e)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestARunHasItsWorstVerdict(t *testing.T) {
	a := analysed(t, experiment(3, []int{1, 1, 1, 1, unchecked, 1, unchecked, 1, timeout, timeout, crashed, 1, crashed, wrong, timeout}))
	for i, want := range []compare.Verdict{compare.Agree, compare.Unchecked, compare.Timeout, compare.Crashed, compare.Wrong} {
		r := a.Problems[i].Runs[0]
		if timed := i < 2; r.Verdict != want || r.Solved != timed || (r.Time > 0) != timed || (r.Relative > 0) != timed {
			t.Errorf("got %+v, want %s", r, want)
		}
	}
}

func TestMedianAndSpread(t *testing.T) {
	for _, c := range []struct {
		times  []int
		median time.Duration
		spread float64
	}{
		{[]int{10}, 10, 0},
		{[]int{30, 9, 10}, 10, 2},
		{[]int{12, 9, 8, 11, 13, 6}, 10, 0.4},
		{[]int{90, 10, 9, 10, 11, 10, 10, 12, 1, 10, 10}, 10, 0.1}, // the interval leaves out the extremes
	} {
		e := experiment(len(c.times), c.times)
		r := analysed(t, e).Problems[0].Runs[0]
		if r.Time != c.median*time.Second || math.Abs(r.Spread-c.spread) > 1e-9 {
			t.Errorf("%v: got %v ± %v", c.times, r.Time, r.Spread)
		}
		if r.Samples[0].Stats.SolveTime != time.Duration(c.times[0])*time.Second {
			t.Errorf("%v: the raw samples were sorted", c.times)
		}
	}
}

func TestEncodingCountsTowardsTime(t *testing.T) {
	e := experiment(1, []int{2}, []int{1})
	e.Samples[1].Stats.EncodeTime = 5 * time.Second
	if runs := analysed(t, e).Problems[0].Runs; runs[0].Relative != 1 || runs[1].Relative != 3 {
		t.Errorf("got %v and %v", runs[0].Relative, runs[1].Relative)
	}
}

func TestRanksOnAProblem(t *testing.T) {
	for name, c := range map[string]struct {
		times [][]int
		want  []int
	}{
		"one sample":     {[][]int{{1}, {9}}, []int{0, 0}},
		"too few":        {[][]int{{1, 2, 3}, {91, 92, 93}}, []int{1, 1}},
		"just enough":    {[][]int{{5, 6, 7, 8}, {1, 2, 3, 4}}, []int{2, 1}},
		"equal":          {[][]int{{1, 1, 1, 1}, {1, 1, 1, 1}}, []int{1, 1}},
		"tie, then last": {[][]int{{1, 3, 5, 7}, {2, 4, 6, 8}, {11, 12, 13, 14}}, []int{1, 1, 3}},
		"chain":          {[][]int{{1, 2, 3, 6}, {4, 5, 8, 9}, {7, 10, 11, 12}}, []int{1, 1, 1}},
		"a timeout":      {[][]int{{5, 6, 7, 8}, {1, 1, 1, timeout}}, []int{1, 0}},
	} {
		var got []int
		for _, r := range analysed(t, experiment(len(c.times[0]), c.times...)).Problems[0].Runs {
			got = append(got, r.Rank.Place)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestStandings(t *testing.T) {
	for name, c := range map[string]struct {
		repeat int
		times  [][]int
		want   string // solved/PAR-2/place of each
	}{
		"penalties":             {1, [][]int{{10, 30}, {10, timeout}, {crashed, 20}, {timeout, timeout}}, "2/20s/1 1/1m45s/1 1/1m50s/1 0/3m20s/0 "},
		"wrong disqualifies":    {1, [][]int{{9, 9}, {1, wrong}}, "2/9s/1 1/0s/0 "},
		"five problems":         {1, [][]int{{1, 1, 1, 1, 1}, {9, 9, 9, 9, 9}}, "5/1s/1 5/9s/1 "},
		"six problems":          {1, [][]int{{2, 3, 4, 5, 6, 70}, {1, 2, 3, 4, 5, 9}}, "6/15s/2 6/4s/1 "},
		"repeats as pairs":      {3, [][]int{{1, 1, 1, 1, 1, 1}, {9, 9, 9, 9, 9, 9}}, "2/1s/1 2/9s/2 "},
		"one timeout in three":  {3, [][]int{{5, timeout, 5}}, "0/1m10s/0 "},
		"fast but for one miss": {1, [][]int{{1, 1, 1, 1, 1, 1, 1, 1, 1, timeout}, slices.Repeat([]int{2}, 10)}, "9/20.9s/1 10/2s/1 "},
	} {
		got := ""
		for _, s := range analysed(t, experiment(c.repeat, c.times...)).Standings {
			got += fmt.Sprintf("%d/%v/%d ", s.Solved, s.PAR2, s.Rank.Place)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWinsShowThroughATie(t *testing.T) {
	noisy := append(slices.Repeat([]int{1}, 9), timeout)
	got := ""
	for _, s := range analysed(t, experiment(1, slices.Repeat([]int{2}, 10), slices.Repeat([]int{9}, 10), noisy)).Standings {
		got += fmt.Sprintf("%d/%d ", s.Rank.Place, s.Beats)
	}
	if want := "1/1 1/0 1/0 "; got != want {
		t.Errorf("place/beats: got %q, want %q", got, want)
	}
}

func TestNoLimitNoPenalty(t *testing.T) {
	e := experiment(1, slices.Repeat([]int{5}, 7), append(slices.Repeat([]int{crashed}, 6), 5))
	e.Plan.Timeout = 0
	if s := analysed(t, e).Standings; s[0].PAR2 != 5*time.Second || s[1].PAR2 != 0 || s[0].Rank.Place != 1 || s[1].Rank.Place != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestPairedTestKeepsItsLevel(t *testing.T) {
	const trials = 400
	rng := rand.New(rand.NewPCG(7, 7))
	for _, pairs := range []int{exactPairs, 100} {
		var byChance, found int
		for range trials {
			var a, b, slower []float64
			for range pairs {
				hardness := math.Exp(rng.NormFloat64())
				noisy := func() float64 { return hardness * (1 + rng.Float64()) }
				a, b, slower = append(a, noisy()), append(b, noisy()), append(slower, 2*noisy())
			}
			if scoresLower(a, b) || scoresLower(b, a) {
				byChance++
			}
			if found < 20 && scoresLower(a, slower) && !scoresLower(slower, a) {
				found++
			}
		}
		if byChance < trials*alpha/2 || byChance > trials*alpha*1.5 || found < 20 {
			t.Errorf("%d pairs: %d of %d equal contenders were separated, and %d unequal ones", pairs, byChance, trials, found)
		}
	}
}

func TestDisputedAnswersSolveNothing(t *testing.T) {
	e := experiment(1, []int{timeout}, []int{unchecked}, []int{unchecked})
	e.Samples[2].Count = big.NewInt(2)
	if a := analysed(t, e); !a.Problems[0].Disputed || a.Standings[1].Solved != 0 || a.Standings[2].PAR2 != 200*time.Second {
		t.Errorf("got %+v", a.Standings)
	}
	e.Samples[1].Unique = true // and so expected to count fewer
	if a := analysed(t, e); a.Problems[0].Disputed || a.Standings[1].Solved != 1 {
		t.Errorf("got %+v", a.Standings)
	}
}

func TestShares(t *testing.T) {
	e := experiment(1, []int{1, 1, timeout, timeout, 1}, []int{1, wrong, unchecked, timeout, 1})
	squares := []board.Square{{}, {Row: 1}}
	for i, c := range [][2]int{{8, 1}, {8, 2}, {8, 2}, {8, 2}, {9, 1}} {
		e.Plan.Problems[i].Board = testkit.Problem(t, c[0], board.Constraints{Blocked: squares[:c[1]]})
	}
	e.Samples[2].Count = big.NewInt(0)
	e.Samples[7].Valid.Count = 1
	want := []Share{{Class{8, "blocked", 1}, 1, 1, 0}, {Class{8, "blocked", 2}, 3, 1, 1}}
	if got := analysed(t, e).Shares; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSamplesMustMatchThePlan(t *testing.T) {
	stray, partial := experiment(1, []int{1}), experiment(1, []int{1}, []int{1})
	stray.Samples[0].Problem = 1
	partial.Samples = partial.Samples[:1]
	for _, e := range []results.Experiment{stray, partial} {
		if _, err := New(e); err == nil {
			t.Errorf("accepted %+v", e.Samples)
		}
	}
}
