package report

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/plots/chart"
	"queens.test/queens.git/internal/report/render"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/results"
)

var (
	native    = results.Contender{Engine: "native"}
	gini      = results.Contender{Engine: "gini", Encoding: "pairwise", Version: "v1.0.1"}
	gophersat = results.Contender{Engine: "gophersat", Encoding: "sequential", Version: "v1.4.0"}
)

func emptyBoards(t testing.TB, sizes ...int) []results.Problem {
	var problems []results.Problem
	for _, n := range sizes {
		problems = append(problems, results.Problem{Name: fmt.Sprint(n), Board: testkit.Empty(t, n)})
	}
	return problems
}

// madeUp fills the plan with samples that agree on 92 solutions, each contender
// slower than the one before, and lets change alter each of them.
func madeUp(plan results.Plan, change func(s *results.Sample)) results.Experiment {
	plan.Repeat, plan.Timeout, plan.Threads = max(1, plan.Repeat), time.Minute, 1
	if plan.Goal == "" {
		plan.Goal = compare.All
	}
	e := results.Experiment{Plan: plan, Origin: results.Origin{
		Command: []string{"queens", "compare", "--solver", "my solver {cnf}"},
		Version: "v1.0.0", CPU: "Example CPU", Date: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
	}}
	for p, problem := range plan.Problems {
		n := int64(problem.Board.Size())
		for repeat := range plan.Repeat {
			for c, contender := range plan.Contenders {
				s := results.Sample{Problem: p, Contender: c, Repeat: repeat, CPU: e.Origin.CPU, Jobs: 1}
				s.Verdict, s.Count = compare.Agree, big.NewInt(92)
				s.Stats.SolveTime = time.Duration((1+c*c*9)*(100+3*repeat+p%97)) << min(n, 20) * 10
				s.Stats.PeakMemory = int64(9+c) << 20
				if width := int64(len(contender.Encoding)); width > 0 {
					s.Stats.Variables, s.Stats.Clauses, s.Stats.Parts = n*n, n*n*n*width/4, 1
					s.Stats.EncodeTime = time.Duration(s.Stats.Clauses * 50)
				}
				if change != nil {
					change(&s)
				}
				e.Samples = append(e.Samples, s)
			}
		}
	}
	return e
}

func stop(s *results.Sample, v compare.Verdict, detail string) {
	s.Verdict, s.Detail, s.Count = v, detail, nil
}

func simple(t testing.TB) results.Experiment {
	return madeUp(results.Plan{Problems: emptyBoards(t, 8), Contenders: []results.Contender{native, gini, gophersat}}, nil)
}

// repeated has a split formula, a timeout in one repeat, and two contenders as fast as each other.
func repeated(t testing.TB) results.Experiment {
	twin := results.Contender{Engine: "gini", Encoding: "bimander", Version: "v1.0.1"}
	plan := results.Plan{Problems: emptyBoards(t, 8, 12), Contenders: []results.Contender{native, gini, twin, gophersat}, Repeat: 6}
	return madeUp(plan, func(s *results.Sample) {
		s.Jobs, s.Count = 2, big.NewInt([]int64{92, 14200}[s.Problem])
		if s.Contender == 2 {
			s.Stats.SolveTime = s.Stats.SolveTime / 37 * 10 * time.Duration(98+4*(s.Repeat%2)) / 100
		}
		if s.Contender > 0 && s.Problem == 1 {
			s.Stats.Parts, s.Stats.SplitTime = 56, 4*time.Millisecond
		}
		if s.Contender == 3 {
			s.Stats.Conflicts, s.Stats.Decisions = 1200, 3400
		}
		if s.Contender == 3 && s.Problem == 1 && s.Repeat == 4 {
			stop(s, compare.Timeout, "stopped after 1m0s")
			s.Valid.Count = 9000
		}
	})
}

