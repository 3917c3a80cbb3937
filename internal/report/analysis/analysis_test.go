package analysis

import (
	"fmt"
	"math"
	"math/big"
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

func TestStandings(t *testing.T) {
	for name, c := range map[string]struct {
		repeat int
		times  [][]int
		want   string // solved/PAR-2 of each
	}{
		"penalties":            {1, [][]int{{10, 30}, {10, timeout}, {crashed, 20}, {timeout, timeout}}, "2/20s 1/1m45s 1/1m50s 0/3m20s "},
		"wrong disqualifies":   {1, [][]int{{9, 9}, {1, wrong}}, "2/9s 1/0s "},
		"one timeout in three": {3, [][]int{{5, timeout, 5}}, "0/1m10s "},
	} {
		got := ""
		for _, s := range analysed(t, experiment(c.repeat, c.times...)).Standings {
			got += fmt.Sprintf("%d/%v ", s.Solved, s.PAR2)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoLimitNoPenalty(t *testing.T) {
	e := experiment(1, slices.Repeat([]int{5}, 7), append(slices.Repeat([]int{crashed}, 6), 5))
	e.Plan.Timeout = 0
	if s := analysed(t, e).Standings; s[0].PAR2 != 5*time.Second || s[1].PAR2 != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestAnEncoderThatCouldNotBeJudgedHasNoRank(t *testing.T) {
	e := experiment(1, []int{9, 9}, []int{1, 1})
	e.Plan.Contenders[1].Encoder = new(results.Encoder)
	e.Samples[1].Audit, e.Samples[3].Verdict = results.Proved, compare.Unsupported
	a := analysed(t, e)
	if last := a.Rankings(Time, nil)[0].Entries[1]; !last.Unjudged || last.Place != 0 || a.Standings[1].PAR2 != 0 {
		t.Errorf("got %+v with %+v", last, a.Standings[1])
	}
}

func TestZeroIsAFigureOnlyWhereItWasCounted(t *testing.T) {
	for _, c := range []struct {
		stats  compare.Stats
		metric Metric
		known  bool
	}{
		{compare.Stats{}, Conflicts, false},
		{compare.Stats{CountsConflicts: true}, Conflicts, true},
		{compare.Stats{CountsConflicts: true}, Decisions, true},
		{compare.Stats{CountsConflicts: true, Conflicts: 50}, Decisions, false},
		{compare.Stats{CountsConflicts: true}, "propagations", false},
	} {
		if value, known := c.metric.Definition().read(c.stats); value != 0 || known != c.known {
			t.Errorf("%s of %+v: got %v, %v", c.metric, c.stats, value, known)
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
