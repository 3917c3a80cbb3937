package incremental_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/run"
)

const patience, hangTime = time.Hour, 10 * time.Hour

func runCase(ctx context.Context, t *testing.T, solver incremental.Solver, seed uint64, index int) (incremental.Result, error) {
	c, err := incremental.NewCase(rand.New(rand.NewPCG(seed, uint64(index))), index, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c.Run(ctx, solver)
}

func mustRun(t *testing.T, solver incremental.Solver, seed uint64, index int) incremental.Result {
	t.Helper()
	result, err := runCase(t.Context(), t, solver, seed, index)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantCleared(t *testing.T, newSolver func() backends.Solver, cases int) {
	t.Helper()
	satisfiable, unsatisfiable := 0, 0
	for index := range cases {
		result := mustRun(t, incremental.Solver{New: newSolver, Timeout: patience}, 1, index)
		if result.Verdict != run.Agree {
			t.Fatalf("case %d: %+v", index, result.Outcome)
		}
		satisfiable, unsatisfiable = satisfiable+result.Satisfiable, unsatisfiable+result.Unsatisfiable
	}
	if min(satisfiable, unsatisfiable) < 5*cases {
		t.Errorf("only %d SAT and %d UNSAT answers", satisfiable, unsatisfiable)
	}
}

// wantCaught returns the reduced failure, which it has seen written, read and run again.
func wantCaught(t *testing.T, solver incremental.Solver, want fault.Kind, calls int) (small incremental.Result) {
	t.Helper()
	for index := 0; index < 20 && !small.Verdict.Fault(); index++ {
		small = mustRun(t, solver, 1, index)
	}
	if !small.Verdict.Fault() || small.Findings[0].Kind != want {
		t.Fatalf("got %+v; want %s", small.Outcome, want)
	}
	symptom := small.Findings[0].Symptom
	trace := incremental.Reduce(t.Context(), small.Trace, func(candidate incremental.Trace) (incremental.Trace, bool) {
		result, _ := candidate.Run(t.Context(), solver)
		_, fails := result.Find(symptom)
		return result.Trace, fails
	})
	if trace.Calls() > calls {
		t.Errorf("%d calls, want at most %d:\n%v", trace.Calls(), calls, trace)
	}
	small, err := replay(t, solver, trace.File("a comment\nof two lines"))
	if _, fails := small.Find(symptom); !fails || small.Trace.String() != trace.String() {
		t.Fatalf("the replay gives %+v, %v", small, err)
	}
	if right, err := trace.Run(t.Context(), incremental.Solver{New: gini.New, Timeout: patience}); right.Verdict != run.Agree {
		t.Errorf("a right solver gives %+v, %v", right.Outcome, err)
	}
	return small
}

func TestGiniIsCleared(t *testing.T) {
	if !(incremental.Solver{New: gini.New}).TakesAssumptions() || (incremental.Solver{New: gophersat.New}).TakesAssumptions() {
		t.Error("gini offers assumptions, and gophersat does not")
	}
	wantCleared(t, gini.New, 40)
}

// A planted solver is gini with the fault of that name.
type planted struct {
	backends.Assumer
	fault  string
	solves int
	next   []cnf.Lit
	stuck  bool
}

func plant(fault string) incremental.Solver {
	return incremental.Solver{Timeout: patience, New: func() backends.Solver {
		return &planted{Assumer: gini.New().(backends.Assumer), fault: fault}
	}}
}

func (p *planted) AddClause(lits ...cnf.Lit) {
	switch late := p.solves > 0; {
	case late && len(lits) == 1 && p.fault == "loses late units":
	case late && len(lits) > 3 && p.fault == "cuts late clauses":
		p.Assumer.AddClause(lits[:3]...)
	case late && p.fault == "panics at a late clause":
		panic("planted")
	case p.fault == "a clause ends assumptions":
		p.next = nil
		fallthrough
	default:
		p.Assumer.AddClause(lits...)
	}
}

func (p *planted) Assume(lits ...cnf.Lit) { p.next = append(p.next, lits...) }

func (p *planted) Solve(ctx context.Context) (cnf.Model, bool, error) {
	assumed := p.next
	p.next = nil
	switch p.solves++; {
	case p.fault == "keeps assumptions":
		p.next = assumed
	case p.fault == "takes six assumptions":
		assumed = assumed[:min(6, len(assumed))]
	case p.fault == "solves once" && p.solves > 1:
		return nil, false, errors.ErrUnsupported
	case p.fault == "solves once":
		assumed = nil
	case p.fault == "gives up":
		return nil, false, context.DeadlineExceeded
	case p.fault == "hangs":
		time.Sleep(hangTime)
	}
	p.Assumer.Assume(assumed...)
	model, satisfiable, err := p.Assumer.Solve(ctx)
	p.stuck = p.fault == "stays UNSAT" && (p.stuck || !satisfiable)
	return model, satisfiable && !p.stuck, err
}

func (p *planted) Failed() []cnf.Lit {
	switch failed := slices.Clone(p.Assumer.Failed()); p.fault {
	case "names two that failed":
		return failed[:min(2, len(failed))]
	case "names a stranger":
		return append(failed, 999)
	default:
		return failed
	}
}

func TestFaultsInGoAreCaughtAndShrunk(t *testing.T) {
	for _, test := range []struct {
		fault string
		want  fault.Kind
		calls int
	}{
		{"takes six assumptions", fault.FalseModel, 15},
		{"keeps assumptions", fault.FalseUnsat, 10},
		{"a clause ends assumptions", fault.FalseModel, 10},
		{"stays UNSAT", fault.FalseUnsat, 10},
		{"names two that failed", fault.WrongFailed, 25},
		{"names a stranger", fault.WrongFailed, 10},
		{"loses late units", fault.FalseModel, 10},
		{"cuts late clauses", fault.WrongFailed, 25},
		{"panics at a late clause", fault.Crash, 5},
	} {
		t.Run(test.fault, func(t *testing.T) {
			wantCaught(t, plant(test.fault), test.want, test.calls)
		})
	}
}

func TestEndingsThatAreNoFault(t *testing.T) {
	for name, want := range map[string]run.Verdict{"solves once": run.Unsupported, "gives up": run.Timeout} {
		for index := range 10 {
			if result := mustRun(t, plant(name), 1, index); result.Verdict != want || result.Late {
				t.Errorf("%s, case %d: %+v", name, index, result.Outcome)
			}
		}
	}
}

func TestOnlyTheSolversOwnLimitMakesItLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(hangTime) // until the calls that were left behind have ended
		if result := mustRun(t, plant("hangs"), 1, 0); !result.Late {
			t.Errorf("got %+v", result.Outcome)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if result, err := runCase(ctx, t, plant("hangs"), 1, 0); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the campaign's own end gives %+v, %v", result.Outcome, err)
		}
	})
}

func TestTheSameCaseIsTheSameTrace(t *testing.T) {
	trace := func(seed uint64) string { return mustRun(t, plant(""), seed, 9).Trace.String() }
	if first := trace(1); first != trace(1) || first == trace(2) {
		t.Error("a case must depend on its seed, and on nothing else")
	}
}