// faulty has every kind of faulty board, a crash, and given queens that clash.
func faulty(t testing.TB) results.Experiment {
	clashing := testkit.Problem(t, 4, board.Constraints{Queens: []board.Square{{}, {Row: 2, Col: 2}}})
	plan := results.Plan{
		Problems:   append(emptyBoards(t, 6), results.Problem{Name: "boards/clash.txt", Board: clashing}),
		Contenders: []results.Contender{native, gini, {Engine: "./solver --fast {cnf}", Command: true, Encoding: "pairwise"}},
		Seeds:      []uint64{1<<63 + 1},
	}
	return madeUp(plan, func(s *results.Sample) {
		s.Count = big.NewInt([]int64{4, 0}[s.Problem])
		if s.Contender == 2 && s.Problem == 0 {
			s.Verdict, s.Detail = compare.Wrong, "the solutions differ from the reference's"
			s.Missing = compare.Boards{Count: 2, Queens: board.Solution{1, 3, 5, 0, 2, 4}.Queens()}
			s.Duplicate = compare.Boards{Count: 1, Queens: board.Solution{2, 5, 1, 4, 0, 3}.Queens()}
			s.Invalid = compare.Boards{Count: 1, Queens: board.Solution{1, 3, 5, 0, 4, 2}.Queens(),
				Marks: []board.Square{{Row: 1, Col: 3}, {Row: 2, Col: 5}}, Reason: "a made-up rule is broken"}
		}
		if s.Contender == 2 && s.Problem == 1 {
			stop(s, compare.Crashed, "signal: segmentation fault\n\tin propagate()\n")
		}
	})
}

// transition has instances with 1 to 12 excluded diagonals, ever fewer of them satisfiable.
func transition(t testing.TB, instances int) results.Experiment {
	plan := results.Plan{Goal: compare.First, Contenders: []results.Contender{native, gini, gophersat}}
	var excluded []board.Diagonal
	for d := range 12 {
		excluded = append(excluded, board.Diagonal{Index: d})
		p := testkit.Problem(t, 10, board.Constraints{Excluded: excluded})
		for i := range instances {
			plan.Problems = append(plan.Problems, results.Problem{Name: fmt.Sprintf("diag-%d.param:%d", i, d+1), Board: p})
		}
	}
	return madeUp(plan, func(s *results.Sample) {
		s.Count = big.NewInt(0)
		if d, i := s.Problem/instances, s.Problem%instances; 8*i < (10-d)*instances {
			s.Count = big.NewInt(1)
		}
		if s.Contender == 2 && s.Problem%7 == 0 {
			stop(s, compare.Timeout, "stopped after 1m0s")
		}
	})
}

// crowded has 20 contenders on 9 sizes.
func crowded(t testing.TB) results.Experiment {
	plan := results.Plan{Problems: emptyBoards(t, 4, 5, 6, 7, 8, 9, 10, 11, 12), Contenders: []results.Contender{native}}
	for _, engine := range []string{"gini", "gophersat", "cadical", "minisat"} {
		for _, encoding := range []string{"pairwise", "sequential+cols", "product", "commander:4", "sequential+cols+unique"} {
			plan.Contenders = append(plan.Contenders, results.Contender{Engine: engine, Encoding: encoding})
		}
	}
	plan.Contenders = plan.Contenders[:20]
	return madeUp(plan, func(s *results.Sample) {
		s.Unique = strings.HasSuffix(plan.Contenders[s.Contender].Encoding, "unique")
		if s.Stats.SolveTime > 8*time.Second {
			stop(s, compare.Timeout, "stopped after 1m0s")
		}
	})
}

// markup is text that means something to a terminal, a browser, a spreadsheet, Markdown or TeX.
const markup = "=1+1 <script>alert(1)</script> \x1b[31m | *a* `b` [c](d) \\end{tabular} ^^M & % $ # _ ~ \" 女王 é \xff\u202e\n# x"

// awkward has markup in every string, long names and the widest figures.
func awkward(t testing.TB) results.Experiment {
	long := strings.Repeat("/very/long", 15)
	plan := results.Plan{Problems: emptyBoards(t, 27, 50, 5000), Repeat: 2, Contenders: []results.Contender{
		native,
		{Engine: markup, Encoding: "sequential+cols+unique", Version: markup},
		{Engine: long + " --seed=1 " + long, Encoding: "sequential+cols"},
		{Engine: long + " --seed=2 " + long, Encoding: "sequential+cols"},
	}}
	plan.Problems[0].Name, plan.Problems[1].Name, plan.Problems[2].Name = "["+markup, "*"+long, markup
	e := madeUp(plan, func(s *results.Sample) {
		s.Count, s.CPU = big.NewInt(234907967154122528), markup+fmt.Sprint(s.Repeat)
		s.Stats.Conflicts = 1 << 40
		switch {
		case s.Problem == 1 && s.Contender == 2:
			stop(s, compare.Wrong, markup+strings.Repeat(long, 9))
			s.Invalid = compare.Boards{Count: 1, Queens: make(board.Solution, 60).Queens(), Reason: markup}
		case s.Problem == 2 && s.Contender == 1:
			stop(s, compare.OutOfMemory, markup)
		}
	})
	e.Origin.Command = append(e.Origin.Command, markup)
	return e
}

// written returns the report as it goes to a file.
func written(t testing.TB, e results.Experiment, f Format, opts content.Options) string {
	t.Helper()
	return onScreen(t, e, f, opts, render.Screen{})
}

func onScreen(t testing.TB, e results.Experiment, f Format, opts content.Options, screen render.Screen) string {
	t.Helper()
	var out strings.Builder
	r, err := OfStudy(e, opts)
	if err == nil {
		err = r.Write(&out, f, screen)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// plotted returns the plots of a study by their names, and those names in order.
func plotted(t testing.TB, e results.Experiment, opts content.Options) (byName map[string]chart.Chart, names []string) {
	t.Helper()
	r, err := OfStudy(e, opts)
	if err != nil {
		t.Fatal(err)
	}
	byName = make(map[string]chart.Chart)
	for _, p := range r.plots() {
		byName[p.Name], names = p.Chart, append(names, p.Name)
	}
	return byName, names
}

// encodingStudy has four encodings on two engines. On gini, compact is the best
// by a quarter, and sequential is erratic; on cadical, bitwise and compact are alike.
func encodingStudy(t testing.TB) results.Experiment {
	plan := results.Plan{Goal: compare.First, Problems: emptyBoards(t, 20, 40, 100), Contenders: []results.Contender{native}, Repeat: 7}
	plan.Seeds = []uint64{1, 2, 3, 4, 5, 6, 7}
	for _, engine := range []string{"gini", "cadical"} {
		for _, encoding := range []string{"pairwise+cols", "sequential+cols", "bitwise+cols", "compact+cols"} {
			plan.Contenders = append(plan.Contenders, results.Contender{Engine: engine, Encoding: encoding})
		}
	}
	slowness := []float64{0.01, 3, 1.5, 1.25, 1, 4, 3, 2, 2}
	rng := rand.New(rand.NewPCG(1, 1))
	return madeUp(plan, func(s *results.Sample) {
		n, noise := float64(plan.Problems[s.Problem].Board.Size()), 0.1
		if s.Contender == 2 {
			noise = 1.5
		}
		s.Count, s.Stats.EncodeTime = big.NewInt(1), time.Duration(s.Stats.Clauses/100)
		s.Stats.SolveTime = time.Duration(300*n*n*slowness[s.Contender]*math.Exp(noise*rng.NormFloat64())) / 100 * 100
		if s.Contender > 4 {
			s.Stats.Conflicts, s.Stats.Decisions = int64(s.Contender-5)*int64(n), int64(n*n)
		}
		if s.Contender == 2 && s.Problem == 2 && s.Repeat == 0 {
			stop(s, compare.Timeout, "stopped after 1m0s")
		}
	})
}

// foreign has two encoder programs on two engines, of which one is wrong on the last problem.
func foreign(t testing.TB) results.Experiment {
	plan := results.Plan{Goal: compare.First, Problems: emptyBoards(t, 5, 6), Contenders: []results.Contender{native}, Repeat: 3}
	for _, engine := range []string{"gini", "cadical"} {
		for _, encoding := range []string{"pairwise", "mine", "broken"} {
			c := results.Contender{Engine: engine, Encoding: encoding}
			if encoding != "pairwise" {
				c.Encoder = &results.Encoder{Version: "sha256:" + encoding}
			}
			plan.Contenders = append(plan.Contenders, c)
		}
	}
	return madeUp(plan, func(s *results.Sample) {
		s.Count = big.NewInt(1)
		switch encoding := plan.Contenders[s.Contender].Encoding; {
		case encoding == "broken" && s.Problem == 1:
			stop(s, compare.WrongFormula, "the encoder broken lets two queens share a diagonal")
			s.Audit, s.EncoderTime, s.Stats = results.Faulty, time.Second, compare.Stats{}
			s.Invalid = compare.Boards{Count: 1, Queens: board.Solution{1, 3, 5, 0, 4, 2}.Queens()}
		case encoding == "mine" || encoding == "broken":
			s.Audit, s.EncoderTime, s.Stats.EncodeTime = []results.Audit{results.Proved, results.Unproved}[s.Problem], time.Second, time.Hour
		}
	})
}

// slowed is the study with gini's compact encoding half as slow again, and with the changes.
func slowed(t testing.TB, change func(*results.Sample)) results.Experiment {
	e := encodingStudy(t)
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range e.Samples {
		s := &e.Samples[i]
		factor := math.Exp(0.03 * rng.NormFloat64())
		if s.Contender == 4 {
			factor *= 1.5
		}
		s.Stats.SolveTime = time.Duration(factor*float64(s.Stats.SolveTime)) / 100 * 100
		change(s)
	}
	return e
}
